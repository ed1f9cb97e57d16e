// A small editor on the fake desktop, beside a window of the person's own. Its process is real, and only sleeps.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../../support/cucumber";

let [note, objects, window, diary, isSelected] = ["", [], undefined, undefined, false];

function make(role, name, more = {}) {
  const object = { id: objects.length + 1, role, name, ...more };
  for (const child of object.children ?? []) child.parent = object;
  objects.push(object);
  return object;
}

function moveFocus(object) {
  program.focus = program.cursor = object;
  program.onSpeech(object);
}

export const program = {
  /** The fakes read the desktop, and not the browser, from the time that a test asks for the editor. */
  isWanted: false,
  /** The person's own window has the keyboard. */
  isBehind: false,
  focus: undefined,
  cursor: undefined,
  saved: undefined,
  onSpeech: (_) => {},

  /** Gives its command. */
  prepare() {
    [note, objects] = [join(scratch(), "pid"), []];
    const field = make("text field", "Plot", { value: "" });
    const action = () => {
      program.saved = field.value;
      program.onSpeech("Saved");
    };
    const tools = make("toolbar", "Tools", {
      children: [make("button", "Save", { action }), make("button", "Print list")],
    });
    window = make("window", "Beds", { children: [tools, field, make("text", "Ready")] });
    diary = make("window", "Private diary", { children: [make("text", "Dear diary")] });
    Object.assign(program, { isWanted: true, isBehind: true, focus: field, cursor: field, saved: undefined });
    return `echo $$ > ${note}; exec sleep 600`;
  },

  get pid() {
    return existsSync(note) ? Number(readFileSync(note, "utf8")) : 0;
  },

  get isRunning() {
    try {
      return !!program.pid && process.kill(program.pid, 0);
    } catch {
      return false;
    }
  },

  get isInFront() {
    return !program.isBehind && program.isRunning;
  },

  find: (id) => objects[id - 1],

  raise(pid) {
    if (!pid || pid !== program.pid) return;
    program.isBehind = false;
    program.onSpeech("Beds - Editor");
    moveFocus(program.focus);
  },

  focusCursor() {
    if (program.cursor !== program.focus && program.cursor.role !== "text") moveFocus(program.cursor);
  },

  press(key) {
    const stops = objects.filter(({ role }) => role === "button" || role === "text field");
    if (key === "Tab") moveFocus(stops[(stops.indexOf(program.focus) + 1) % stops.length]);
    isSelected = key === "Command+a";
  },

  type(text) {
    program.focus.value = (isSelected ? "" : program.focus.value) + text;
    for (const key of text) program.onSpeech({ " ": "space", "+": "plus" }[key] ?? key);
    if (text.includes("+")) program.onSpeech("No signs");
  },

  /** For the stand-ins of NVDA's modules. */
  describe() {
    const facts = ({ id, role, action, children = [] }) => ({
      id,
      role,
      hasAction: !!action,
      children: children.map(facts),
    });
    const children = [
      { ...facts(diary), process: 1 },
      { ...facts(window), process: program.pid },
    ];
    const [front, focus] = program.isInFront ? [window, program.focus] : [diary, diary];
    return {
      desktop: { ...facts({ id: 0, role: "pane" }), children: [...children, { ...children[0] }] },
      front: front.id,
      focus: focus.id,
      cursor: program.cursor.id,
    };
  },
};
