// NVDA or VoiceOver on a web page.
import type { PageState, WebApplication } from "../../../app/application";
import type { Chord } from "../../../app/web/keys";
import { CouldNotTest } from "../../../errors";
import type { Announcement } from "../../../speech/announcement";
import type { RoleQuery } from "../../../speech/roles";
import type { Mode, Move, TextMove } from "../../reader";
import { type Backend, passesBrowseMode, type Reply } from "../backend";
import { isLive } from "../causes";
import { asText, itemIn } from "../subjects";
import { type Input, SharedDesktopBackend } from "./backend";
import { enterPage, saysTitle } from "./entering";
import type { Utterance } from "./speech-capture";
import { messageOf } from "./unasked";

/** Work that is over by then has waited for nothing in the page. */
const BRIEF_MS = 150;

export class SharedDesktopOnPage extends SharedDesktopBackend<WebApplication> implements Backend {
  readonly hasModes = !!this.remote.setMode;
  readonly alwaysNamesFields = true;
  private seen: PageState | undefined;
  private liveTexts: string[] = [];

  async listen<Result>(work: () => Promise<Result>, kind?: "input" | "load"): Promise<Result> {
    const { capture } = this.remote;
    // Until a page has been entered, the reader is talking about the rest of the desktop.
    if (kind === "load" && !this.isOnPage) {
      await this.remote.raise(this.app, 0);
      await capture.untilQuiet();
      capture.take();
    }
    let took = 0;
    const result = await capture.overhear(async () => {
      const start = Date.now();
      return work().finally(() => {
        took = Date.now() - start;
      });
    });
    const now = await this.app.state();
    const isStill = now?.document === this.seen?.document && now?.changes === this.seen?.changes;
    if (isStill && !kind && !capture.hasHeard && took < BRIEF_MS) return result;
    await capture.untilQuiet();
    if (now?.document === this.seen?.document) await this.awaitLateSpeech();
    await this.report();
    return result;
  }

  async hasJump(role: RoleQuery): Promise<boolean> {
    return this.remote.hasJump(role);
  }

  async move(move: Move): Promise<Reply | undefined> {
    if (!this.isOnPage) return undefined;
    const { speech: said, nameFirst } = await this.remote.move(move);
    const speech = await this.understand(await this.withoutLive(said), "cursor", nameFirst);
    // Focus may have followed the cursor, and was spoken of with it.
    this.focus = await this.app.focusId();
    this.hasFocusMoved = false;
    const refusal = speech.find(({ text }) => this.remote.refusal.test(text));
    // The page may have the same words.
    if (refusal && !(await this.host.interpreter.text()).has(refusal.text)) return undefined;
    return { speech, place: await this.locate() };
  }

  /** A place on the screen is the same for two items when the page has scrolled from one to the other. */
  async locate(): Promise<string | undefined> {
    const place = this.isOnPage ? await this.remote.locate() : undefined;
    return place && `${place} ${(await this.app.state())?.scroll}`;
  }

  async press(chord: Chord): Promise<void> {
    if (this.app.hasDialogBox) return this.answerBox(chord.key);
    await this.listen(() => this.app.press(chord), "input");
  }

  async pressThroughReader(chord: Chord): Promise<boolean> {
    const { app, remote } = this;
    const isBrowsing = remote.mode === "browse" && !app.hasDialogBox;
    const send = app.hasDialogBox ? undefined : remote.senderOf(chord);
    // Where a sign is depends on the keyboard's layout. NVDA's browse mode keeps them all (trapNonCommandGestures).
    if (!send && isBrowsing && chord.modifiers.every((each) => each === "Shift")) return true;
    if (!send) return this.press(chord).then(() => false);
    const input: Input = {};
    return this.doing(input, async () => {
      const arrival = await app.expectKey(chord);
      await send();
      const isKept = !(await arrival()) && isBrowsing;
      input.isReading = isKept && !passesBrowseMode(chord);
      return isKept;
    });
  }

  /** Through the browser, so that any character can be typed and none can reach another window. */
  async type(text: string): Promise<void> {
    if (this.app.hasDialogBox) return this.answerBox("typing");
    await this.doing({ typed: text }, () => this.app.type(text));
  }

  async activate(): Promise<void> {
    const { item } = this.host;
    const isOnCancel = item?.speech.cause === "cursor" && itemIn([item.speech])?.name === "Cancel";
    if (this.app.hasDialogBox) return this.answerBox(isOnCancel ? "Escape" : "Enter");
    this.remote.capture.keep(await this.remote.order("activate"));
    await this.listen(async () => {}, "input");
  }

  async setMode(mode: Mode): Promise<void> {
    await this.remote.setMode?.(mode);
  }

  async readText(move: TextMove): Promise<Announcement[]> {
    const said = await this.withoutLive(await this.remote.readText(move));
    return move.unit === "line" ? this.understand(said, "cursor") : asText(said.map(({ text }) => text));
  }

  private get isOnPage(): boolean {
    return !!this.seen && !this.seen.isBlank;
  }

  /** Playwright holds a browser's own box open, so it is answered through Playwright. */
  private async answerBox(key: string): Promise<void> {
    if (key === "Enter" || key === "Escape")
      return this.listen(() => this.app.answerDialogBox(key === "Enter"), "input");
    throw new CouldNotTest(`On ${this.title}, a browser's own dialog box takes only Enter and Escape, not ${key}.`);
  }

  /** A busy reader may be slow to speak, which must not pass for silence. The page shows what may be coming. */
  private async awaitLateSpeech(): Promise<void> {
    const { app, remote } = this;
    const fresh = (await app.liveTexts()).filter((text) => text.trim() && !this.liveTexts.includes(text));
    const focus = await app.focusId();
    const isMessage = (utterance: Utterance): boolean => isLive(messageOf(remote, utterance), fresh);
    if (fresh.length) await remote.capture.untilHeard(isMessage);
    if (focus && focus !== this.focus) await remote.capture.untilHeard((utterance) => !isMessage(utterance));
  }

  /** Gives the host all that was said and not asked for. */
  private async report(): Promise<void> {
    const { app, remote, seen: before } = this;
    const seen = (await app.state()) ?? before;
    this.seen = seen;
    this.host.interpreter.forgetText();
    const said = remote.capture.take();
    if (!seen || seen.isBlank) return;
    const focus = app.hasDialogBox ? "dialog box" : await app.focusId();
    this.noteFocus(focus);
    this.liveTexts = await app.liveTexts();

    const isNewPage = seen.document !== before?.document;
    if (isNewPage) {
      const window = await enterPage(remote, app, seen.title, focus !== undefined);
      said.push(...remote.capture.take());
      if (!said.some((utterance) => saysTitle(utterance, seen.title))) said.unshift(window);
    }
    await this.pass(said, { isNewPage, liveTexts: this.liveTexts });
  }

  private async doing<Result>(input: Input, work: () => Promise<Result>): Promise<Result> {
    this.input = input;
    try {
      return await this.listen(work, "input");
    } finally {
      this.input = {};
    }
  }
}
