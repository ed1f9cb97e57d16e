// Stands in for nvda.exe, its relay's socket and the task list. Guidepup's own code starts and ends it. No port is opened.
import childProcess from "node:child_process";
import { appendFileSync, chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import net from "node:net";
import { delimiter, join } from "node:path";
import { Duplex } from "node:stream";
import tls from "node:tls";
import { scratch } from "../../support/cucumber";
import { fakeDesktop, pretendSystem, replace } from "./fake-desktop";
import { program } from "./fake-program";

const { version } = require("@guidepup/guidepup/manifest.json").screenReaders.find(({ id }) => id === "nvda").assets[0];
const HOST = join(__dirname, "fake_nvda_modules.py");
const PORT = 6837;
const HOME = `nvda/all/${version}`;
const cache = scratch({
  "bin/powershell": `#!/bin/sh\nprintf "%s\\n" "powershell $*" >> "$FAKE_READER_LOG"\n`,
  "bin/taskkill": '#!/bin/sh\nkill -KILL "$2"\n',
  // Guidepup does not wait for the run that starts NVDA, so only the runs that end it are logged.
  [`${HOME}/extracted/nvda.exe`]: '#!/bin/sh\n[ "$1" != --quit ] || echo "$1" >> "$FAKE_READER_LOG"\n',
  [`${HOME}/extracted/userConfig/nvda.ini`]: "[speech]\n\tsynth = oneCore\n",
  [`${HOME}/extracted/userConfig/remoteAccess/localRelay/NvdaRemoteRelay.pem`]: "as installed",
  log: "",
});
const SESSION = join(cache, HOME, "sessionUserConfig");
const CERTIFICATE = join(SESSION, "remoteAccess/localRelay/NvdaRemoteRelay.pem");
chmodSync(join(cache, HOME, "extracted/nvda.exe"), 0o755);
for (const name of ["powershell", "taskkill"]) chmodSync(join(cache, "bin", name), 0o755);
process.env.PATH = join(cache, "bin") + delimiter + process.env.PATH;
process.env.GUIDEPUP_SCREEN_READERS_PATH = cache;
process.env.FAKE_READER_LOG ??= join(cache, "log");
pretendSystem("windows/isWindows", "isWindows");

export const fake = {
  tasks: '"explorer.exe","4100","Console","1","90,000 K"\r\n',
  /** Windows that are in front of the browser's, and panes of it that have focus before the page. */
  windowsInFront: 0,
  panesBeforePage: 0,
  movesFocus: true,
  /** Secure mode loads no plugin from the scratchpad. */
  isSecure: false,
  /** How many of the driver's polls a live message is held back for, as on a busy machine. */
  latePolls: 0,
  /** What clients have joined with. */
  keys: [],
  /** Keys that NVDA passed on, to the page or to another window. */
  strayKeys: [],
  clients: new Set(),
  configuration: () => readFileSync(join(SESSION, "nvda.ini"), "utf8"),
  say,
};

const ROLES = {
  "text field": ["edit"],
  "email field": ["edit"],
  "search field": ["edit"],
  "password field": ["edit", "protected"],
  checkbox: ["check box"],
  toolbar: ["tool bar"],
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
  backspace: 8,
  tab: 9,
  enter: 13,
  escape: 27,
  space: 32,
  home: 36,
  left: 37,
  up: 38,
  right: 39,
  down: 40,
  nvda: 45,
  del: 46,
  l: 76,
  o: 79,
  t: 84,
  f6: 117,
  f12: 123,
  shift: 160,
  control: 162,
  alt: 164,
};
const PAGE_KEYS = {
  9: "Tab",
  13: "Enter",
  27: "Escape",
  32: "Space",
  37: "ArrowLeft",
  38: "ArrowUp",
  39: "ArrowRight",
  40: "ArrowDown",
};
/** Those of locale/en/symbols.dic that are spoken at the default level. */
const SYMBOLS = { "#": "number", "%": "percent", "&": "and", "*": "star", "/": "slash", "@": "at", "+": "plus" };

let isBrowsing = true;
let lastLine = "";
let offset = -1;
const held = new Set();
const desktop = fakeDesktop(({ cause, text, subjects, politeness }) => {
  if (cause === "page load") {
    isBrowsing = true;
    return say([text, "document"]);
  }
  if (cause === "live region")
    return desktop.afterPolls(fake.latePolls, () => say(politeness === "assertive" ? ["alert", text] : [text]));
  if (cause === "change") return say([STATES[text] ?? text]);
  say(subjects.flatMap((subject) => word(subject, false)));
  if (isBrowsing === subjects.some(({ role }) => / field$|^combo box$|^option$/.test(role))) toggleMode();
});

/** addonHandler loads global plugins from the scratchpad, if it is turned on. */
function plugin() {
  const path = join(SESSION, "scratchpad/globalPlugins/earshot.py");
  const isLoaded = !fake.isSecure && existsSync(path) && /enableScratchpadDir = True/.test(fake.configuration());
  return isLoaded ? readFileSync(path, "utf8") : "";
}

/** speech.py's processText: builtin.dic, then the symbols. */
function processText(text) {
  if (/^speech\.speech\.processText = /m.test(plugin())) return text;
  return text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/([A-Za-z])(\d)/g, "$1 $2")
    .replace(/[#%&*/@+]/g, (symbol) => ` ${SYMBOLS[symbol]} `)
    .replace(/\.(?=[a-z])/gi, " dot ");
}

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
  const sequence = [["LangChangeCommand", { lang: "en_GB" }], ...parts.map((part) => `${processText(part)} `)];
  for (const client of fake.clients)
    client.push(`{"type":"cancel"}\n${JSON.stringify({ type: "speak", sequence, priority: 0 })}\n`);
}

function sayItem(speech, isLine) {
  const subjects = speech?.flatMap((each) => each.subjects) ?? [];
  say(subjects.length ? subjects.flatMap((subject) => word(subject, isLine)) : ["blank"]);
  offset = -1;
  if (isLine) lastLine = subjects.at(-1)?.role === "text" ? subjects.at(-1).name : "";
}

function toggleMode() {
  isBrowsing = !isBrowsing;
  say([isBrowsing ? "Browse mode" : "Focus mode"]);
}

/** The laptop layout's commands, from globalCommands.py. */
async function command(key, has, model) {
  if (!/keyboardLayout = laptop/.test(fake.configuration())) return;
  if (key === KEY.f12 && has("control") && has("shift") && plugin())
    return say([/message\("(Git.*)"/.exec(plugin())[1]]);
  const title = await desktop.title();
  if (key === KEY.t) say([fake.windowsInFront ? "Private diary - Notepad" : `${title} - Google Chrome for Testing`]);
  if (fake.windowsInFront || fake.panesBeforePage) return;
  if (key === KEY.space) toggleMode();
  if (key === KEY.tab) sayItem(await model.describeFocus(), false);
  if ((key === KEY.o && has("shift")) || key === KEY.l) sayItem(await model.move({ to: "current" }), key === KEY.l);
  if (key === KEY.del) say([`0%, at 8, ${desktop.place()}`]);
  if (key !== KEY.backspace || !has("shift")) return;
  say(["Move focus"]);
  if (fake.movesFocus) await model.focusCursor();
}

const sayObject = ({ role, name, value }) => say(word({ role, name, value, states: [] }, false));
program.onSpeech = (heard) => (typeof heard === "string" ? say([heard]) : sayObject(heard));

/** Starting Python is dear, and the driver asks the same many times. */
const outputs = new Map();

/** Runs the plugin itself, on stand-ins for NVDA's modules. */
function runPlugin(gesture) {
  const input = JSON.stringify({ plugin: plugin(), gesture, ...program.describe() });
  if (!outputs.has(input)) outputs.set(input, childProcess.execFileSync("python3", ["-S", HOST], { input }));
  for (const { message, speak, navigate, act } of JSON.parse(outputs.get(input))) {
    if (message) say([message]);
    if (speak) sayObject(program.find(speak));
    if (navigate) program.cursor = program.find(navigate);
    if (act) program.find(act).action();
  }
}

function pressInProgram(key, has) {
  if (has("nvda") && has("control")) return runPlugin(`kb:NVDA+Control+Shift+F${key - KEY.f12 + 12}`);
  if (!program.isInFront) return fake.strayKeys.push(key);
  if (!has("nvda"))
    return program.press(
      `${has("control") ? "Command+" : ""}${PAGE_KEYS[key] ?? String.fromCharCode(key).toLowerCase()}`,
    );
  if (key === KEY.tab) sayObject(program.focus);
  if (key === KEY.o) sayObject(program.cursor);
  if (key === KEY.backspace) program.focusCursor();
}

function powershell(script, input) {
  if (script.includes("Win32_Process")) return `4 0\r\n${program.pid} ${process.pid}\r\n`;
  if (script.includes("AppActivate")) program.raise(Number(/\d+/.exec(script)));
  if (!script.includes("SendKeys")) return "D:\\Pat's tools\\nvda.exe\r\n";
  // A sign that is not in braces is a modifier.
  return program.type(String(Buffer.from(input, "base64")).replace(/\{(.)\}|[+^%~()]/g, "$1"));
}

async function press(key, modifiers) {
  const { model } = desktop;
  const has = (name) => modifiers.has(KEY[name]);
  if (program.isWanted) return pressInProgram(key, has);
  if (has("nvda")) return command(key, has, model);
  if (has("alt") && key === KEY.escape) return fake.windowsInFront--;
  if (key === KEY.f6) return fake.panesBeforePage--;
  if (fake.windowsInFront) return fake.strayKeys.push(key);
  if (!isBrowsing || key === KEY.escape || key === KEY.tab) {
    const name = PAGE_KEYS[key] ?? String.fromCharCode(key).toLowerCase();
    fake.strayKeys.push(name);
    return model.press({ modifiers: has("shift") ? ["Shift"] : [], key: name });
  }
  if (key === KEY.enter || key === KEY.space) return model.activate();
  if (key === KEY.right && !has("alt")) {
    const [item] = (await model.move({ to: "current" })).slice(-1);
    return say([item.subjects[0].name.split(has("control") ? " " : "")[++offset + 1] ?? "blank"]);
  }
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
  if (type === "join") {
    fake.keys.push(channel);
    if (!fake.configuration().includes(`key = ${channel}`)) return void socket.destroy();
    appendFileSync(process.env.FAKE_READER_LOG, "started\n");
    fake.clients.add(socket);
    socket.push('{"type":"channel_joined"}\n');
  }
  if (type !== "key" || !fake.clients.has(socket)) return;
  if (![KEY.nvda, KEY.shift, KEY.control, KEY.alt].includes(key)) {
    const modifiers = new Set(held);
    if (pressed) desktop.run(() => press(key, modifiers)).catch(() => {});
  } else if (pressed) held.add(key);
  else held.delete(key);
}

function openSocket() {
  const socket = new Duplex({
    read() {},
    write(chunk, _, done) {
      receive(socket, JSON.parse(chunk));
      done();
    },
  });
  socket.on("close", () => fake.clients.delete(socket));
  setImmediate(() => socket.emit("connect"));
  return socket;
}

replace(net, "connect", (connect) => (port, ...rest) => {
  if (port !== PORT) return connect(port, ...rest);
  // Before it listens, NVDA replaces a certificate that is about to expire, in the folder that it was started with.
  writeFileSync(CERTIFICATE, "renewed");
  return openSocket();
});
replace(tls, "connect", (connect) => (port, ...rest) => {
  if (port !== PORT) return connect(port, ...rest);
  return String(rest[1].ca) === "renewed" ? openSocket() : openSocket().destroy(new Error("self-signed certificate"));
});
replace(childProcess, "execFileSync", (run) => (file, ...rest) => {
  if (file === "powershell") return powershell(rest[0].at(-1), rest[1].input);
  return file === "tasklist" ? fake.tasks.toString() : run(file, ...rest);
});
