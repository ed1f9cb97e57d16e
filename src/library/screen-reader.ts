import type { Page } from "playwright";
import { audit, wholeAudit } from "../audit/audit";
import { type CheckResult, expectToPass } from "../audit/check";
import { CouldNotTest } from "../errors";
import type { Matrix } from "../readers/matrix";
import type { Move, Side } from "../readers/reader";
import type { Politeness } from "../speech/announcement";
import { parseRole, ROLE_WORDS, type RoleQuery, type RoleWord } from "../speech/roles";
import * as acting from "../visit/acting";
import { choose } from "../visit/choosing";
import type { Target } from "../visit/finding";
import { expectFocusOn } from "../visit/focus";
import * as hearing from "../visit/hearing";
import * as moving from "../visit/moving";
import { openHtml } from "../visit/opening";
import { maskedError, openMasked, spokenLines } from "../visit/output";
import { protectFilledPasswords } from "../visit/secret-fields";
import { tabThrough, tabTo } from "../visit/tabbing";
import type { Visit } from "../visit/visit";
import { countVisit, hold, holding } from "./lifetime";

export type RoleName = RoleWord | `level ${1 | 2 | 3 | 4 | 5 | 6} heading`;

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

  open(address: string | URL): Promise<string[]> {
    return this.#say((visit) => openMasked(visit, String(address)));
  }

  openHtml(html: string): Promise<string[]> {
    return this.#say((visit) => openHtml(visit, html));
  }

  /** Reads from the top to the end. */
  readPage(): Promise<string[]> {
    return this.#say(moving.walk);
  }

  /** Gives an empty list when there is nowhere to go, as do the other moves of one step. */
  next(role?: RoleName): Promise<string[]> {
    return this.#say((visit) => moving.tryMove(visit, { to: "next", role: role && roleOf(role) }));
  }

  previous(role?: RoleName): Promise<string[]> {
    return this.#say((visit) => moving.tryMove(visit, { to: "previous", role: role && roleOf(role) }));
  }

  /** To the first item, to the current one again, into or out of it, or to the cell on one side. */
  move(to: "first" | "current" | "inside" | "outside" | Side): Promise<string[]> {
    return this.#say((visit) => moving.tryMove(visit, moveOf(to)));
  }

  /** Without a role, it finds any item with these words. */
  moveTo(name: string, role?: RoleName): Promise<string[]> {
    return this.#say((visit) =>
      role ? moving.moveToTarget(visit, target(name, role)) : moving.moveToText(visit, name),
    );
  }

  tabTo(name: string, role: RoleName = "control"): Promise<string[]> {
    return this.#say((visit) => tabTo(visit, target(name, role)));
  }

  tabThrough(): Promise<string[]> {
    return this.#say(tabThrough);
  }

  /** Without a name, it activates the item under the cursor. */
  activate(name?: string, role: RoleName = "control"): Promise<string[]> {
    return this.#say((visit) => acting.activate(visit, name === undefined ? undefined : target(name, role)));
  }

  press(keys: string, times = 1): Promise<string[]> {
    return this.#say((visit) => acting.press(visit, keys, times));
  }

  /** Replaces what the named field holds. Without a name, it types where the cursor is. */
  type(text: string, field?: string): Promise<string[]> {
    return this.#say(async (visit) => {
      await (field === undefined ? acting.type(visit, text) : acting.typeInto(visit, text, field));
      await protectFilledPasswords(visit);
    });
  }

  choose(option: string, field: string): Promise<string[]> {
    return this.#say((visit) => choose(visit, option, field));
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
  expectAnnouncement(expected: string | string[], manner: Manner = {}): Promise<void> {
    return this.#run(async (visit) => {
      const { once, politeness, language, ...unknown } = manner;
      const [ignored] = Object.keys(typeof expected === "string" ? unknown : manner);
      if (ignored) {
        throw new CouldNotTest(`"${ignored}" cannot be checked. One text may be given once, politeness or language.`);
      }
      if (typeof expected !== "string") return hearing.expectHeardExactly(visit, expected);
      await (once ? hearing.expectHeardOnce : hearing.expectHeard)(visit, expected);
      if (politeness) await hearing.expectHeardWith(visit, expected, politeness);
      if (language) await hearing.expectHeardIn(visit, expected, language);
    });
  }

  /** Other speech may come between. */
  expectInOrder(expected: string[]): Promise<void> {
    return this.#run((visit) => hearing.expectHeardInOrder(visit, expected));
  }

  /** Without a text, it expects silence. */
  expectNoAnnouncement(text?: string): Promise<void> {
    return this.#run((visit) =>
      text === undefined ? hearing.expectSilence(visit) : hearing.expectNotHeard(visit, text),
    );
  }

  expectFocusOn(name: string, role: RoleName = "control"): Promise<void> {
    return this.#run((visit) => expectFocusOn(visit, target(name, role)));
  }

  /** Runs the whole-page checks, and gives what they found. */
  audit(): Promise<CheckResult> {
    return this.#run(audit);
  }

  /** Gives notes on what this reader could not judge. */
  expectAuditToPass(): Promise<string[]> {
    return this.#run((visit) => expectToPass(visit, wholeAudit));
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

  #say(work: (visit: Visit) => Promise<unknown>): Promise<string[]> {
    return this.#run(async (visit) => {
      await work(visit);
      if (visit.reader.tabs.wasLent) await protectFilledPasswords(visit);
      return spokenLines(visit);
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

function roleOf(name: string): RoleQuery {
  const role = parseRole(name);
  if (role) return role;
  throw new CouldNotTest(`"${name}" is not a role. The roles are ${ROLE_WORDS.join(", ")} and level 1 to 6 heading.`);
}

function target(name: string, role: RoleName): Target {
  return { name, role: roleOf(role) };
}

const MOVES: Record<string, Move> = Object.fromEntries([
  ...["first", "current", "inside", "outside"].map((to) => [to, { to }]),
  ...["above", "below", "left", "right"].map((side) => [side, { to: "cell", side }]),
]);

function moveOf(to: string): Move {
  if (Object.hasOwn(MOVES, to)) return MOVES[to] as Move;
  throw new CouldNotTest(`"${to}" is not a move. The moves are ${Object.keys(MOVES).join(", ")}.`);
}
