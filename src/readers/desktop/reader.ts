// VoiceOver or NVDA on one visit. The reader gets its own commands through Guidepup. The page gets its keys
// through the browser, so any character can be typed and none can reach another window.
import { focusedElement } from "../../app/web/focus";
import { type Glance, glance } from "../../app/web/injected/real/glance";
import { type Chord, spellChord } from "../../app/web/keys";
import type { Tabs } from "../../app/web/tabs";
import { CouldNotTest } from "../../errors";
import type { Announcement, Subject } from "../../speech/announcement";
import type { PageText } from "../../speech/dialects/page-text";
import { fitsRole } from "../../speech/roles";
import { readPageText } from "../page-text/read";
import type { Listener, Move } from "../reader";
import { hasRole, StepwiseReader } from "../stepwise/reader";
import { type Arrival, Cursor } from "./cursor";
import type { Utterance } from "./ear";
import { enterPage, saysTitle } from "./entering";
import { Interpreter } from "./interpreter";
import type { Remote } from "./remote";

/** Work that is over by then has waited for nothing in the page. */
const BRIEF_MS = 150;
/** A shorter one would be found in the reader's own words. */
const SHORTEST_PASSWORD = 5;

const itemIn = (speech: Announcement[] | undefined): Subject | undefined => speech?.at(-1)?.subjects.at(-1);
const isField = (subject: Subject | undefined): subject is Subject => !!subject && fitsRole(subject, { word: "field" });

export class DesktopReader extends StepwiseReader {
  private readonly cursor: Cursor;
  private seen: Glance | undefined;
  private pageText: PageText | undefined;
  private focus: string | undefined;
  private isFocusNew = false;
  private item: Subject | undefined;
  private readonly passwords: string[] = [];
  private typed: string | undefined;

  constructor(
    tabs: Tabs,
    listener: Listener,
    private readonly remote: Remote,
  ) {
    super(tabs, listener);
    this.cursor = new Cursor(remote.title);
  }

  during<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.listen(work, false);
  }

  async load<Result>(navigate: () => Promise<Result>): Promise<Result> {
    // Until a page has been entered, the reader is talking about the rest of the desktop.
    if (!this.seen || this.seen.isBlank) {
      await this.remote.raise(this.tabs.page, 0);
      await this.remote.ear.untilQuiet();
      this.remote.ear.take();
    }
    return this.listen(navigate, true);
  }

  /** Goes on past what a jump finds that is not of the role, and goes back if nothing is. */
  override async move(move: Move): Promise<Announcement[] | undefined> {
    const role = "role" in move && move.role;
    if (!role) return super.move(move);
    const goBack = await this.bookmark();
    for (let speech = await super.move(move); speech; speech = await super.move(move)) {
      if (hasRole(speech, role)) return speech;
    }
    await goBack();
    return undefined;
  }

  protected async step(move: Move): Promise<Announcement[] | undefined> {
    if (!this.seen || this.seen.isBlank) return undefined;
    const { cursor } = this;
    let speech: Announcement[] | undefined;
    if (move.to === "first" || move.to === "current") {
      const arrival = await this.arrive(move);
      speech = arrival?.speech.length ? cursor.arriveAt(arrival) : undefined;
    } else {
      if (!cursor.isKnown) cursor.startAt(await this.locate());
      speech = await cursor.advance(() => this.arrive(move));
    }
    if (speech) speech = await this.withLabel(speech);
    this.item = itemIn(speech) ?? this.item;
    // Focus may have followed the cursor. That is no news.
    this.focus = await this.focusId();
    this.isFocusNew = false;
    return speech;
  }

  async describeFocus(): Promise<Announcement[]> {
    if (!this.tabs.dialog && !(await this.focusId())) return [];
    const speech = await this.remote.order("describe focus");
    const interpreter = await this.interpreter();
    return this.withoutLive(interpreter, speech).map((utterance) => interpreter.as("focus", utterance));
  }

  async focusCursor(): Promise<void> {
    if (!this.hasLeftFocus || this.tabs.dialog) return;
    const { item } = this;
    await this.unheard(() => this.listen(() => this.remote.order("focus cursor"), true));
    this.cursorFollowedFocus();
    this.isFocusNew = false;
    if (!isField(item)) return;
    // What is typed next must not go into the field that had focus before.
    const focus = (await this.describeFocus()).flatMap(({ subjects }) => subjects).findLast(isField);
    if (focus && [focus.name.includes(item.name), item.name.includes(focus.name)].includes(true)) return;
    if (!item.states.includes("disabled"))
      throw new CouldNotTest(`${this.remote.title} did not move focus to "${item.name}".`);
  }

  override async focusTop(): Promise<void> {
    // Tab may have taken focus out to the browser's own toolbar.
    await this.unheard(() => this.during(() => this.tabs.page.bringToFront()));
    await super.focusTop();
  }

  async press(chord: Chord): Promise<void> {
    if (this.tabs.dialog) return this.answerBox(chord.key);
    await this.focusCursor();
    await this.input(() => this.tabs.page.keyboard.press(spellChord(chord)));
  }

  async type(text: string): Promise<void> {
    if (this.tabs.dialog) return this.answerBox("typing");
    await this.focusCursor();
    const field = text.length >= SHORTEST_PASSWORD ? await focusedElement(this.tabs) : undefined;
    if (await field?.evaluate((element) => element.matches("[type=password]"))) this.passwords.push(text);
    this.typed = text;
    try {
      await this.input(() => this.tabs.page.keyboard.type(text));
    } finally {
      this.typed = undefined;
    }
  }

  async activate(): Promise<void> {
    if (this.tabs.dialog) return this.answerBox(this.hasLeftFocus && this.item?.name === "Cancel" ? "Escape" : "Enter");
    // Activating brings focus along, and what is said of that is no result of the act.
    if (this.item && fitsRole(this.item, { word: "control" })) await this.focusCursor();
    this.remote.ear.keep(await this.remote.order("activate"));
    await this.listen(async () => {}, true);
  }

  close(): Promise<void> {
    return this.tabs.page
      .context()
      .close()
      .catch(() => {});
  }

  /** Playwright holds a browser's own box open, so it is answered through Playwright. */
  private async answerBox(key: string): Promise<void> {
    if (key === "Enter" || key === "Escape") return this.input(() => this.tabs.closeDialog(key === "Enter"));
    throw new CouldNotTest(
      `On ${this.remote.title}, a browser's own dialog box takes only Enter and Escape, not ${key}.`,
    );
  }

  /** The input may close its own tab, which is no fault. */
  private async input(send: () => Promise<unknown>): Promise<void> {
    const { page } = this.tabs;
    await this.listen(() => this.tabs.answer(send().catch((error) => page.isClosed() || Promise.reject(error))), true);
  }

  private async listen<Result>(work: () => Promise<Result>, isInput: boolean): Promise<Result> {
    const { ear } = this.remote;
    let took = 0;
    const result = await ear.overhear(async () => {
      const start = Date.now();
      return work().finally(() => {
        took = Date.now() - start;
      });
    });
    const now = await this.glance();
    const isStill = now?.document === this.seen?.document && now?.changes === this.seen?.changes;
    if (isStill && !isInput && !ear.hasHeard && took < BRIEF_MS) return result;
    await ear.untilQuiet();
    await this.report();
    return result;
  }

  /** Passes on all that was said and not asked for. */
  private async report(): Promise<void> {
    const before = this.seen;
    this.seen = (await this.glance()) ?? before;
    this.pageText = undefined;
    this.cursor.forget();
    const { seen, remote } = this;
    const speech = remote.ear.take();
    if (!seen || seen.isBlank) return;
    const focus = this.tabs.dialog ? "dialog box" : await this.focusId().catch(() => undefined);
    if (focus !== this.focus) this.isFocusNew = focus !== undefined;
    this.focus = focus;

    const isNewPage = seen.document !== before?.document;
    if (isNewPage) {
      const window = await enterPage(remote, this.tabs.page, seen.title, focus !== undefined);
      speech.push(...remote.ear.take());
      if (!speech.some((utterance) => saysTitle(utterance, seen.title))) speech.unshift(window);
      this.cursorFollowedFocus();
    }
    const interpreter = await this.interpreter();
    const occasion = { isNewPage, isFocusNew: this.isFocusNew, typed: this.typed };
    for (const announcement of speech.flatMap((utterance) => interpreter.unasked(utterance, occasion) ?? [])) {
      if (announcement.cause === "focus") {
        this.isFocusNew = false;
        this.item = itemIn([announcement]);
      }
      this.hear(announcement);
    }
  }

  private async arrive(move: Move): Promise<Arrival | undefined> {
    const { speech: said, nameFirst } = await this.remote.move(move);
    const interpreter = await this.interpreter();
    const speech = this.withoutLive(interpreter, said);
    // The page may have the same words.
    if (speech.some(({ text }) => this.remote.refusal.test(text) && !this.pageText?.has(text))) return undefined;
    return {
      speech: speech.map((utterance) => interpreter.as("cursor", utterance, nameFirst)),
      place: await this.locate(),
    };
  }

  /** A reader may say a label as text and then, on the next move, the field with no name. Asked, it says both. */
  private async withLabel(speech: Announcement[]): Promise<Announcement[]> {
    const field = itemIn(speech);
    if (!isField(field) || field.name) return speech;
    const interpreter = await this.interpreter();
    const said = (await this.remote.order("describe item")).map((utterance) =>
      interpreter.as("cursor", utterance, true),
    );
    const named = itemIn(said);
    return named?.role === field.role && named.name ? [...speech.slice(0, -1), ...said] : speech;
  }

  /** A live region may speak in the middle of an answer. Its words alone are the cursor reading it. */
  private withoutLive(interpreter: Interpreter, speech: Utterance[]): Utterance[] {
    const own = speech.filter((utterance) => !interpreter.isLive(utterance));
    if (!own.length) return speech;
    this.remote.ear.keep(speech.filter((utterance) => !own.includes(utterance)));
    return own;
  }

  /** A place on the screen is the same for two items when the page has scrolled from one to the other. */
  private async locate(): Promise<string | undefined> {
    const place = await this.remote.locate();
    return place && `${place} ${(await this.glance())?.scroll}`;
  }

  private async interpreter(): Promise<Interpreter> {
    if (!this.tabs.dialog) this.pageText ??= await this.tabs.answer(readPageText(this.tabs));
    return new Interpreter(this.remote, this.pageText, (await this.glance())?.liveTexts ?? [], this.passwords);
  }

  /** Nothing while the document is being replaced, or a dialog box blocks it. */
  private glance(): Promise<Glance | undefined> {
    return this.tabs.answer(this.tabs.page.evaluate(glance).catch(() => undefined));
  }
}
