// Stands in for nvda.exe, its relay's socket and the task list. All of Guidepup's own code runs. No port is opened.
import childProcess from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import net from "node:net";
import { join } from "node:path";
import { Duplex } from "node:stream";
import tls from "node:tls";
import { scratch } from "../../support/cucumber";
import { fakeDesktop, pretendSystem, replace } from "./fake-desktop";

const { version } = require("@guidepup/guidepup/manifest.json").screenReaders.find(({ id }) => id === "nvda").assets[0];
const PORT = 6837;
const HOME = `nvda/all/${version}`;
const cache = scratch({
  // Guidepup does not wait for the run that starts NVDA, so only the runs that end it are logged.
  [`${HOME}/extracted/nvda.exe`]: '#!/bin/sh\n[ "$1" != --quit ] || echo "$1" >> "$FAKE_READER_LOG"\n',
  [`${HOME}/extracted/userConfig/nvda.ini`]: "[speech]\n\tsynth = oneCore\n",
  [`${HOME}/extracted/userConfig/remoteAccess/localRelay/NvdaRemoteRelay.pem`]: "",
  log: "",
});
chmodSync(join(cache, HOME, "extracted/nvda.exe"), 0o755);
process.env.GUIDEPUP_SCREEN_READERS_PATH = cache;
process.env.FAKE_READER_LOG ??= join(cache, "log");
pretendSystem("windows/isWindows", "isWindows");

export const fake = {
  tasks: '"explorer.exe","4100","Console","1","90,000 K"\r\n',
  /** Windows that are in front of the browser's, and panes of it that have focus before the page. */
  windowsInFront: 0,
  panesBeforePage: 0,
  movesFocus: true,
  /** Keys that a real page would have been sent, because NVDA was not in browse mode. */
  strayKeys: [],
  clients: new Set(),
  configuration: () => readFileSync(join(cache, HOME, "sessionUserConfig/nvda.ini"), "utf8"),
  say,
};

const ROLES = {
  "text field": ["edit"],
  "email field": ["edit"],
  "search field": ["edit"],
  "password field": ["edit", "protected"],
  checkbox: ["check box"],
  image: ["graphic"],
  group: ["grouping"],
  "radio group": ["grouping"],
  "alert dialog": ["dialog"],
  "content information landmark": ["content info landmark"],
  "tab list": ["tab control"],
  "tab panel": ["property page"],
  text: [],
};
const STATES = { disabled: "unavailable", invalid: "invalid entry", mixed: "half checked" };
const ROLE_FIRST = ["heading", "link", "button", "checkbox", "radio button", "image", "tab"];
const JUMPS = {
  H: "heading",
  K: "link",
  B: "button",
  F: "field",
  X: "checkbox",
  R: "radio button",
  C: "combo box",
  G: "image",
  T: "table",
  L: "list",
  D: "landmark",
};
const SIDES = { 37: "left", 38: "above", 39: "right", 40: "below" };
const KEY = {
  tab: 9,
  numpad5: 12,
  enter: 13,
  escape: 27,
  space: 32,
  home: 36,
  up: 38,
  down: 40,
  nvda: 45,
  del: 46,
  t: 84,
  minus: 109,
  f6: 117,
  shift: 160,
  control: 162,
  alt: 164,
};

let isBrowsing = true;
let lastLine = "";
const held = new Set();
const desktop = fakeDesktop(({ cause, text, subjects, politeness }) => {
  if (cause === "page load") {
    isBrowsing = true;
    return say([text, "document"]);
  }
  if (cause === "live region") return say(politeness === "assertive" ? ["alert", text] : [text]);
  if (cause === "change") return say([STATES[text] ?? text]);
  say(subjects.flatMap((subject) => word(subject, false)));
  if (isBrowsing !== subjects.some(({ role }) => role.endsWith(" field"))) return;
  toggleMode();
});

function word({ role, name, states, level, value, description, position }, isLine) {
  const own = [...(ROLES[role] ?? [role]), ...states.map((state) => STATES[state] ?? state), level && `level ${level}`];
  const label = isLine && role.endsWith(" field") && name === lastLine ? "" : name;
  const parts = isLine && ROLE_FIRST.includes(role) ? [...own, name] : [label, ...own];
  const content = role.endsWith(" field") ? (value ?? "blank") : value;
  return [...parts, description, content, !isLine && position && `${position.index} of ${position.size}`].filter(
    Boolean,
  );
}

/** Two messages arrive in one read, with a command among the words, as they do from the relay. */
function say(parts) {
  const sequence = [["LangChangeCommand", { lang: "en_GB" }], ...parts.map((part) => `${part} `)];
  for (const client of fake.clients)
    client.push(`{"type":"cancel"}\n${JSON.stringify({ type: "speak", sequence, priority: 0 })}\n`);
}

function sayItem(speech, isLine) {
  const subjects = speech?.flatMap((each) => each.subjects) ?? [];
  say(subjects.length ? subjects.flatMap((subject) => word(subject, isLine)) : ["blank"]);
  if (isLine) lastLine = subjects.at(-1)?.role === "text" ? subjects.at(-1).name : "";
}

function toggleMode() {
  isBrowsing = !isBrowsing;
  say([isBrowsing ? "Browse mode" : "Focus mode"]);
}

async function command(key, model) {
  const title = await desktop.title();
  if (key === KEY.t) say([fake.windowsInFront ? "Private diary - Notepad" : `${title} - Google Chrome for Testing`]);
  if (fake.windowsInFront || fake.panesBeforePage) return;
  if (key === KEY.space) toggleMode();
  if (key === KEY.tab) sayItem(await model.describeFocus(), false);
  if (key === KEY.numpad5 || key === KEY.up) sayItem(await model.move({ to: "current" }), key === KEY.up);
  if (key === KEY.del) say([`0%, at 8, ${desktop.place()}`]);
  if (key === KEY.minus) say(["Move focus"]);
  if (key === KEY.minus && fake.movesFocus) await model.focusCursor();
}

async function press(key, modifiers) {
  const { model } = desktop;
  const has = (name) => modifiers.has(KEY[name]);
  if (has("nvda")) return command(key, model);
  if (has("alt") && key === KEY.escape) return fake.windowsInFront--;
  if (key === KEY.f6) return fake.panesBeforePage--;
  if (!isBrowsing || fake.windowsInFront || key === KEY.escape) return fake.strayKeys.push(key);
  if (key === KEY.enter) return model.activate();
  if (key === KEY.home) return sayItem(await model.move({ to: "first" }), true);
  if (has("alt")) {
    const cell = await model.move({ to: "cell", side: SIDES[key] });
    return say(cell ? cell.at(-1).text.split(", ") : ["Edge of table"]);
  }
  const to = key === KEY.up || has("shift") ? "previous" : "next";
  // At either end, the line is read again.
  if (key === KEY.up || key === KEY.down)
    return sayItem((await model.move({ to })) ?? (await model.move({ to: "current" })), true);
  const letter = String.fromCharCode(key);
  const role = JUMPS[letter] ? { word: JUMPS[letter] } : { word: "heading", level: Number(letter) };
  const found = await model.move({ to, role });
  return found ? sayItem(found, false) : say([`no ${to} ${role.word}`]);
}

function receive(socket, { type, channel, vk_code: key, pressed }) {
  if (type === "join" && channel === "guidepup") {
    fake.clients.add(socket);
    socket.push('{"type":"channel_joined"}\n');
  }
  if (type !== "key") return;
  if (![KEY.nvda, KEY.shift, KEY.control, KEY.alt].includes(key)) {
    const modifiers = new Set(held);
    if (pressed) desktop.run(() => press(key, modifiers)).catch(() => {});
  } else if (pressed) held.add(key);
  else held.delete(key);
}

function openSocket(onConnect?) {
  const socket = new Duplex({
    read() {},
    write(chunk, _, done) {
      receive(socket, JSON.parse(chunk));
      done();
    },
  });
  socket.on("close", () => fake.clients.delete(socket));
  setImmediate(() => socket.emit("connect"));
  return onConnect ? socket.once("connect", onConnect) : socket;
}

replace(
  net,
  "connect",
  (connect) =>
    (port, ...rest) =>
      port === PORT ? openSocket() : connect(port, ...rest),
);
replace(
  tls,
  "connect",
  (connect) =>
    (port, ...rest) =>
      port === PORT ? openSocket(rest[2]) : connect(port, ...rest),
);
replace(
  childProcess,
  "execFileSync",
  (run) =>
    (file, ...rest) =>
      file === "tasklist" ? fake.tasks.toString() : run(file, ...rest),
);
