// Drives a visit one action at a time, and keeps what is needed to do it again.
import { setTimeout as pause } from "node:timers/promises";
import { ACTING } from "../actions/acting";
import { type Call, call } from "../actions/action";
import { perform } from "../actions/perform";
import { SETTING_UP } from "../actions/setting-up";
import { parseChord } from "../app/web/keys";
import { CouldNotTest } from "../errors";
import type { Announcement } from "../speech/announcement";
import type { Turn } from "../speech/log";
import { fitsRole } from "../speech/roles";
import { isShownPassword } from "../speech/secrets";
import { nameCurrentItem, pinDown } from "../visit/naming";
import { maskedError, spokenLines } from "../visit/output";
import { protectFilledPasswords } from "../visit/secret-fields";
import { knowsParts, subjectsOf } from "../visit/stops";
import type { Target } from "../visit/target";
import type { Visit } from "../visit/visit";
import { type Entry, type Feature, writeFeature } from "./feature";
import { quotablePieces, quoted } from "./gherkin";
import { stepFor } from "./step-text";

/** How many items "read on" reads. */
export const ITEMS_AT_A_TIME = 20;

export class Recorder {
  private readonly entries: Entry[] = [];
  private latest: { entry: Entry; turn: Turn; from: number; until: number } | undefined;
  private told = 0;
  private readonly notes: string[] = [];
  /** An action failed after it had left the page, so no step leads to where the visit now is. */
  private isOffTrack = false;

  constructor(readonly visit: Visit) {}

  /** How many actions have been recorded. */
  get length(): number {
    return this.entries.length;
  }

  /** Gives false for a move that had nowhere to go. That, like an action that fails, is not recorded. */
  async do(wanted: Call): Promise<boolean> {
    const { tabs } = this.visit.reader;
    const before = tabs.page.url();
    try {
      for (const part of await this.partsOf(wanted)) if (!(await this.record(part))) return false;
      return true;
    } catch (error) {
      if (tabs.page.url() !== before) this.isOffTrack = true;
      throw maskedError(error, this.visit.secrets);
    }
  }

  /** Waits for what the last action may still cause. It lets no more time pass than a run of its steps will. */
  async settle(): Promise<void> {
    await this.visit.listenUntil(() => this.visit.announcement.length > 0);
    await this.visit.rest("before action");
    this.keepSpeech();
  }

  async listen(milliseconds: number): Promise<void> {
    await this.visit.reader.during(() => pause(milliseconds));
    this.keepSpeech();
  }

  /** What has been said since this was last asked, masked. */
  news(): string[] {
    const fresh = this.visit.log.all.slice(this.told);
    this.told += fresh.length;
    return spokenLines(this.visit, fresh);
  }

  /** What actions have noted since this was last asked, masked. */
  takeNotes(): string[] {
    return this.notes.splice(0).map((note) => this.visit.secrets.mask(note));
  }

  /** What the reader says of the item under the cursor. It is no part of the visit. */
  async position(): Promise<string | undefined> {
    return spokenLines(this.visit, await this.current()).at(-1);
  }

  /** Whether a key that is typed now would go into a password field. */
  async isAtPassword(): Promise<boolean> {
    const item = subjectsOf(await this.current()).at(-1);
    const isField = item && fitsRole(item, { word: "field" });
    const subjects = isField ? [item] : subjectsOf(await this.visit.reader.describeFocus());
    return subjects.some((subject) => subject.role === "password field" || isShownPassword(subject));
  }

  /** `folder` is where the feature will be kept, if that is known. */
  feature(name?: string, folder?: string): Feature {
    if (!this.entries.length) throw new CouldNotTest("Nothing has been recorded. Open a page first.");
    return writeFeature(this.visit, this.entries, name, folder);
  }

  /** Nothing on a new page: there, asking would put some readers' cursors on the first item. */
  private async current(): Promise<Announcement[]> {
    const { log, reader } = this.visit;
    const last = log.all.findLast(({ cause }) => cause === "cursor" || cause === "focus" || cause === "page load");
    return (last && last.cause !== "page load" && (await reader.move({ to: "current" }))) || [];
  }

  private async partsOf(wanted: Call): Promise<Call[]> {
    const { keys, typed } = wanted.action.reaches(wanted.given);
    if (typed && wanted.action === ACTING.type) return this.piecesOf(typed.text, wanted.given.target as Target);
    if (keys && typesCharacter(keys) && (await this.isAtPassword())) {
      throw new CouldNotTest("A password cannot be entered key by key, because each key is recorded. Type it as text.");
    }
    // It fails for text that no step can hold.
    stepFor(wanted);
    return [wanted];
  }

  /** Text is typed in the pieces that steps can hold, so that each piece is heard as it will be in a run. */
  private async piecesOf(whole: string, target: Target | undefined): Promise<Call[]> {
    const [first = "", ...others] = whole.split(/\r\n?|\n/);
    const isPassword = !target && (await this.isAtPassword());
    if (isPassword) this.visit.secrets.addPassword(first);
    const typing = (line: string): Call[] =>
      (line ? quotablePieces(line) : []).map((text) => call(ACTING.type, { text }));
    const opening = isPassword || target ? [call(ACTING.type, { text: first, target })] : typing(first);
    // A named field is not yet known to be no password field, and a password is never cut up.
    if (target) stepFor(opening[0] as Call);
    return [...opening, ...others.flatMap((line) => [call(ACTING.press, { keys: "Enter" }), ...typing(line)])];
  }

  /** The call with each target written so that it means one item, and the item under the cursor by its name. */
  private async named({ action, given }: Call): Promise<Call> {
    const { visit } = this;
    const named = { ...given };
    for (const [name, { kind }] of Object.entries(action.inputs ?? {})) {
      if (kind !== "target" || action.kind === "check") continue;
      await visit.rest("before action");
      if (given[name]) named[name] = await pinDown(visit, given[name] as Target);
      else if (action === ACTING.activate && knowsParts(visit)) {
        const current = await nameCurrentItem(visit);
        if (current && quoted(current.name) && visit.secrets.mask(current.name) === current.name) named[name] = current;
      }
    }
    return { action, given: named };
  }

  private async record(wanted: Call): Promise<boolean> {
    const { visit } = this;
    const { action } = wanted;
    const entry: Entry = { call: await this.named(wanted), speech: [] };
    const [earlier, heard] = [visit.log.current, visit.log.current.speech.length];
    const context = { folder: process.cwd(), note: (text: string) => void this.notes.push(text) };
    if (!(await perform(visit, wanted, context, true))) return false;
    // A reader does not always say that a field holds a password.
    if (action === SETTING_UP.openHtml || action === ACTING.type) await protectFilledPasswords(visit);
    if (action === SETTING_UP.open || action === SETTING_UP.openHtml) this.isOffTrack = false;
    if (this.isOffTrack) return true;
    this.entries.push(entry);
    const turn = visit.log.current;
    // A run waits only so long for speech, and may be on a slower machine.
    const until = Date.now() + visit.settings.timeout / 2;
    this.latest = action.kind === "check" ? undefined : { entry, turn, from: turn === earlier ? heard : 0, until };
    this.keepSpeech();
    return true;
  }

  private keepSpeech(): void {
    if (!this.latest || Date.now() > this.latest.until) return;
    const { entry, turn, from } = this.latest;
    const speech = turn.speech.slice(from);
    // What the page says by itself during a move would come at another moment in a run.
    const own = speech.some(({ cause }) => cause === "cursor") ? "cursor" : "focus";
    entry.speech = speech.filter(({ cause }) => entry.call.action.kind !== "move" || cause === own);
  }
}

function typesCharacter(keys: string): boolean {
  const { key, modifiers } = parseChord(keys);
  return (key.length === 1 || key === "Space") && modifiers.every((modifier) => modifier === "Shift");
}
