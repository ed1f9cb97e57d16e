// Each assertion on a page where it must pass, and on the nearest page where it must not.
import { test } from "node:test";
import { expect } from "chai";
import { choose } from "../../src/visit/choosing";
import { expectFocusNotLost, expectFocusOn } from "../../src/visit/focus";
import { expectFirstHeading, expectNoSkippedLevel } from "../../src/visit/headings";
import * as hearing from "../../src/visit/hearing";
import { move } from "../../src/visit/moving";
import { goBack, open } from "../../src/visit/opening";
import { tabTo } from "../../src/visit/tabbing";
import { typeInto } from "../../src/visit/typing";
import { button, click, go, goTo, next, walk } from "../readers/virtual/cases";
import { html } from "../support/server";
import { target, useVisits } from "../support/visits";

const { visitPage } = useVisits({ "/next": html("Next", "<h2>Second</h2>") }, { timeout: 500 });
const call =
  (step, ...args) =>
  (visit) =>
    step(visit, ...args);
const live = (script, politeness = "polite") => `${button(script)}<p id="n" aria-live="${politeness}"></p>`;
const SAVED = "n.textContent = 'Saved'";
const AGAIN = `${SAVED}; setTimeout(() => n.textContent = 'Saved again', 150)`;
const PASSES = undefined;

/** A page, what is done on it, and part of the last step's failure. */
const CASES = {
  heard: [live(SAVED), [go, call(hearing.expectHeard, "saved")], PASSES],
  "heard only before the last action": [
    live(SAVED),
    [go, goTo("Go"), call(hearing.expectHeard, "Saved")],
    'Heard "Go, button"',
  ],
  "heard only across two items": [
    "<p>Delete</p><button></button>",
    [walk, call(hearing.expectHeard, "Delete, button")],
    "Expected to hear",
  ],
  politely: [live(SAVED), [go, call(hearing.expectHeardWith, "Saved", "polite")], PASSES],
  "politely, but it interrupts": [
    live(SAVED, "assertive"),
    [go, call(hearing.expectHeardWith, "Saved", "polite")],
    'Heard "Saved" assertively',
  ],
  "politely, but by the cursor": [
    "<p>Saved</p>",
    [walk, call(hearing.expectHeardWith, "Saved", "polite")],
    "not from a live region",
  ],
  "politely, but other text is": [
    live("n.textContent = 'Other'"),
    [go, call(hearing.expectHeardWith, "Saved", "polite")],
    'Heard "Other"',
  ],
  "in a language": [`<p lang="fr">Oui</p>`, [walk, call(hearing.expectHeardIn, "Oui", "French")], PASSES],
  "in a language, but only in part": [
    `<p>Good <i lang="fr">jour</i> all</p>`,
    [walk, call(hearing.expectHeardIn, "Good all", "English")],
    "Expected to hear",
  ],
  "in another language": [
    `<p lang="de">Oui</p>`,
    [walk, call(hearing.expectHeardIn, "Oui", "French")],
    '"Oui" in German',
  ],
  once: [live(SAVED), [go, call(hearing.expectHeardOnce, "Saved")], PASSES],
  "once, but again later": [live(AGAIN), [go, call(hearing.expectHeardOnce, "Saved")], "Heard it 2 times"],
  "once, but never": [live(""), [go, call(hearing.expectHeardOnce, "Saved")], "Heard nothing"],
  "not heard, in silence": [live(""), [go, call(hearing.expectNotHeard, "Saved")], PASSES],
  "not heard, but it comes late": [live(AGAIN), [go, call(hearing.expectNotHeard, "again")], 'Heard "Saved again"'],
  without: [live(SAVED), [go, call(hearing.expectAnnouncementWithout, "Error")], PASSES],
  "without, but it is there": [
    live(SAVED),
    [go, call(hearing.expectAnnouncementWithout, "Saved")],
    "Expected not to hear",
  ],
  "without, in silence": [live(""), [go, call(hearing.expectAnnouncementWithout, "Error")], "there was none to check"],
  silence: [live(""), [go, hearing.expectSilence], PASSES],
  "silence, but speech comes late": [
    live(`setTimeout(() => ${SAVED}, 150)`),
    [go, hearing.expectSilence],
    'Heard "Saved"',
  ],
  "the whole": ["<button>Go</button>", [next(), call(hearing.expectAnnouncementToBe, "go button")], PASSES],
  "the whole, but it is a part": [
    "<button>Go</button>",
    [next(), call(hearing.expectAnnouncementToBe, "Go")],
    "and nothing else",
  ],
  "the whole, but more follows": [live(AGAIN), [go, call(hearing.expectAnnouncementToBe, "Saved")], '"Saved again"'],
  "in order": ["<p>A<p>B<p>C", [walk, call(hearing.expectHeardInOrder, ["A", "C"])], PASSES],
  "out of order": ["<p>A<p>B", [walk, call(hearing.expectHeardInOrder, ["B", "A"])], "it came only earlier"],
  "in order, but one is missing": [
    "<p>A<p>B",
    [walk, call(hearing.expectHeardInOrder, ["A", "Z"])],
    'Expected to hear "Z" after',
  ],
  exactly: ["<p>A<p>B", [walk, call(hearing.expectHeardExactly, ["a", "b"])], PASSES],
  "exactly, but one more": ["<p>A<p>B", [walk, call(hearing.expectHeardExactly, ["A"])], "  A\n+ B"],
  "exactly, but one fewer": ["<p>A", [walk, call(hearing.expectHeardExactly, ["A", "B"])], "  A\n- B"],
  "exactly, but a row is a part": ["<p>A B", [walk, call(hearing.expectHeardExactly, ["A"])], "- A\n+ A B"],
  "the first heading": [
    "<p>heading level 4</p><h1>A</h1><h2>B</h2>",
    [walk, call(expectFirstHeading, "heading level 1, A")],
    PASSES,
  ],
  "the first heading, but it is the second": [
    "<h1>A</h1><h2>B</h2>",
    [walk, call(expectFirstHeading, "B")],
    'Heard "heading level 1, A"',
  ],
  "the first heading, but on the page before": [
    `<h1>A</h1><a href="/next">On</a>`,
    [walk, click("On", "link"), call(expectFirstHeading, "A")],
    "none was announced",
  ],
  "levels, heard jump by jump": [
    "<h1>A</h1><h3>B</h3>",
    [next("heading"), next("heading"), expectNoSkippedLevel],
    'Heard "heading level 3, B" after',
  ],
  "levels that come back up": ["<h2>A</h2><h3>B</h3><h1>C</h1><h2>D</h2>", [walk, walk, expectNoSkippedLevel], PASSES],
  "levels, but no heading": ["<p>A", [walk, expectNoSkippedLevel], "The page has no headings"],
  focus: [button(""), [go, call(expectFocusOn, target("Go", "button"))], PASSES],
  "focus, but only the cursor is there": [
    button(""),
    [goTo("Go"), call(expectFocusOn, target("Go", "button"))],
    "Nothing that the reader",
  ],
  "focus, but it moves on": [
    `${button("setTimeout(() => b.focus(), 150)")}<button id="b">B</button>`,
    [go, call(expectFocusOn, target("Go", "button"))],
    'It is on "B, button"',
  ],
  "focus, but with another role": [
    button(""),
    [go, call(expectFocusOn, target("Go", "link"))],
    'It is on "Go, button"',
  ],
  "focus kept": [button(""), [go, expectFocusNotLost], PASSES],
  "focus on a new page": [`<a href="/next">On</a>`, [click("On", "link"), expectFocusNotLost], PASSES],
  "focus lost to hiding": [button("this.hidden = true"), [go, expectFocusNotLost], "not to be lost"],
  "focus lost to disabling": [button("this.disabled = true"), [go, expectFocusNotLost], "not to be lost"],
  "focus lost later": [button("setTimeout(() => this.remove(), 150)"), [go, expectFocusNotLost], "not to be lost"],
  "a name that is only a value": [
    `<input aria-label="Town" value="Name">`,
    [goTo("Name", "field")],
    'The nearest were "Town, text field, Name"',
  ],
  "a name that is only text nearby": [
    `<p>Name</p><input>`,
    [goTo("Name", "field")],
    "not tied to the field by a label",
  ],
  "a name that is the role's word": ["<button>Go</button>", [goTo("button", "button")], "did not announce it"],
  "an item that arrives late": [
    `${button("setTimeout(() => n.hidden = false, 1200)")}<h1 id="n" hidden>Late</h1>`,
    [go, goTo("Late", "heading")],
    PASSES,
    3000,
  ],
  "a jump to nowhere": [
    "<p>A</p>",
    [next(), call(move, { to: "next", role: { word: "link" } })],
    'but there is none.\nThe cursor stayed on "A"',
  ],
  "tabbing to what Tab cannot reach": [
    `<a href="#a">A</a><div role="button">B</div>`,
    [call(tabTo, target("B", "button"))],
    'The nearest were "A, link"',
  ],
  "typing into a disabled field": [`<input aria-label="A" disabled>`, [call(typeInto, "x", "A")], "but it is disabled"],
  "choosing what is not offered": [
    `<select aria-label="A"><option>Oak<option disabled>Elm</select>`,
    [call(choose, "Ash", "A")],
    "offers no such option",
  ],
  "an error page that was asked for": ["", [call(open, "/none", 404)], PASSES],
  "an error page that is not one": ["", [call(open, "/next", 404)], "but it gave 200"],
  "going back from the first page": ["", [goBack], "no earlier page"],
};

for (const [title, [page, steps, failure, timeout = 500]] of Object.entries(CASES)) {
  test(`${failure ? "fails" : "passes"}: ${title}`, async () => {
    const visit = await visitPage(page, { timeout });
    for (const step of steps.slice(0, -1)) await step(visit);
    const message = await steps
      .at(-1)(visit)
      .then(
        () => undefined,
        (error) => error.message,
      );
    if (failure) expect(message).to.include(failure);
    else expect(message).to.equal(undefined);
  });
}
