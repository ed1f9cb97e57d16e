import { useVisits } from "../support/visits";
import { heard, NOTE, says, testCases } from "./cases";

const { visitPage } = useVisits({}, { timeout: 700 });

const TERMS =
  '<label><input type="checkbox" aria-describedby="d"> I have checked the terms</label><p id="d">Checked daily</p>';
const as = (text) => `the "I have checked the terms" checkbox should be announced as "${text}"`;
const PAGE =
  '<h1>Plots</h1><a href="#a">Rota, north</a><h2>North 2</h2><button aria-pressed="false">Do not book</button>';
const order = (...rows) => ["the tab order should be:", ...rows];
const headings = (...rows) => ["the headings should be:", ...rows];
const summary = (open, close) =>
  `<button onclick="box.innerHTML = 'Enter a name'">Send</button>${open}${close}<p>Enter a date</p>`;

const CASES = {
  "a role, a state and a description": [TERMS, [as("checkbox, not checked"), as("Checked daily")]],
  "a state that is only a word of the name or the description": [TERMS, [as("checked")], "WrongSpeech"],
  "words of the name": [TERMS, [as("the terms")], "this step judges what is said after the name"],
  "a state that the page takes back": [
    `<input type="checkbox" aria-label="A" onchange="fetch('/slow?ms=100').then(() => checked = false)">`,
    ['I activate the "A" checkbox', 'the "A" checkbox should be announced as "checked"'],
    "WrongSpeech",
  ],
  "a state that lasts a while": [
    `<button onclick="ariaBusy = true; setTimeout(() => ariaBusy = false, 2000)">A</button>`,
    ['I activate the "A" button', 'the "A" button should be announced as "busy"'],
  ],
  "a value": ['<input aria-label="Town" value="Town end">', ['the "Town" field should be announced as "Town end"']],
  "a cell's header": [
    "<table><tr><th>Paid<th>B<tr><td><button>Go</button><td>2</table>",
    ['the "Go" button should be announced as "Paid"'],
    "WrongSpeech",
  ],
  "the checks move nothing": [
    `<h1>Top</h1><button ${says("Saved")}>Save</button><p>After</p><a href="#a">Rota</a>${NOTE}`,
    [
      'I activate the "Save" button',
      'the "Rota" link should be announced as "link"',
      order("Save", "Rota"),
      headings("1 | Top"),
      'the announcement should be "Saved"',
      'focus should be on the "Save" button',
      "I move the cursor to the next item",
      heard("After"),
    ],
  ],
  "a tab order": [
    PAGE,
    [order("Rota, north | link", "Do not book, not pressed"), order("Rota, {*}", "Do not book button not pressed")],
  ],
  "a tab order with part of a name": [PAGE, [order("Rota, north", "book, button")], "- book, button\n+ Do not book"],
  "a tab order with a wrong state": [PAGE, [order("Rota, north", "Do not book, pressed")], "WrongSpeech"],
  "a tab order the wrong way round": [PAGE, [order("Do not book", "Rota, north")], "WrongSpeech"],
  "a tab order with a stop too many": [PAGE, [order("Rota, north", "Do not book", "Help")], "- Help"],
  "a tab order that leaves out a silent stop": [
    `${PAGE}<a href="#b" aria-hidden="true"></a><div tabindex="0" style="height:9px"></div>`,
    [order("Rota, north", "Do not book")],
    "\n+ ",
  ],
  "a date field is one stop": [
    '<label>Born <input type="date"></label><button>Go</button>',
    [order("Born, date field", "Go")],
  ],
  "a tab order in a shadow root's modal dialog": [
    `<a href="#a">Behind</a><div id="host"></div><script>host.attachShadow({ mode: "open" }).innerHTML = "<dialog aria-label=Tools><button>Hoe</button><button autofocus>Rake</button></dialog>"; host.shadowRoot.firstChild.showModal()</script>`,
    [order("Hoe", "Rake")],
  ],
  headings: [PAGE, [headings("Level | Name", "1 | plots", "h2 | North {*}")]],
  "a heading at another level": [PAGE, [headings("1 | Plots", "3 | North 2")], "- 3, North 2\n+ 2, North 2"],
  "a heading by part of its name": [PAGE, [headings("1 | Plots", "2 | North")], "WrongSpeech"],
  "a heading with no level": [PAGE, [headings("Plots")], "CouldNotTest"],
  "two announcements at most": [
    `<button ${says("One")}>Go</button>${NOTE}`,
    ['I activate the "Go" button', "there should be at most 1 announcement"],
  ],
  "chatter that comes late": [
    `<button onclick="for (const n of [1, 2, 3]) setTimeout(() => note.textContent = n, n * 100)">Go</button>${NOTE}`,
    ['I activate the "Go" button', "there should be at most 2 announcements"],
    "Heard 3",
  ],
  "an error summary in a log": [
    summary('<div id="box" role="log">', "</div>"),
    ['I activate the "Send" button', 'the error summary should list "Enter a name"'],
  ],
  "an error summary in an output": [
    summary('<output id="box">', "</output>"),
    ['I activate the "Send" button', 'the error summary should list "Enter a name"'],
  ],
};

testCases(CASES, visitPage);
