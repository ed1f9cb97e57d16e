import { setTimeout as pause } from "node:timers/promises";
import { NVDAKeyCodeCommands as KEYS, nvda } from "@guidepup/guidepup";
import type { Page } from "playwright";
import { CouldNotTest } from "../../errors";
import { NVDA } from "../../speech/dialects/nvda";
import { Ear, POLL_MS, type Utterance } from "../desktop/ear";
import type { Order, Remote } from "../desktop/remote";
import type { Move } from "../reader";
import { type Keys, keysFor, NEXT_PANE, NEXT_WINDOW, ORDERS } from "./commands";
import type { Relay } from "./relay";

const MODE = /^(?:Browse|Focus) mode$/;
/** How far through the page the caret is, and where on the screen. */
const LOCATION = /^\d+%(?:, at -?\d+, -?\d+)?$|^(?:No location information|Object edges positioned)/;
/** Pressed again within this time, a command does something else, such as spell. */
const MULTI_PRESS_MS = 600;
const PANES = 6;

export class NvdaRemote implements Remote {
  readonly title = "NVDA";
  /** Guidepup's number for its build ends in NVDA's own. */
  readonly version = nvda.version.replace(/^.*-/, "");
  readonly dialect = NVDA;
  readonly chatter = /^(?:(?:Browse|Focus) mode|Move focus|Loading (?:page|document|complete)\.*|[Aa]uto ?fill\b.*)$/;
  readonly refusal = /^(?:[Nn]o (?:next|previous) [a-z \d]+|Edge of table|Not in a table cell)$/;
  readonly ear: Ear;
  private isBrowsing = false;
  private lastKeys: Keys | undefined;

  constructor(private readonly relay: Relay) {
    this.ear = new Ear(relay);
    relay.on("speech", ({ text }) => {
      if (MODE.test(text)) this.isBrowsing = text === "Browse mode";
    });
  }

  async move(move: Move): Promise<{ speech: Utterance[]; nameFirst?: boolean }> {
    const { keys, nameFirst } = keysFor(move);
    await this.browse();
    return { speech: await (move.to === "current" ? this.query(keys) : this.ask(keys)), nameFirst };
  }

  async order(order: Order): Promise<Utterance[]> {
    if (order === "activate") await this.browse();
    return this.query(ORDERS[order]);
  }

  async locate(): Promise<string | undefined> {
    await this.browse();
    const [location] = await this.query(KEYS.reportReviewPosition, LOCATION);
    // A percentage alone is the same for many lines of a long page.
    return location?.text.includes("%, at") ? location.text : undefined;
  }

  async raise(page: Page, attempt: number): Promise<void> {
    await (attempt ? this.ask(NEXT_WINDOW) : page.bringToFront());
  }

  describeWindow(): Promise<Utterance[]> {
    return this.query(KEYS.reportTitle);
  }

  /** Escape would close the page's dialog and a click would press its controls, so focus goes round the panes. */
  async enterContent(): Promise<void> {
    // A new page starts in either mode, with nothing said.
    this.isBrowsing = false;
    for (let pane = 0; pane < PANES; pane++) {
      if (await this.tryToBrowse()) return;
      await this.ask(NEXT_PANE);
    }
    throw new CouldNotTest("NVDA did not reach the page from the browser's toolbar. Close any prompt of the browser.");
  }

  isAlive(): boolean {
    return this.relay.isOpen;
  }

  /** In focus mode, a jump would be typed into the page as a letter. */
  private async browse(): Promise<void> {
    if (!(await this.tryToBrowse()))
      throw new CouldNotTest("NVDA did not go into browse mode. Focus may have left the page.");
  }

  /** Outside web content there is no mode, and NVDA does not answer. */
  private async tryToBrowse(): Promise<boolean> {
    for (let toggles = 0; toggles < 2 && !this.isBrowsing; toggles++) {
      if (!(await this.ask(KEYS.toggleBetweenBrowseAndFocusMode, MODE)).length) break;
    }
    return this.isBrowsing;
  }

  private async query(keys: Keys, answer?: RegExp): Promise<Utterance[]> {
    for (let waited = 0; keys === this.lastKeys && waited < MULTI_PRESS_MS; waited += POLL_MS) await pause(POLL_MS);
    return this.ask(keys, answer);
  }

  private ask(keys: Keys, answer?: RegExp): Promise<Utterance[]> {
    this.lastKeys = keys;
    return this.ear.ask(() => nvda.perform(keys), answer);
  }
}
