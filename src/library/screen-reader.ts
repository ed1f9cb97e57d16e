import type { Page } from "playwright";
import { ACTING } from "../actions/acting";
import { type Action, type Call, call, checkFixed } from "../actions/action";
import { type AuditChoices, chosenAudit } from "../actions/checking";
import { HEARING } from "../actions/hearing";
import { INSPECTING } from "../actions/inspecting";
import { type Item, type RoleName, roleOf, targetOf } from "../actions/items";
import { MODES } from "../actions/modes";
import { MOVING } from "../actions/moving";
import { perform } from "../actions/perform";
import { SETTING_UP } from "../actions/setting-up";
import { TIME } from "../actions/time";
import { type CheckResult, expectToPass, runCheck } from "../audit/check";
import { CouldNotTest } from "../errors";
import type { Matrix } from "../readers/matrix";
import type { Mode, Side, TextMove } from "../readers/reader";
import type { Politeness } from "../speech/announcement";
import { maskedError, spokenLines } from "../visit/output";
import { protectFilledPasswords } from "../visit/secret-fields";
import type { TimeUnit } from "../visit/time";
import type { Visit } from "../visit/visit";
import { countVisit, hold, holding } from "./lifetime";

/** How a text must have been announced. */
export interface Manner {
  once?: boolean;
  politeness?: Politeness;
  /** An English name, such as French, or a tag. */
  language?: string;
}

/** One visit. Each move or action starts a new announcement, and gives what was said. */
export class ScreenReader {
  readonly #visit: Visit;
  readonly #uncount = countVisit();
  #releasePage: (() => void) | undefined;
  #closing: Promise<void> | undefined;
  #isBusy = false;

  constructor(visit: Visit) {
    this.#visit = visit;
  }

  get matrix(): Matrix {
    return this.#visit.matrix;
  }

  /** Everything heard so far. */
  get transcript(): string[] {
    return spokenLines(this.#visit, this.#visit.log.all);
  }

  /** The Playwright page. Once it has been asked for, the process stays alive until `close`. */
  get page(): Page {
    if (!this.#closing) this.#releasePage ??= hold();
    return this.#visit.page;
  }

  /**
   * Runs any step of a feature, with the table or the text that stands under it. A move or an action gives what was
   * said, and a check gives its notes.
   */
  async step(text: string, under?: string[][] | string): Promise<string[]> {
    const { requireStep }: typeof import("../cucumber/declared-steps") = require("../cucumber/declared-steps");
    return this.#perform(requireStep(text, under), false);
  }

  open(address: string | URL): Promise<string[]> {
    return this.#do(SETTING_UP.open, { url: String(address) });
  }

  openHtml(html: string): Promise<string[]> {
    return this.#do(SETTING_UP.openHtml, { html });
  }

  reload(): Promise<string[]> {
    return this.#do(SETTING_UP.reload, {});
  }

  back(): Promise<string[]> {
    return this.#do(SETTING_UP.back, {});
  }

  /** Reads from the top to the end. */
  readPage(): Promise<string[]> {
    return this.#do(MOVING.walk, {});
  }

  /** Gives an empty list when there is nowhere to go, as do the other moves of one step. */
  async next(role?: RoleName): Promise<string[]> {
    return role ? this.#do(MOVING.jump, { to: "next", role: roleOf(role) }) : this.#do(MOVING.step, { to: "next" });
  }

  async previous(role?: RoleName): Promise<string[]> {
    const to = "previous";
    return role ? this.#do(MOVING.jump, { to, role: roleOf(role) }) : this.#do(MOVING.step, { to });
  }

  /** To the first item, to the current one again, into or out of it, or to the cell on one side. */
  async move(to: "first" | "current" | "inside" | "outside" | Side): Promise<string[]> {
    if (Object.hasOwn(MOVES, to)) return this.#perform(MOVES[to] as Call);
    throw new CouldNotTest(`"${to}" is not a move. The moves are ${Object.keys(MOVES).join(", ")}.`);
  }

  /** Given only a text, it finds any item with these words. */
  async moveTo(item: string | Item, role?: RoleName): Promise<string[]> {
    if (typeof item === "string" && !role) return this.#do(MOVING.find, { text: item });
    return this.#do(MOVING.moveTo, { target: targetOf(item, role ?? "control") });
  }

  async tabTo(item: string | Item, role: RoleName = "control"): Promise<string[]> {
    return this.#do(MOVING.tabTo, { target: targetOf(item, role) });
  }

  tabThrough(): Promise<string[]> {
    return this.#do(MOVING.tabThrough, {});
  }

  /** Without an item, it activates the one under the cursor. */
  async activate(item?: string | Item, role: RoleName = "control"): Promise<string[]> {
    return this.#do(ACTING.activate, { target: item === undefined ? undefined : targetOf(item, role) });
  }

  press(keys: string, times = 1): Promise<string[]> {
    return this.#do(ACTING.press, { keys, times });
  }

  /** Replaces what the field holds. Without a field, it types where the cursor is. */
  async type(text: string, field?: string | Item): Promise<string[]> {
    return this.#do(ACTING.type, { text, target: field === undefined ? undefined : targetOf(field, "field") });
  }

  async choose(option: string, field: string | Item): Promise<string[]> {
    return this.#do(ACTING.choose, { option, target: targetOf(field, "field") });
  }

  /** A relative path starts from the current folder. */
  async attachFile(file: string, item: string | Item): Promise<string[]> {
    return this.#do(ACTING.attach, { file, target: targetOf(item, "control") });
  }

  /** Listens without starting a new announcement, and gives all of it. */
  wait(seconds: number): Promise<string[]> {
    return this.#do(ACTING.wait, { seconds });
  }

  switchMode(mode: Mode): Promise<string[]> {
    return this.#do(MODES.switchMode, { mode });
  }

  readText(direction: TextMove["direction"], unit: TextMove["unit"]): Promise<string[]> {
    return this.#do(MODES.readText, { direction, unit });
  }

  /** Puts the page's timers and clock forward, with no waiting. */
  passTime(amount: number, unit: TimeUnit): Promise<string[]> {
    return this.#do(TIME.pass, { amount, unit });
  }

  /** Makes Playwright calls as an action of their own. `action` completes "after …" in messages. */
  act(action: string, work: (page: Page) => Promise<unknown>): Promise<string[]> {
    return this.#say((visit) => visit.act(action, () => visit.reader.during(() => work(visit.page))));
  }

  /** Waits for the page to rest, and gives the whole announcement. */
  listen(): Promise<string[]> {
    return this.#say((visit) => visit.rest("before verdict"));
  }

  /** A text must be in the announcement. A list must be all of it, with one text for each thing said. */
  expectAnnouncement(expected: string, manner?: Manner): Promise<void>;
  expectAnnouncement(expected: string[]): Promise<void>;
  async expectAnnouncement(text: string | string[], manner: Manner = {}): Promise<void> {
    const { once, politeness, language, ...unknown } = manner;
    const [ignored] = Object.keys(typeof text === "string" ? unknown : manner);
    if (ignored) {
      throw new CouldNotTest(`"${ignored}" cannot be checked. One text may be given once, politeness or language.`);
    }
    if (typeof text !== "string") return void (await this.#do(HEARING.exactly, { rows: rowsOf(text) }));
    await this.#do(once ? HEARING.heardOnce : HEARING.heard, { text });
    if (politeness) await this.#do(HEARING.heardWith, { text, politeness });
    if (language) await this.#do(HEARING.heardIn, { text, language });
  }

  /** Other speech may come between. */
  async expectInOrder(expected: string[]): Promise<void> {
    await this.#do(HEARING.inOrder, { rows: rowsOf(expected) });
  }

  /** Without a text, it expects silence. */
  async expectNoAnnouncement(text?: string): Promise<void> {
    await this.#do(HEARING.notHeard, { text });
  }

  async expectFocusOn(item: string | Item, role: RoleName = "control"): Promise<void> {
    await this.#do(HEARING.focusOn, { target: targetOf(item, role) });
  }

  /** The text must be in the item's role, states, value or description. */
  async expectAnnouncedAs(item: string | Item, text: string): Promise<void> {
    await this.#do(INSPECTING.announcedAs, { target: targetOf(item, "control"), text });
  }

  /** One text for each stop: its whole name and then, after commas, any of its role and states. */
  async expectTabOrder(stops: string[]): Promise<void> {
    await this.#do(INSPECTING.tabOrder, { rows: rowsOf(stops) });
  }

  async expectHeadings(headings: [level: number, name: string][]): Promise<void> {
    await this.#do(INSPECTING.headings, { rows: headings.map((heading) => heading.map(String)) });
  }

  /** Runs an audit, and gives its findings and advice. */
  audit(choices?: AuditChoices): Promise<CheckResult> {
    return this.#run(async (visit) => runCheck(visit, chosenAudit(visit, choices)));
  }

  /** Gives notes on what this reader could not judge. */
  expectAuditToPass(choices?: AuditChoices): Promise<string[]> {
    return this.#run(async (visit) => expectToPass(visit, chosenAudit(visit, choices)));
  }

  close(): Promise<void> {
    this.#closing ??= holding(async () => {
      this.#uncount();
      this.#releasePage?.();
      await this.#visit.close();
    });
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #do<Given extends Call["given"]>(action: Action<Given>, given: NoInfer<Given>): Promise<string[]> {
    return this.#perform(call(action, given));
  }

  async #perform(wanted: Call, mayBeStuck = true): Promise<string[]> {
    checkFixed(wanted);
    const notes: string[] = [];
    const context = { folder: process.cwd(), note: (text: string) => void notes.push(text) };
    const speech = await this.#say(async (visit) => {
      await perform(visit, wanted, context, mayBeStuck);
      if (wanted.action === ACTING.type) await protectFilledPasswords(visit);
    });
    return wanted.action.kind === "check" ? notes.map((note) => this.#visit.secrets.mask(note)) : speech;
  }

  #say(work: (visit: Visit) => Promise<unknown>): Promise<string[]> {
    return this.#run(async (visit) => {
      await work(visit);
      if (visit.reader.tabs.wasLent) await protectFilledPasswords(visit);
      return spokenLines(visit, visit.allSpoken);
    });
  }

  async #run<Result>(work: (visit: Visit) => Promise<Result>): Promise<Result> {
    if (this.#closing) throw new CouldNotTest("This reader has been closed. Open a new one.");
    // An expectation that overtook its action would judge the announcement before it.
    if (this.#isBusy) throw new CouldNotTest("The reader's last call has not finished. Put await before each call.");
    const visit = this.#visit;
    this.#isBusy = true;
    try {
      return await holding(async () => {
        // The test's own Playwright calls may have filled in a password.
        if (visit.reader.tabs.wasLent) await protectFilledPasswords(visit);
        return work(visit);
      });
    } catch (error) {
      throw maskedError(error, visit.secrets);
    } finally {
      this.#isBusy = false;
    }
  }
}

function rowsOf(texts: string[]): string[][] {
  return texts.map((text) => [text]);
}

const MOVES: Record<string, Call> = Object.fromEntries([
  ...(["first", "current"] as const).map((to) => [to, call(MOVING.step, { to })]),
  ...(["inside", "outside"] as const).map((to) => [to, call(MOVING.enter, { to })]),
  ...(["above", "below", "left", "right"] as const).map((side) => [side, call(MOVING.cell, { side })]),
]);
