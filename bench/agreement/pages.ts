// Small pages and what is done on them, from a seed. Every name and message is a word that stands nowhere else.
import fc from "fast-check";

export interface Case {
  html: string;
  /** The markup of the part that the steps use. */
  used: string;
  /** Steps in Earshot's own words. */
  steps: string[];
  words: string[];
}

interface Widget {
  html: string;
  /** Each is a way of using it. */
  uses: string[][];
}

const WORDS = (
  "apple basil carrot damson elder fennel garlic hazel juniper kale lemon mint nettle onion parsley quince radish sorrel " +
  "thyme walnut yarrow almond barley cherry dill endive fig ginger hyssop leek marrow olive pepper rhubarb sage tomato"
).split(" ");

class Dice {
  readonly words: string[] = [];
  private readonly rolls: number[];

  constructor(seed: number) {
    this.rolls = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 200 });
  }

  pick<Choice>(...choices: Choice[]): Choice {
    return choices[(this.rolls.pop() as number) % choices.length];
  }

  word(): string {
    this.words.push(this.pick(...WORDS.filter((word) => !this.words.includes(word))));
    return this.words.at(-1) as string;
  }
}

const tabTo = (name: string, role: string): string => `I tab to the "${name}" ${role}`;
const moveTo = (name: string, role: string): string => `I move the cursor to the "${name}" ${role}`;
const activate = (name: string, role = "button"): string => `I activate the "${name}" ${role}`;
const press = (key: string): string => `I press "${key}"`;
const operating = (name: string, role: string, ...keys: string[]): string[][] => [
  [moveTo(name, role)],
  [activate(name, role)],
  ...keys.map((key) => [tabTo(name, role), press(key)]),
];

/** Each is given its dice, its name, and an id of its own. */
const WIDGETS: ((dice: Dice, name: string, id: string) => Widget)[] = [
  (dice, name) => {
    const state = dice.pick("aria-pressed", "aria-expanded");
    const flip = `this.setAttribute('${state}', this.getAttribute('${state}') != 'true')`;
    const [open, close] = dice.pick(["button", "button"], ['div role="button" tabindex="0"', "div"]);
    return {
      html: `<${open} ${state}="${dice.pick(true, false)}" onclick="${flip}">${name}</${close}>`,
      uses: operating(name, "button", "Space", "Enter"),
    };
  },
  (dice, name) => ({
    html: `<label><input type="checkbox" ${dice.pick("", "checked")} ${dice.pick("", "required")}> ${name}</label>`,
    uses: operating(name, "checkbox", "Space"),
  }),
  (dice, name, id) => {
    const [first, second] = [dice.word(), dice.word()];
    const radio = (label: string, state: string): string =>
      `<label><input type="radio" name="${id}" ${state}> ${label}</label>`;
    return {
      html: `<fieldset><legend>${name}</legend>${radio(first, "checked")}${radio(second, "")}</fieldset>`,
      uses: [[tabTo(first, "radio button"), press("Down")], [activate(second, "radio button")]],
    };
  },
  (dice, name, id) => {
    const hint = dice.pick("", `aria-describedby="${id}"`);
    const states = `${dice.pick("", "required")} ${dice.pick("", 'aria-invalid="true"')} ${dice.pick("", `value="${dice.word()}"`)}`;
    return {
      html: `<label>${name} <input ${states} ${hint}></label><p id="${id}">${dice.word()}</p>`,
      uses: [[tabTo(name, "field")], [tabTo(name, "field"), press("Tab")]],
    };
  },
  (dice, name) => ({
    html: `<label>${name} <textarea rows="3">${dice.word()}&#10;${dice.word()}</textarea></label>`,
    uses: [
      [tabTo(name, "field"), press("Down")],
      [tabTo(name, "field"), press("Down"), press("Up")],
    ],
  }),
  (dice, name) => ({
    html: `<label>${name} <select><option>${dice.word()}<option>${dice.word()}</select></label>`,
    uses: [[tabTo(name, "combo box"), press("Down")], [moveTo(name, "combo box")]],
  }),
  (dice, name) => ({
    html: `<h2>${name}</h2><p>${dice.word()}</p><p><a href="/elsewhere" ${dice.pick("", 'aria-current="page"')}>${dice.word()}</a></p>`,
    uses: [
      [moveTo(name, "heading"), press("Down")],
      [moveTo(name, "heading"), press("k")],
    ],
  }),
  (dice, name) => ({
    html: `<details ${dice.pick("", "open")}><summary>${name}</summary><p>${dice.word()}</p></details>`,
    uses: operating(name, "button", "Enter"),
  }),
  (dice, name, id) => {
    const tab = (label: string, isOn: boolean): string =>
      `<button role="tab" aria-selected="${isOn}" tabindex="${isOn ? 0 : -1}">${label}</button>`;
    const move =
      "if (event.key == 'ArrowRight') { const [a, b] = this.children; a.ariaSelected = false; a.tabIndex = -1; b.ariaSelected = true; b.tabIndex = 0; b.focus() }";
    return {
      html: `<div role="tablist" id="${id}" onkeydown="${move}">${tab(name, true)}${tab(dice.word(), false)}</div>`,
      uses: [[tabTo(name, "tab"), press("Right")]],
    };
  },
  (dice, name, id) => ({
    html: `<button onclick="${id}.showModal()">${name}</button><dialog id="${id}" aria-label="${dice.word()}"><button onclick="${id}.close()">${dice.word()}</button></dialog>`,
    uses: [[activate(name)], [activate(name), press("Escape")], [activate(name), press("Enter")]],
  }),
  (dice, name, id) => {
    const target = dice.pick(
      `<h2 id="${id}" tabindex="-1">${dice.word()}</h2>`,
      `<input id="${id}" aria-label="${dice.word()}">`,
    );
    return {
      html: `<button onclick="setTimeout(() => ${id}.focus(), ${dice.pick(0, 200)})">${name}</button>${target}`,
      uses: [[activate(name)]],
    };
  },
  (dice, name, id) => ({
    html: `<button onkeydown="if (/^(Arrow|j)/.test(event.key)) ${id}.textContent = '${dice.word()}'">${name}</button><p>${dice.word()}</p><p id="${id}" role="status"></p>`,
    uses: [
      [tabTo(name, "button"), press("Down")],
      [tabTo(name, "button"), "I switch to focus mode", press("Down")],
    ],
  }),
  ...Array(4).fill((dice: Dice, name: string, id: string): Widget => {
    const live = dice.pick(
      'role="status"',
      'role="alert"',
      'aria-live="polite"',
      'aria-live="assertive"',
      'role="log"',
      'aria-live="off"',
      "",
    );
    const message = dice.word();
    const [held, change] = dice.pick(
      ["", `${id}.textContent = '${message}'`],
      ["", `${id}.innerHTML = '<p>${message}</p>'`],
      [`<p>${dice.word()}</p>`, `${id}.insertAdjacentHTML('beforeend', '<p>${message}</p>')`],
      [`<p hidden>${message}</p>`, `${id}.firstChild.hidden = false`],
      [`<p>${message}</p>`, `${id}.firstChild.remove()`],
      ["", `${id}.outerHTML = ${id}.outerHTML.replace('><', '>${message}<')`],
    );
    const region = `<div id="${id}" ${live} ${dice.pick("", "", "", "", "hidden", 'aria-hidden="true"')}>${held}</div>`;
    return {
      html: `<button onclick="setTimeout(() => ${change}, ${dice.pick(0, 150)})">${name}</button>${region}`,
      uses: [[activate(name)], [tabTo(name, "button"), press("Enter")]],
    };
  }),
];

export function generate(seed: number): Case {
  const dice = new Dice(seed);
  const widgets = ["one", "two"].map((id) => dice.pick(...WIDGETS)(dice, dice.word(), id));
  const html = `<h1>Plots</h1>${widgets.map((widget) => `<div>${widget.html}</div>`).join("")}<p><a href="/end">End</a></p>`;
  const used = dice.pick(...widgets);
  return { html, used: used.html, steps: dice.pick(...used.uses), words: dice.words };
}
