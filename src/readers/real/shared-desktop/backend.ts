// What is the same for NVDA and VoiceOver on a page and on a native program. Neither says when it has finished, or why it spoke.
import type { Application } from "../../../app/application";
import { CouldNotTest } from "../../../errors";
import type { Announcement, Cause } from "../../../speech/announcement";
import { interpret } from "../../../speech/dialects/interpret";
import type { Host } from "../backend";
import { guessCause, isLive, type Signs } from "../causes";
import { isField, itemIn } from "../subjects";
import type { Remote } from "./remote";
import type { Utterance } from "./speech-capture";
import { isEcho, messageOf, settleCause } from "./unasked";

export interface Input {
  typed?: string;
  isReading?: boolean;
}

export abstract class SharedDesktopBackend<App extends Application> {
  readonly title: string;
  protected focus: string | undefined;
  /** Focus has moved, and nothing has been said of it yet. */
  protected hasFocusMoved = false;
  /** What the action under way is. */
  protected input: Input = {};

  constructor(
    protected readonly remote: Remote,
    protected readonly app: App,
    protected readonly host: Host,
  ) {
    this.title = remote.title;
  }

  abstract listen<Result>(work: () => Promise<Result>, kind?: "input" | "load"): Promise<Result>;

  async describeItem(): Promise<Announcement[]> {
    return this.understand(await this.remote.order("describe item"), "cursor", true);
  }

  async describeFocus(): Promise<Announcement[]> {
    return this.understand(await this.withoutLive(await this.remote.order("describe focus")), "focus");
  }

  async focusCursor(hasMoved: boolean): Promise<void> {
    const { app, host, remote } = this;
    if (!hasMoved || app.hasDialogBox) return;
    const item = host.item?.speech.subjects.at(-1);
    await host.unheard(() => this.listen(() => remote.order("focus cursor"), "input"));
    this.hasFocusMoved = false;
    if (!item || !isField(item) || item.states.includes("disabled")) return;
    // What is typed next must not go into the field that had focus before.
    const focus = (await app.focusId()) && itemIn(await this.describeFocus());
    if (focus && isField(focus) && (focus.name.includes(item.name) || item.name.includes(focus.name))) return;
    throw new CouldNotTest(`${this.title} did not move focus to "${item.name}".`);
  }

  protected noteFocus(focus: string | undefined): void {
    if (focus !== this.focus) this.hasFocusMoved = focus !== undefined;
    this.focus = focus;
  }

  /** Gives the host speech that was not asked for. */
  protected async pass(said: Utterance[], seen: Omit<Signs, "hasFocusMoved">): Promise<void> {
    const signs = { ...seen, hasFocusMoved: this.hasFocusMoved };
    for (const utterance of said) {
      const announcement = await this.understandUnasked(utterance, signs);
      if (announcement?.cause === "focus") this.hasFocusMoved = false;
      if (announcement) await this.host.hear(announcement);
    }
  }

  /** Nothing for what is not about the page. */
  private async understandUnasked(utterance: Utterance, signs: Signs): Promise<Announcement | undefined> {
    const { typed, isReading } = this.input;
    if (this.remote.chatter.test(utterance.text) || isEcho(utterance, typed)) return undefined;
    const guess = guessCause(messageOf(this.remote, utterance), signs);
    const as = async (cause: Cause): Promise<Announcement | undefined> =>
      (await this.understand([utterance], cause))[0];
    if (isReading || guess === "live region") return as(isReading ? "cursor" : guess);
    const item = await as(guess === "page load" ? "change" : guess);
    const cause = item && settleCause(item, signs, typed !== undefined);
    return cause && (cause === item.cause ? item : as(cause));
  }

  protected understand(said: Utterance[], cause: Cause, nameFirst?: boolean): Promise<Announcement[]> {
    return this.host.interpreter.understand((page) =>
      said.map(({ text, parts }) => interpret(this.remote.dialect, text, cause, { parts, page, nameFirst })),
    );
  }

  /** A live region may speak in the middle of an answer. Its words alone are the cursor reading it. */
  protected async withoutLive(said: Utterance[]): Promise<Utterance[]> {
    if (said.length < 2) return said;
    const liveTexts = await this.app.liveTexts();
    const own = said.filter((utterance) => !isLive(messageOf(this.remote, utterance), liveTexts));
    if (!own.length) return said;
    this.remote.capture.keep(said.filter((utterance) => !own.includes(utterance)));
    return own;
  }
}
