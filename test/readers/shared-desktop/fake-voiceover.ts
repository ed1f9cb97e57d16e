// Stands in for osascript and the other macOS programs that Guidepup runs. All of Guidepup's own code runs.
import childProcess from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { basename, delimiter, join } from "node:path";
import { scratch } from "../../support/cucumber";
import { fakeDesktop, pretendSystem, replace } from "./fake-desktop";
import { program } from "./fake-program";

const DARWIN = "27";
const { assets } = require("@guidepup/guidepup/manifest.json").screenReaders.find(({ id }) => id === "voiceover");
const { version, asset } = assets.find(({ platformVersion }) => platformVersion === DARWIN);
const LOGGER = '#!/bin/sh\necho "$(basename "$0") $*" >> "$FAKE_READER_LOG"\n';
const home = scratch({
  [`cache/voiceover/${DARWIN}/${version}/${asset}`]: "",
  "Library/Preferences/com.apple.VoiceOver4.local.plist": "",
  // The watchdog is another process, so it finds these on the path.
  "bin/osascript": LOGGER,
  "bin/hdiutil": LOGGER,
  "bin/open": LOGGER,
  log: "",
});
for (const program of ["osascript", "hdiutil", "open"]) fs.chmodSync(join(home, "bin", program), 0o755);
process.env.PATH = join(home, "bin") + delimiter + process.env.PATH;
process.env.GUIDEPUP_SCREEN_READERS_PATH = join(home, "cache");
process.env.FAKE_READER_LOG ??= join(home, "log");
pretendSystem("macOS/isMacOS", "isMacOS");
replace(os, "release", () => () => `${DARWIN}.0.0`);
replace(
  require("@guidepup/guidepup/lib/macOS/VoiceOver/preferences/getPreferencesDirectory"),
  "getPreferencesDirectory",
  () => () => join(home, "Library/Preferences"),
);

export const fake = {
  isRunning: false,
  allowsAppleScript: true,
  tellsBounds: true,
  givesHints: false,
  /** The cursor starts in the browser's toolbar, and only the Item Chooser leads to the page. */
  isInToolbar: false,
  /** The preferences that Guidepup wrote. */
  preferences: "",
  /** Keys that the page would have been sent. */
  strayKeys: [],
  say,
};

const ROLES = {
  "text field": "edit text",
  "email field": "edit text",
  "search field": "search text field",
  "password field": "secure edit text",
  "combo box": "pop up button",
  dialog: "web dialog",
  "alert dialog": "web alert dialog",
  "tab list": "tab group",
  text: "",
};
const STATES = { disabled: "dimmed", invalid: "invalid data", "not checked": "unchecked", "not selected": "" };
const JUMPS = { 4: "heading", 37: "link", 38: "control", 5: "image", 17: "table", 7: "list" };
const PAGE_KEYS = { 36: "Enter", 48: "Tab", 49: "Space", 53: "Escape", 125: "ArrowDown", 126: "ArrowUp" };
const [RETURN, ESCAPE] = [36, 53];

/** Phrases wait their turn, and each is the last one for two readings. */
let [waiting, last, readings] = [[], "Welcome to macOS. VoiceOver is on.", 0];
let [isOnContent, chooser, lastText] = [false, undefined, ""];
const desktop = fakeDesktop(({ cause, text, subjects }) => {
  if (cause === "page load") say(`${text} web content`);
  else if (cause === "live region") say(text);
  else if (cause === "focus") sayItem([{ subjects }]);
  else desktop.model.describeFocus().then((speech) => sayItem(speech));
});

function say(phrase) {
  waiting.push(phrase);
}

function word({ role, name, states, level, value, description, position }, isMove) {
  const said = states.map((state) =>
    role === "radio button" && state === "checked" ? "selected" : (STATES[state] ?? state),
  );
  const label = isMove && role.endsWith(" field") && name === lastText ? "" : name;
  const parts = {
    heading: [`heading level ${level}`, name],
    link: [...said, "link", name],
    list: ["list", name],
  }[role] ?? [
    value && `${value} contents selected`,
    label,
    description,
    ...said,
    ROLES[role] ?? role.replace(" landmark", ""),
  ];
  return [...parts, position && `${position.index} of ${position.size}`].filter(Boolean).join(" ");
}

function sayItem(speech, { isMove = false, before = "", after = "" } = {}) {
  const subjects = speech?.flatMap((each) => each.subjects);
  if (!subjects) return;
  const hint = fake.givesHints ? ". You are currently on a text field. To enter text in this field, type." : "";
  say(before + subjects.map((subject) => word(subject, isMove)).join(", ") + after + hint);
  if (isMove) lastText = subjects.at(-1)?.role === "text" ? subjects.at(-1).name : "";
}

async function jump(to, role) {
  const { model } = desktop;
  const found = await model.move({ to, role: { word: role } });
  const here = await model.move({ to: "current" });
  if (found) sayItem(found);
  else if (role === "heading" && here?.at(-1).subjects[0].role === role)
    sayItem(here, { before: to === "next" ? "Last heading " : "First heading " });
  else say(`${role} not found`);
}

const describe = async () =>
  sayItem(await desktop.model.move({ to: "current" }), { after: " is in the VoiceOver cursor" });
const COMMANDS = {
  "go to beginning": async () => sayItem(await desktop.model.move({ to: "first" }), { isMove: true }),
  "describe window": async () => say(`${await desktop.title()} - Google Chrome for Testing, window`),
  "describe item with keyboard focus": async () =>
    sayItem(await desktop.model.describeFocus(), { after: " has keyboard focus" }),
  "move keyboard focus to voiceover cursor": () => desktop.model.focusCursor(),
  "find next landmark": () => jump("next", "landmark"),
  "find previous landmark": () => jump("previous", "landmark"),
  "stop interacting with item": async () => sayItem(await desktop.model.move({ to: "outside" })),
  async "move voiceover cursor to keyboard focus"() {
    isOnContent = !fake.isInToolbar && !(await desktop.model.describeFocus()).length;
  },
  async "describe item in voiceover cursor"() {
    if (fake.isInToolbar) say("Address and search bar edit text");
    else if (isOnContent) say(`${await desktop.title()} web content`);
    else await describe();
  },
  async "start interacting with item"() {
    if (isOnContent) say("In web content");
    else sayItem(await desktop.model.move({ to: "inside" }));
    isOnContent = false;
  },
  "item chooser"() {
    chooser = "";
    say("Item Chooser menu 40 items");
  },
};

function pressKey(code, script) {
  if (/command down/.test(script)) return jump(/key down shift/.test(script) ? "previous" : "next", JUMPS[code]);
  if (chooser === undefined && PAGE_KEYS[code])
    return desktop.model.press({ modifiers: /shift/.test(script) ? ["Shift"] : [], key: PAGE_KEYS[code] });
  if (chooser === undefined || ![RETURN, ESCAPE].includes(code)) return fake.strayKeys.push(code);
  if (code === RETURN) [isOnContent, fake.isInToolbar] = [true, false];
  chooser = undefined;
}

function typeKey(letter) {
  if (chooser === undefined) return fake.strayKeys.push(letter);
  chooser += letter;
  say(chooser.startsWith("web") ? "Untitled web content" : `${chooser} 12 items`);
}

function lastPhrase() {
  if (!fake.allowsAppleScript) throw new Error("VoiceOver got an error: Can't get content of last phrase. (-1728)");
  if (waiting.length && ++readings >= 2) [last, readings] = [waiting.shift(), 0];
  return last;
}

/** Any command cuts off what was waiting to be said. */
const acting =
  (act) =>
  async (...found) => {
    waiting = [];
    await act(...found);
  };
const SCRIPTS = [
  [/return content of last phrase/, lastPhrase],
  [/return bounds of vo cursor/, () => (fake.tellsBounds ? `8, ${desktop.place()}, 90, 20` : "missing value")],
  [/return version/, () => "10"],
  [/return running|return application "VoiceOver" is running/, () => String(fake.isRunning)],
  [/\nactivate\n|set frontmost of \(first process whose unix id is \d+\)/, () => {}],
  [/\nquit\n/, () => void Object.assign(fake, { isRunning: false })],
  [/to output "(.*)"/, acting(say)],
  [/to perform command "(.*)"/, acting((name) => COMMANDS[name]())],
  [/to perform action/, acting(() => desktop.model.activate())],
  // At either end it says nothing.
  [
    /to move (left|right)/,
    acting(async (way) =>
      sayItem(await desktop.model.move({ to: way === "left" ? "previous" : "next" }), { isMove: true }),
    ),
  ],
  [/key code \{?(\d+)/, acting((code, script) => pressKey(Number(code), script))],
  [/keystroke "(.)"/, acting(typeKey)],
];

const sayObject = (object, after = "") => say(word({ ...object, states: [] }, false) + after);
program.onSpeech = (heard) => (typeof heard === "string" ? say(heard) : sayObject(heard));

/** The cursor keeps to one level, and says nothing where it cannot go. */
function goTo(object, before?) {
  if (!object?.parent) return;
  program.cursor = object;
  say([before, word({ ...object, states: [] }, false)].filter(Boolean).join(" "));
}

const beside = (by) => program.cursor.parent.children[program.cursor.parent.children.indexOf(program.cursor) + by];
const WINDOW_COMMANDS = {
  "go to beginning": () => goTo(program.cursor.parent.children[0]),
  "start interacting with item": () =>
    goTo(program.cursor.children?.[0] ?? program.cursor, `In ${program.cursor.role}`),
  "stop interacting with item": () => goTo(program.cursor.parent, "Out of"),
  "describe item in voiceover cursor": () => sayObject(program.cursor, " is in the VoiceOver cursor"),
  "describe item with keyboard focus": () => sayObject(program.focus, " has keyboard focus"),
  "move keyboard focus to voiceover cursor": () => program.focusCursor(),
};
const inFront = (act) => acting((...found) => (program.isInFront ? act(...found) : fake.strayKeys.push(found[0])));
const WINDOW_SCRIPTS = [
  [/frontmost is true/, () => (program.isInFront ? `${program.pid} answers ${program.focus.id}` : "1 answers")],
  [/set frontmost of .* is (\d+)/, (id) => program.raise(Number(id))],
  [/return bounds of vo cursor/, () => (fake.tellsBounds ? `8, ${program.cursor.id}, 90, 20` : "missing value")],
  [/to perform command "(.*)"/, inFront((name) => WINDOW_COMMANDS[name]())],
  [/to perform action/, inFront(() => program.cursor.action?.())],
  [/to move (left|right)/, inFront((way) => goTo(beside(way === "left" ? -1 : 1)))],
  [/key code \{?(\d+)/, inFront((code) => program.press(PAGE_KEYS[code]))],
  [/keystroke "(.)" using \{command down\}/, inFront((key) => program.press(`Command+${key}`))],
  [/keystroke (".*")/, inFront((text) => program.type(JSON.parse(text)))],
];

function runScript(script) {
  const guard = /is not running then return "(.*)"/.exec(script);
  if (guard && !fake.isRunning) return guard[1];
  for (const [pattern, answer] of [...(program.isWanted ? WINDOW_SCRIPTS : []), ...SCRIPTS]) {
    const found = pattern.exec(script);
    if (found) return answer(found[1], script);
  }
  throw new Error(`The fake VoiceOver does not know this script: ${script}`);
}

const PROGRAMS = {
  pgrep() {
    if (fake.isRunning) return "501\n";
    throw Object.assign(new Error("No process"), { status: 1 });
  },
  plutil: () => '<?xml version="1.0"?><plist version="1.0"><dict></dict></plist>',
  PlistBuddy: () => "Array {\n}\n",
  open: () => void Object.assign(fake, { isRunning: true }),
  hdiutil: () => "",
  killall: () => "",
  pkill: () => "",
};

replace(
  childProcess,
  "execFileSync",
  (run) =>
    (file, ...rest) =>
      (PROGRAMS[basename(file)] ?? run)(file, ...rest),
);
replace(childProcess, "execFile", (run) => (file, ...rest) => {
  if (file !== "/usr/bin/osascript") return run(file, ...rest);
  const write = (script) => desktop.run(() => runScript(script)).then((answer) => rest[2](null, answer), rest[2]);
  return { stdin: { write, end() {} } };
});
replace(fs, "writeFileSync", (write) => (path, content, ...rest) => {
  if (!String(path).startsWith("/Volumes/")) return write(path, content, ...rest);
  fake.preferences = content;
});
