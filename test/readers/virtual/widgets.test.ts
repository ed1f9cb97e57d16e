import { activate } from "../../../src/visit/acting";
import { choose } from "../../../src/visit/choosing";
import { typeInto } from "../../../src/visit/typing";
import { useVisits } from "../../support/visits";
import { click, goTo, hears, key, mode, tab, typing, walk } from "./cases";

const { visitPage } = useVisits();
const COMBO = `<input role="combobox" aria-label="Wood" aria-expanded="false" aria-controls="woods" id="box">
  <ul role="listbox" id="woods" aria-label="Woods" hidden><li role="option" id="o0">Oak veneer<li role="option" id="o1">Oak<li role="option" id="o2">Ash</ul>
  <script>let at = -1; box.onkeydown = ({ key }) => {
    if (key === "Enter") { box.value = woods.children[at].textContent; woods.hidden = true; box.ariaExpanded = false; box.removeAttribute("aria-activedescendant"); }
    if (!key.startsWith("Arrow")) return;
    at = (at + (key === "ArrowDown" ? 1 : 2)) % 3; woods.hidden = false; box.ariaExpanded = true; box.setAttribute("aria-activedescendant", "o" + at); }</script>`;

hears(visitPage, {
  "native fields": [
    `<input aria-label="A" type="search" value="saw"><input aria-label="B" type="tel" readonly><input aria-label="C" type="url" placeholder="https:">
     <input aria-label="D" type="number" value="1.1" step="any"><textarea aria-label="E" disabled></textarea><input aria-label="F" type="date" value="2030-05-04">
     <input aria-label="G" type="file"><input aria-label="H" type="color"><input type="submit"><div contenteditable aria-label="I">Draft</div>
     <progress aria-label="J" value="1" max="4"></progress><meter aria-label="K" value="0.6"></meter><hr>`,
    walk,
    [
      "A, search field, saw",
      "B, telephone field, read only",
      "C, URL field, https:",
      "D, number field, 1.1",
      "E, text field, disabled, multi-line",
      "F, date field, 2030-05-04",
      "G, file field, No file chosen",
      "H, colour field, #000000",
      "Submit, button",
      "I, text field, Draft",
      "J, progress bar, 25%",
      "K, meter, 0.6",
      "separator",
    ],
  ],
  "required and read only, where the protocol leaves them out": [
    `<select aria-label="A" required><option>x</select><input type="checkbox" aria-label="B" aria-required="true"><input role="combobox" aria-label="C" readonly aria-expanded="false">`,
    walk,
    [
      "A, combo box, x, collapsed, required",
      "B, checkbox, not checked, required",
      "C, combo box, collapsed, read only",
    ],
  ],
  "an error message counts only while the field is invalid and it is shown": [
    `<input aria-label="A" aria-invalid="true" aria-errormessage="e" aria-describedby="h"><input aria-label="B" aria-errormessage="e">
     <input aria-label="C" aria-invalid="true" aria-errormessage="x"><p id="e">Too short</p><p id="h" hidden>Six letters</p><p id="x" hidden>Old</p>`,
    tab,
    ["A, text field, invalid, Six letters, Too short"],
    tab,
    ["B, text field"],
    tab,
    ["C, text field, invalid"],
  ],
  "a password is never spoken, not even by its length": [
    `<input type="password" aria-label="Code" value="hunter2"><input type="password" role="combobox" aria-label="Odd" value="hunter2" aria-expanded="false">`,
    tab,
    ["Code, password field"],
    typing("abc"),
    [],
    walk,
    ["Code, password field", "Odd, combo box, collapsed, editable"],
  ],
  "typing is not read back, and replaces what a named field held": [
    `<input aria-label="Name" value="old">`,
    (visit) => typeInto(visit, `né "x" 木`, "Name"),
    [],
    goTo("Name", "field"),
    [`Name, text field, né "x" 木`],
  ],
  "states change aloud": [
    `<button aria-pressed="false" onclick="this.ariaPressed='mixed'">Bold</button><div role="switch" tabindex="0" aria-checked="false" onclick="this.ariaChecked=true">Lamp</div>
     <button onclick="this.textContent='Stop'">Start</button><button onclick="this.ariaDisabled=true">Once</button>`,
    click("Bold"),
    ["mixed"],
    click("Lamp", "switch"),
    ["checked"],
    click("Start"),
    ["Stop"],
    click("Once"),
    ["disabled"],
  ],
  "a state from ElementInternals changes aloud": [
    `<x-box tabindex="0">x</x-box><script>customElements.define("x-box", class extends HTMLElement { constructor() { super();
      const inner = Object.assign(this.attachInternals(), { role: "checkbox", ariaLabel: "Oil", ariaChecked: "false" });
      this.onkeydown = ({ key }) => key === " " && (inner.ariaChecked = "true"); } })</script>`,
    tab,
    ["Oil, checkbox, not checked"],
    mode("focus"),
    key("Space"),
    ["checked"],
  ],
  "a checkbox that a timer ticks": [
    `<input type="checkbox" aria-label="Late" onfocus="setTimeout(() => this.checked = true, 80)">`,
    tab,
    ["Late, checkbox, not checked", "checked"],
  ],
  "sliders and number fields": [
    `<input type="range" aria-label="Depth" min="0" max="1" step="0.1" value="0.2"><input type="number" aria-label="Count" value="2">
     <div role="slider" tabindex="0" aria-label="Size" aria-valuenow="1" aria-valuetext="Small" onkeydown="this.ariaValueNow=2; this.ariaValueText='Large'"></div>`,
    tab,
    ["Depth, slider, 0.2, horizontal, minimum 0, maximum 1"],
    key("Right"),
    ["0.3"],
    tab,
    key("Up"),
    ["3"],
    tab,
    ["Size, slider, Small, horizontal"],
    key("Right"),
    ["Large"],
  ],
  "the parts of a date field": [
    `<input type="date" aria-label="Due" value="2030-05-04">`,
    tab,
    ["Due, date field, 2030-05-04", "Month, spin button, 5"],
    tab,
    ["Day, spin button, 4"],
    key("Up"),
    ["5"],
  ],
  "a list box that is a select": [
    `<select size="3" aria-label="Wood"><option selected>Oak<optgroup label="Soft"><option>Pine</optgroup></select>`,
    tab,
    ["Wood, list box", "Oak, option, selected, 1 of 2"],
    key("Down"),
    ["Soft, group", "Pine, option, selected, 2 of 2"],
  ],
  "radio buttons are counted by name": [
    `<input type="radio" name="a" aria-label="A1"><input type="radio" name="b" aria-label="B1"><input type="radio" name="a" aria-label="A2">`,
    walk,
    [
      "A1, radio button, not checked, 1 of 2",
      "B1, radio button, not checked, 1 of 1",
      "A2, radio button, not checked, 2 of 2",
    ],
  ],
  "a tree, nested": [
    `<ul role="tree" aria-label="Files"><li role="treeitem" aria-expanded="true" aria-label="src"><ul role="group"><li role="treeitem">a<li role="treeitem">b</ul><li role="treeitem">docs</ul>`,
    walk,
    [
      "Files, tree",
      "src, tree item, expanded, level 1, 1 of 2",
      "a, tree item, level 2, 1 of 2",
      "b, tree item, level 2, 2 of 2",
      "docs, tree item, level 1, 2 of 2",
    ],
  ],
  "a menu, and its button": [
    `<button aria-haspopup="menu" aria-expanded="false" onclick="m.hidden=false; this.ariaExpanded=true; first.focus()">Edit</button>
     <ul role="menu" id="m" aria-label="Edit" hidden><li role="none"><a role="menuitem" id="first" tabindex="-1">Cut</a><li role="separator"><li role="menuitemcheckbox" aria-checked="true">Wrap</ul>`,
    tab,
    ["Edit, button, collapsed, has menu"],
    key("Enter"),
    ["Edit, menu", "Cut, menu item, 1 of 2"],
  ],
  "a role description stands in for the role": [
    `<button aria-roledescription="slide">One</button>`,
    tab,
    ["One, slide"],
  ],
  "an active descendant, and the choice": [
    COMBO,
    tab,
    key("Down"),
    ["expanded", "Woods, list box", "Oak veneer, option, selected, 1 of 3"],
    key("Down"),
    ["Oak, option, selected, 2 of 3"],
    key("Enter"),
    ["Wood, combo box, Oak, collapsed, editable"],
  ],
  "choosing from a custom combo box takes the exact name": [
    COMBO,
    (visit) => choose(visit, "Oak", "Wood"),
    ["Wood, combo box, Oak, collapsed, editable"],
  ],
  "activating a select opens its list, which does not swallow a later click": [
    `<select aria-label="Wood"><option>Ash</select><div onclick="n.textContent = 'Sawn'">Saw</div><p id="n" role="status"></p>`,
    click("Wood", "combo box"),
    ["expanded"],
    goTo("Saw"),
    (visit) => activate(visit),
    ["collapsed", "Sawn"],
  ],
  "a select's open list": [
    `<select aria-label="Wood"><option>Ash<option>Elm</select>`,
    tab,
    key("Space"),
    ["expanded"],
    key("Down"),
    ["Elm"],
    key("Enter"),
    ["collapsed"],
  ],
  "activating an option of a closed select": [
    `<select aria-label="Wood"><option>Ash<option>Elm</select>`,
    click("Elm", "option"),
    ["expanded", "Elm", "collapsed"],
  ],
  "choosing what is chosen already": [
    `<select aria-label="Wood"><option>Ash</select>`,
    (visit) => choose(visit, "Ash", "Wood"),
    ["Wood, combo box, Ash, collapsed"],
  ],
  "choosing from a list that ignores the arrow keys": [
    `<ul role="listbox" aria-label="Wood" tabindex="0" onclick="event.target.ariaSelected = true"><li role="option">Ash<li role="option">Elm</ul>`,
    (visit) => choose(visit, "Elm", "Wood"),
    ["Wood, list box", "Elm, option, selected, 2 of 2"],
  ],
  "choosing from a select changes it once": [
    `<select aria-label="Wood" onchange="log.append(this.value)"><option>Ash<option>Elm<option>Oak</select><p id="log" role="log"></p>`,
    (visit) => choose(visit, "Oak", "Wood"),
    ["Oak", "Oak"],
  ],
});
