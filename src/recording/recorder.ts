// Drives a visit one action at a time, and keeps what is needed to do it again.
import { setTimeout as pause } from "node:timers/promises";
import { parseChord } from "../app/web/keys";
import { CouldNotTest } from "../errors";
import type { Announcement } from "../speech/announcement";
import type { Turn } from "../speech/log";
import { fitsRole } from "../speech/roles";
import { isShownPassword } from "../speech/secrets";
import { subjectsOf } from "../visit/finding";
import { maskedError, spokenLines } from "../visit/output";
import { protectFilledPasswords } from "../visit/secret-fields";
import type { Visit } from "../visit/visit";
import { type Action, perform, stepFor } from "./actions";
import { type Entry, type Feature, writeFeature } from "./feature";
import { quotablePieces } from "./gherkin";

/** How many items "read on" reads. */
export const ITEMS_AT_A_TIME = 20;

export class Recorder {
  private readonly entries: Entry[] = [];
  private latest: { entry: Entry; turn: Turn; until: number } | undefined;
  private told = 0;
  /** An action failed after it had left the page, so no step leads to where the visit now is. */
  private isOffTrack = false;

  constructor(readonly visit: Visit) {}

  /** How many actions have been recorded. */
  get length(): number {
    return this.entries.length;
  }

  /** Gives false for a move that had nowhere to go. That, like an action that fails, is not recorded. */
  async do(action: Action): Promise<boolean> {
    const { tabs } = this.visit.reader;
    const before = tabs.page.url();
    try {
      for (const part of await this.partsOf(action)) if (!(await this.record(part))) return false;
      return true;
    } catch (error) {
      if (tabs.page.url() !== before) this.isOffTrack = true;
      throw maskedError(error, this.visit.secrets);
    }
  }

  /** Waits for what the last action may still cause. Silence is waited out in full. */
  async settle(): Promise<void> {
    await this.visit.rest(this.visit.announcement.length ? "after load" : "before verdict");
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

  feature(name?: string): Feature {
    if (!this.entries.length) throw new CouldNotTest("Nothing has been recorded. Open a page first.");
    return writeFeature(this.visit, this.entries, name);
  }

  /** Nothing on a new page: there, asking would put some readers' cursors on the first item. */
  private async current(): Promise<Announcement[]> {
    const { log, reader } = this.visit;
    const last = log.all.findLast(({ cause }) => cause === "cursor" || cause === "focus" || cause === "page load");
    return (last && last.cause !== "page load" && (await reader.move({ to: "current" }))) || [];
  }

  /** Text is typed in the pieces that steps can hold, so that each piece is heard as it will be in a run. */
  private async partsOf(action: Action): Promise<Action[]> {
    if (action.do === "type") {
      const isPassword = await this.isAtPassword();
      return action.text.split(/\r\n?|\n/).flatMap((line, index): Action[] => {
        const pieces = line ? (isPassword && !index ? [line] : quotablePieces(line)) : [];
        if (isPassword && !index) this.visit.secrets.addPassword(line);
        const typing = pieces.map((text): Action => ({ do: "type", text }));
        return index ? [{ do: "press", text: "Enter" }, ...typing] : typing;
      });
    }
    if (action.do === "press" && typesCharacter(action.text) && (await this.isAtPassword())) {
      throw new CouldNotTest("A password cannot be entered key by key, because each key is recorded. Type it as text.");
    }
    if (stepFor(action)) return [action];
    throw new CouldNotTest("No step could hold this text. Leave out its line breaks and backslashes.");
  }

  private async record(action: Action): Promise<boolean> {
    const { visit } = this;
    if (!(await perform(visit, action))) return false;
    // A reader does not always say that a field holds a password.
    if (action.do === "openHtml" || action.do === "type") await protectFilledPasswords(visit);
    if (action.do === "open" || action.do === "openHtml") this.isOffTrack = false;
    if (this.isOffTrack) return true;
    const entry: Entry = { action, speech: [] };
    this.entries.push(entry);
    // A run waits only so long for speech, and may be on a slower machine.
    this.latest = { entry, turn: visit.log.current, until: Date.now() + visit.settings.timeout / 2 };
    this.keepSpeech();
    return true;
  }

  private keepSpeech(): void {
    if (!this.latest || Date.now() > this.latest.until) return;
    const { entry, turn } = this.latest;
    // What the page says by itself while the cursor moves would come at another moment in a run.
    const isMove = entry.action.do === "move" || entry.action.do === "find";
    entry.speech = turn.speech.filter(({ cause }) => !isMove || cause === "cursor");
  }
}

function typesCharacter(keys: string): boolean {
  const { key, modifiers } = parseChord(keys);
  return (key.length === 1 || key === "Space") && modifiers.every((modifier) => modifier === "Shift");
}
