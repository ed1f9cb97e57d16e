// A display and a session bus that nothing else uses, so that a person's own desktop is never touched.
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface, type Interface } from "node:readline";
import type { Writable } from "node:stream";
import { promisify } from "node:util";
import { endGroups, Processes } from "./processes";
import { readScreen } from "./screen";

const START_MS = 60_000;
/** A socket's path holds 107 bytes, and the accessibility bus adds some 50 to the folder's. */
const LONGEST_TEMP_PATH = 35;

/** These would lead a program to the user's own files, session or language. */
const OF_THE_USERS_DESKTOP =
  /^(?:XDG_(?!DATA_DIRS)|DBUS_|GTK_|GDK_|QT_|LC_|LANGUAGE|SESSION_MANAGER|DESKTOP_|ICEAUTH|NODE_OPTIONS)/;
const FOR_PROGRAMS = { QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1", GSK_RENDERER: "cairo", GIO_USE_VFS: "local" };
const GTK_SETTINGS = "[Settings]\ngtk-cursor-blink=false\ngtk-enable-animations=false\n";

export class PrivateDesktop {
  readonly folder = mkdtempSync(join(tmpdir().length > LONGEST_TEMP_PATH ? "/tmp" : tmpdir(), "earshot-orca-"));
  readonly processes = new Processes((children) => [endGroups(children), ["rm", "-rf", this.folder]]);
  /** What puts a program on this desktop, and keeps it off any other. */
  readonly address: NodeJS.ProcessEnv = {
    XDG_RUNTIME_DIR: this.folder,
    XDG_SESSION_TYPE: "x11",
    XAUTHORITY: join(this.folder, "cookie"),
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${join(this.folder, "no-system-bus")}`,
    GSETTINGS_BACKEND: "memory",
    ACCESSIBILITY_ENABLED: "1",
    GNOME_ACCESSIBILITY: "1",
    WAYLAND_DISPLAY: undefined,
    AT_SPI_BUS_ADDRESS: undefined,
    NO_AT_BRIDGE: undefined,
  };

  private input: { stdin: Writable; lines: Interface } | undefined;
  private readonly servers: (number | undefined)[] = [];

  constructor(private readonly use: { forPrograms?: boolean } = {}) {}

  /** The whole environment of a program that needs nothing of the user's. Orca's words are read in English. */
  get env(): NodeJS.ProcessEnv {
    return { PATH: process.env.PATH, HOME: this.folder, LANG: "C.UTF-8", ...this.address };
  }

  async start(): Promise<void> {
    const cookie = this.address.XAUTHORITY as string;
    writeFileSync(cookie, authority());
    const { forPrograms } = this.use;
    const size = forPrograms ? ["1280x1024x24", "-fbdir", this.folder] : ["1920x1200x24"];
    const screen = ["-screen", "0", ...size, "-nolisten", "tcp", "-noreset", "-r"];
    this.address.DISPLAY = `:${await this.firstLine("Xvfb", ["-displayfd", "1", "-auth", cookie, ...screen])}`;
    const bus = ["--session", "--nofork", "--print-address", `--address=unix:path=${join(this.folder, "bus")}`];
    this.address.DBUS_SESSION_BUS_ADDRESS = await this.firstLine("dbus-daemon", bus);
    if (!forPrograms) return;
    // A blinking caret would make two captures of one screen differ.
    mkdirSync(join(this.folder, ".config", "gtk-3.0"), { recursive: true });
    writeFileSync(join(this.folder, ".config", "gtk-3.0", "settings.ini"), GTK_SETTINGS);
    symlinkSync("gtk-3.0", join(this.folder, ".config", "gtk-4.0"));
    await this.firstLine("openbox", ["--sm-disable", "--startup", "echo ready"]);
    await this.pointAt([9999, 9999]);
  }

  /**
   * Runs a shell command with this desktop's folder as its home. The function that it gives tells whether any of its
   * processes is at work just now, or the display or window manager, on which it may be waiting.
   */
  startProgram(title: string, command: string): () => boolean {
    const inherited = Object.entries(process.env).filter(([name]) => !OF_THE_USERS_DESKTOP.test(name));
    const env = { ...Object.fromEntries(inherited), ...this.env, ...FOR_PROGRAMS };
    const { pid } = this.processes.start(command, [], env, { title, mayEnd: true, shell: true });
    return () => [pid, ...this.servers].some((each) => !!each && isRunning(each));
  }

  /** The text goes through a pipe, because anyone can read a process's arguments. */
  async type(text: string): Promise<void> {
    const typing = promisify(execFile)("xdotool", ["type", "--delay", "12", "--file", "-"], { env: this.env });
    typing.child.stdin?.end(text);
    await typing;
  }

  /** Qt's menus ignore the pointer's first move into them (qmenu.cpp, mouseMoveEvent), so it moves twice. */
  async pointAt([x, y]: [number, number]): Promise<void> {
    for (const left of [x + 1, x]) await this.xdotool("mousemove", `${left}`, `${y}`);
  }

  /** The pointer then leaves, or it would select an item of the next menu that opens under it. */
  click(): Promise<void> {
    return this.xdotool("click", "1", "mousemove", "9999", "9999");
  }

  /** Takes the keyboard from the active window, if there is one, and gives it back after `meanwhile`. */
  async activateAgain(meanwhile: () => Promise<unknown>): Promise<void> {
    const run = (...args: string[]) => promisify(execFile)("xdotool", args, { env: this.env });
    const id = (await run("getactivewindow").catch(() => undefined))?.stdout.trim();
    if (!id) return;
    await run("windowminimize", id);
    await meanwhile();
    await run("windowactivate", id);
  }

  picture(): Promise<Buffer> {
    return readScreen(join(this.folder, "Xvfb_screen0"));
  }

  /** Presses a chord of X key names, such as "shift+Tab". */
  press(keys: string): Promise<void> {
    return this.xdotool("key", "--delay", "0", keys);
  }

  /** One process takes every command, because starting one costs more than the key. */
  private async xdotool(...args: string[]): Promise<void> {
    if (!this.input) {
      const { stdin, stdout } = this.processes.start("xdotool", ["-"], this.env);
      // Its end is reported by its process, with the reason.
      this.input = { stdin: stdin.on("error", () => {}), lines: createInterface(stdout) };
    }
    // The second command answers once the display has dealt with the first.
    this.input.stdin.write(`${args.join(" ")}\ngetmouselocation\n`);
    await this.processes.answer("xdotool", once(this.input.lines, "line"), START_MS);
  }

  private async firstLine(command: string, args: string[]): Promise<string> {
    const { stdout, pid } = this.processes.start(command, args, this.env);
    this.servers.push(pid);
    const [line] = await this.processes.answer(command, once(createInterface(stdout), "line"), START_MS);
    return line;
  }
}

/** Whether the process, or one that it started, is running or waiting for the disk: see proc_pid_stat(5). */
function isRunning(pid: number | string): boolean {
  try {
    if (/\) [RD] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"))) return true;
    return (readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? []).some(isRunning);
  } catch {
    return false;
  }
}

/** An Xauthority entry for any display. Without one, every user of the machine could watch and type. */
function authority(): Buffer {
  const fields = [Buffer.alloc(0), Buffer.alloc(0), Buffer.from("MIT-MAGIC-COOKIE-1"), randomBytes(16)];
  const anyFamily = Buffer.from([0xff, 0xff]);
  return Buffer.concat([anyFamily, ...fields.flatMap((field) => [Buffer.from([0, field.length]), field])]);
}
