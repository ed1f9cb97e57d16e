import { setTimeout as pause } from "node:timers/promises";
import { nvda } from "@guidepup/guidepup";
import type { WebApplication } from "../../../app/application";
import type { Chord } from "../../../app/web/keys";
import { CouldNotTest } from "../../../errors";
import { NVDA } from "../../../speech/dialects/nvda";
import type { RoleQuery } from "../../../speech/roles";
import type { Mode, Move, TextMove } from "../../reader";
import type { Order, Remote } from "../shared-desktop/remote";
import { POLL_MS, SpeechCapture, type Utterance } from "../shared-desktop/speech-capture";
import { COMMANDS, commandOf, jumpFor, ORDERS, TEXT_COMMANDS } from "./commands";
import { commandFor, keysOf } from "./keys";
import { CHECK_TEXT, PLUGIN_COMMANDS } from "./plugin";
import type { Relay } from "./relay";
import { NvdaWindows } from "./windows";

const MODE = /^(?:Browse|Focus) mode$/;
/** How far through the page the caret is, and where on the screen. */
const LOCATION = /^\d+%(?:, at -?\d+, -?\d+)?$|^(?:No location information|Object edges positioned)/;
/** Pressed again within this time, a command does something else, such as spell. */
const MULTI_PRESS_MS = 600;
const PANES = 6;
/** NVDA opens its relay before it has joined it itself, and drops keys until then. */
const CHECK_TRIES = 15;

export class NvdaRemote implements Remote {
  readonly title = "NVDA";
  /** Guidepup's number for its build ends in NVDA's own. */
  readonly version = nvda.version.replace(/^.*-/, "");
  readonly dialect = NVDA;
  readonly chatter =
    /^(?:(?:Browse|Focus) mode|Move focus|Earshot answer .*|Loading (?:page|document|complete)\.*|[Aa]uto ?fill\b.*)$/;
  readonly refusal = /^(?:[Nn]o (?:next|previous) [a-z \d]+|Edge of table|Not in a table cell)$/;
  readonly capture: SpeechCapture;
  readonly windows: NvdaWindows;
  /** Nothing on a new page, which starts in either mode with nothing said. */
  mode: Mode | undefined;
  private lastCommand: string | undefined;

  constructor(private readonly relay: Relay) {
    this.capture = new SpeechCapture(relay);
    this.windows = new NvdaWindows(this.capture, (command) => this.send(command));
    relay.on("speech", ({ text }) => {
      if (MODE.test(text)) this.mode = text === "Browse mode" ? "browse" : "focus";
    });
  }

  /** Fails unless text comes as it was written, because no match or mask could be trusted otherwise. */
  async checkSpelling(): Promise<void> {
    for (let tries = 0; tries < CHECK_TRIES; tries++) {
      if ((await this.ask(PLUGIN_COMMANDS.check)).some(({ text }) => text === CHECK_TEXT)) return;
    }
    throw new Error(
      "NVDA did not run Earshot's plugin, which keeps it from respelling text. It may be in secure mode.",
    );
  }

  hasJump(role: RoleQuery): boolean {
    return !!jumpFor(role);
  }

  /** After a jump NVDA says the name first, as it does on focus. */
  async move(move: Move): Promise<{ speech: Utterance[]; nameFirst?: boolean }> {
    const command = commandOf(move);
    await this.setMode("browse");
    const speech = await (move.to === "current" ? this.query(command) : this.ask(command));
    return { speech, nameFirst: "role" in move && !!move.role };
  }

  async readText({ direction, unit }: TextMove): Promise<Utterance[]> {
    await this.setMode("browse");
    return this.ask(TEXT_COMMANDS[unit][direction]);
  }

  async order(order: Order): Promise<Utterance[]> {
    if (order === "activate") await this.setMode("browse");
    return this.query(ORDERS[order]);
  }

  senderOf(chord: Chord): (() => Promise<void>) | undefined {
    const command = commandFor(chord);
    return command ? () => this.send(command) : undefined;
  }

  async locate(): Promise<string | undefined> {
    await this.setMode("browse");
    const [location] = await this.query(COMMANDS.locate, LOCATION);
    // A percentage alone is the same for many lines of a long page.
    return location?.text.includes("%, at") ? location.text : undefined;
  }

  async raise(app: WebApplication, attempt: number): Promise<void> {
    await (attempt ? this.ask(COMMANDS.nextWindow) : app.bringToFront());
  }

  describeWindow(): Promise<Utterance[]> {
    return this.query(COMMANDS.title);
  }

  /** Escape would close the page's dialog and a click would press its controls, so focus goes round the panes. */
  async enterContent(): Promise<void> {
    for (let pane = 0; pane < PANES; pane++) {
      // Switching twice tells the mode, and leaves it as NVDA chose it.
      if ((await this.switchMode()) && (await this.switchMode())) return;
      await this.ask(COMMANDS.nextPane);
    }
    throw new CouldNotTest("NVDA did not reach the page from the browser's toolbar. Close any prompt of the browser.");
  }

  /** In focus mode, a jump would be typed into the page as a letter. */
  async setMode(mode: Mode): Promise<void> {
    for (let switches = 0; switches < 2 && this.mode !== mode; switches++) await this.switchMode();
    if (this.mode !== mode) throw new CouldNotTest(`NVDA did not go into ${mode} mode. Focus may have left the page.`);
  }

  isAlive(): boolean {
    return this.relay.isOpen;
  }

  /** Outside web content there is no mode, and NVDA does not answer. */
  private async switchMode(): Promise<boolean> {
    return (await this.ask(COMMANDS.switchMode, MODE)).length > 0;
  }

  private async query(command: string, answer?: RegExp): Promise<Utterance[]> {
    for (let waited = 0; command === this.lastCommand && waited < MULTI_PRESS_MS; waited += POLL_MS)
      await pause(POLL_MS);
    return this.ask(command, answer);
  }

  private ask(command: string, answer?: RegExp): Promise<Utterance[]> {
    return this.capture.ask(() => this.send(command), answer);
  }

  private async send(command: string): Promise<void> {
    this.lastCommand = command;
    this.relay.press(keysOf(command));
  }
}
