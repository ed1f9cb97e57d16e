// A display and a session bus that nothing else uses, so that a person's own desktop is never touched.
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { Processes } from "./processes";

const START_MS = 60_000;
/** A socket's path holds 107 bytes, and the accessibility bus adds some 50 to the folder's. */
const LONGEST_TEMP_PATH = 35;

export class PrivateDesktop {
  readonly folder = mkdtempSync(join(tmpdir().length > LONGEST_TEMP_PATH ? "/tmp" : tmpdir(), "earshot-orca-"));
  readonly processes = new Processes(this.folder);
  /** What puts a program on this desktop, and keeps it off any other. */
  readonly address: NodeJS.ProcessEnv = {
    XDG_RUNTIME_DIR: this.folder,
    XDG_SESSION_TYPE: "x11",
    XAUTHORITY: join(this.folder, "cookie"),
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${join(this.folder, "no-system-bus")}`,
    GSETTINGS_BACKEND: "memory",
    ACCESSIBILITY_ENABLED: "1",
    WAYLAND_DISPLAY: undefined,
    AT_SPI_BUS_ADDRESS: undefined,
    NO_AT_BRIDGE: undefined,
  };

  /** The whole environment of a program that needs nothing of the user's. Orca's words are read in English. */
  get env(): NodeJS.ProcessEnv {
    return { PATH: process.env.PATH, HOME: this.folder, LANG: "C.UTF-8", ...this.address };
  }

  async start(): Promise<void> {
    const cookie = this.address.XAUTHORITY as string;
    writeFileSync(cookie, authority());
    const screen = ["-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset", "-r"];
    this.address.DISPLAY = `:${await this.firstLine("Xvfb", ["-displayfd", "1", "-auth", cookie, ...screen])}`;
    const bus = ["--session", "--nofork", "--print-address", `--address=unix:path=${join(this.folder, "bus")}`];
    this.address.DBUS_SESSION_BUS_ADDRESS = await this.firstLine("dbus-daemon", bus);
  }

  /** Presses a chord of X key names, such as "shift+Tab". */
  async press(keys: string): Promise<void> {
    await promisify(execFile)("xdotool", ["key", "--delay", "0", keys], { env: this.env });
  }

  private async firstLine(command: string, args: string[]): Promise<string> {
    const { stdout } = this.processes.start(command, args, this.env);
    const [line] = await this.processes.answer(command, once(createInterface(stdout), "line"), START_MS);
    return line;
  }
}

/** An Xauthority entry for any display. Without one, every user of the machine could watch and type. */
function authority(): Buffer {
  const fields = [Buffer.alloc(0), Buffer.alloc(0), Buffer.from("MIT-MAGIC-COOKIE-1"), randomBytes(16)];
  const anyFamily = Buffer.from([0xff, 0xff]);
  return Buffer.concat([anyFamily, ...fields.flatMap((field) => [Buffer.from([0, field.length]), field])]);
}
