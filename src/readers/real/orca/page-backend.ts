// Orca on a web page, operated with the keys that its users press.
import type { FocusedElement, WebApplication } from "../../../app/application";
import type { Chord } from "../../../app/web/keys";
import { CouldNotTest } from "../../../errors";
import type { Announcement } from "../../../speech/announcement";
import { fitsRole, type RoleQuery } from "../../../speech/roles";
import type { Mode, Move, TextMove } from "../../reader";
import { type Backend, type Host, passesBrowseMode, type Reply } from "../backend";
import { asText, hasRole, isField, itemIn } from "../subjects";
import type { Spoken } from "./accelerator";
import { Fences } from "./fences";
import { activationKey, COMMANDS, JUMPS, keysFor, spellForX, TEXT_COMMANDS } from "./keys";
import { NOWHERE } from "./messages";
import type { Orca } from "./orca";
import { asWhereAmI, inUsualOrder, landmarkName, withLandmark } from "./phrases";
import { SpeechCapture } from "./speech-capture";
import { speechForFocus } from "./where-am-i";

const TOOLBAR_TRIES = 4;
const MOST_PIECES = 50;

const squeeze = (text: string): string => text.replace(/\s+/g, "");

export class OrcaOnPage implements Backend {
  readonly title = "Orca";
  readonly hasModes = true;
  readonly takesFocusAlong = true;
  private readonly capture: SpeechCapture;
  private readonly fences: Fences;
  /** Orca takes a move of focus that follows one of its own for an echo (web/script.py, _lastCommandWasCaretNav). */
  private hasJustMoved = false;
  /** What Orca said of the dialog that focus last entered, and where focus went. */
  private dialog: { speech: Announcement; focus: FocusedElement | undefined } | undefined;

  constructor(
    private readonly orca: Orca,
    private readonly app: WebApplication,
    private readonly host: Host,
    readonly close: () => Promise<void>,
  ) {
    this.capture = new SpeechCapture(orca, app, host);
    this.fences = new Fences(orca, app);
  }

  async listen<Result>(work: () => Promise<Result>, kind?: "input" | "load"): Promise<Result> {
    if (kind === "load") await this.setMode("browse");
    const result = await work();
    // Orca says nothing of a page until it has loaded.
    if (kind === "load") await this.app.untilLoaded();
    await this.settle();
    const speech = await this.capture.report();
    const dialog = speech.findLast((each) => each.cause === "focus" && hasRole([each], { word: "dialog" }));
    if (dialog) this.dialog = { speech: { ...dialog, cause: "cursor" }, focus: await this.app.focusedElement() };
    return result;
  }

  async hasJump({ word, level }: RoleQuery): Promise<boolean> {
    const jump = JUMPS[word];
    if (level) return level <= 6;
    return !!jump && !(jump.misses && (await this.app.rendersAny(jump.misses)));
  }

  async move(move: Move): Promise<Reply | undefined> {
    if (move.to === "current") {
      // Where Am I leaves out the name and role of an item that focus has confirmed, and so all of an empty field.
      const answer = (await this.whereAmI()) ?? (await this.spokenObject("item"));
      return answer && { speech: [answer] };
    }
    const before = this.host.item;
    for (let pieces = 0; ; pieces++) {
      const reply = await this.go(move);
      if (!reply || pieces === MOST_PIECES || !(await this.isPieceOfLink(reply.speech))) return reply;
      // With layout mode off, each block in a link is an item. The link is spoken whole, once.
      const isStep = !("role" in move && move.role) && (move.to === "next" || move.to === "previous");
      const wasOnIt = before && itemIn([before.speech])?.role === "link";
      if (isStep && wasOnIt && before.focusId === (await this.app.focusId())) continue;
      const whole = await this.spokenObject("focus");
      const around = reply.speech.filter(({ subjects }) =>
        subjects.some(({ role }) => role !== "text" && role !== "link"),
      );
      return whole ? { ...reply, speech: [...around, whole] } : reply;
    }
  }

  private async settle(): Promise<void> {
    const { orca, fences } = this;
    if (!(await fences.pass())) return orca.untilStill();
    if (await orca.isUndisturbed()) return;
    // Events of one batch come in any order, so only a second fence is sure to follow them all.
    await ((await fences.pass()) ? orca.untilIdle() : orca.untilStill());
  }

  private async isPieceOfLink(speech: Announcement[]): Promise<boolean> {
    const [item, ...others] = speech.at(-1)?.subjects.filter(({ role }) => role !== "text") ?? [];
    if (item?.role !== "link" || !item.name || others.length) return false;
    const { isLink, names = [] } = (await (await this.app.focusedElement())?.facts()) ?? {};
    return !!isLink && !names.includes(item.name) && names.some((name) => squeeze(name).includes(squeeze(item.name)));
  }

  private async go(move: Move): Promise<Reply | undefined> {
    const { parts, place } = await this.navigate(keysFor(move));
    const role = "role" in move ? move.role : undefined;
    if ((role || move.to === "cell") && (!parts.length || (parts.length === 1 && NOWHERE.test(parts[0] ?? "")))) {
      return undefined;
    }
    const name = role?.word === "landmark" ? landmarkName(parts) : "";
    const line = await this.capture.understand({ parts: parts.slice(name ? 1 : 0), cause: "cursor" });
    const speech = role?.word === "landmark" ? withLandmark(name, line, await this.app.landmarkAtCaret()) : line;
    return { speech, place, isPlaceUnique: true };
  }

  async describeItem(): Promise<Announcement[] | undefined> {
    const answer = await this.whereAmI();
    if (answer?.subjects.at(-1)?.name) return [answer];
    // Where Am I goes by focus, which a disabled field cannot take. Orca names a field when coming back to it.
    const go = async (move: Move): Promise<Announcement[] | undefined> => {
      const speech = (await this.move(move))?.speech;
      return speech?.length ? speech : undefined;
    };
    if (await go({ to: "next" })) return go({ to: "previous" });
    if (!(await go({ to: "previous" }))) return undefined;
    return (await go({ to: "next", role: { word: "field" } })) ?? go({ to: "next" });
  }

  /**
   * Any other key tells Orca 43 that the next move of focus is the page's own. This one the page does not see. On
   * Orca 48 it would take the caret back to the start of the item.
   */
  async finishMoving(): Promise<void> {
    if (this.hasJustMoved && !(await this.orca.endMove())) await this.command(COMMANDS.whereAmI);
    this.hasJustMoved = false;
  }

  async describeFocus(): Promise<Announcement[]> {
    const focus = await this.app.focusedElement();
    const answer = await this.keepingSelection(focus, () => this.whereAmI());
    const [focusId, facts] = await Promise.all([this.app.focusId(), focus?.facts()]);
    let speech = speechForFocus({ answer, item: this.host.item, focusId, facts });
    const isBare = !speech?.subjects.some(({ role, name }) => role !== "text" && name);
    if (isBare && facts?.names.length) speech = (await this.spokenObject("focus")) ?? speech;
    return speech ? [{ ...speech, cause: "focus" }] : [];
  }

  /** Orca takes focus with its cursor. What the page said to that was part of the journey. */
  async focusCursor(): Promise<void> {
    if (this.capture.hasBacklog) await this.host.unheard(() => this.listen(async () => {}));
  }

  async press(chord: Chord): Promise<void> {
    if (!passesBrowseMode(chord)) await this.setMode("focus");
    await this.pressThroughReader(chord);
  }

  async pressThroughReader(chord: Chord): Promise<boolean> {
    const isTab = chord.key === "Tab" && chord.modifiers.every((each) => each === "Shift");
    if (!isTab || !(await this.isInToolbar())) return this.sendKey(chord);
    // Orca adopts an element in silence when the browser skips the document's own focus event, as it now and then does.
    const back: Chord = { key: "Tab", modifiers: chord.modifiers.length ? [] : ["Shift"] };
    for (let tries = 1; ; tries++) {
      const { item } = this.host;
      await this.sendKey(chord);
      if (tries === TOOLBAR_TRIES || this.host.item !== item || !(await this.app.focusId())) return false;
      await this.host.unheard(() => this.sendKey(back));
    }
  }

  /** Not through X: this way any character can be typed, and a password passes through no other program. */
  async type(text: string): Promise<void> {
    // A person types in focus mode. A key must also come first: Orca reads out text that appears just after Tab or
    // Enter, taking it for the page's own (script_utilities.py, isAutoTextEvent).
    const prepare = (): Promise<unknown> =>
      this.orca.mode !== "focus" && isField(itemIn(this.host.item && [this.host.item.speech]))
        ? this.setMode("focus")
        : this.command(COMMANDS.whereAmI);
    await this.keepingSelection(await this.app.focusedElement(), prepare);
    await this.listen(() => this.app.type(text));
  }

  async activate(): Promise<void> {
    const { app } = this;
    const { speech, focusId } = this.host.item ?? {};
    const item = speech?.subjects.findLast(({ role }) => role !== "text");
    const hasFocus = app.hasDialogBox || (!!focusId && focusId === (await app.focusId()));
    const takesKey = hasFocus && (app.hasDialogBox || (!!item && fitsRole(item, { word: "control" })));
    // What is no control, or takes no focus, is clicked, as Orca's users do with its mouse command.
    if (!takesKey && (await this.listen(() => app.clickAtCaret(speech?.text ?? "")))) return;
    if (hasFocus) {
      const key = activationKey(item);
      return void (await (key ? this.sendKey({ modifiers: [], key }) : this.setMode("focus")));
    }
    throw new CouldNotTest(
      `Orca cannot activate "${speech?.text ?? ""}": it takes no focus, and has no text to click.`,
    );
  }

  async setMode(mode: Mode): Promise<void> {
    if (this.app.hasDialogBox) return;
    // The key only switches. Outside a page there are no modes.
    for (let presses = 0; presses < 2 && this.orca.mode !== mode; presses++) await this.command(COMMANDS.switchMode);
  }

  async readText({ direction, unit }: TextMove): Promise<Announcement[]> {
    const { parts } = await this.navigate(TEXT_COMMANDS[unit][direction]);
    return unit === "line" ? this.capture.understand({ parts, cause: "cursor" }) : asText(parts);
  }

  async modalDialog(): Promise<Announcement[] | undefined> {
    if (this.dialog && (await this.dialog.focus?.isInModalDialog())) return [this.dialog.speech];
    // Orca does not name a dialog whose caret came before its focus, but it can be asked.
    const isInside = await (await this.app.focusedElement())?.isInModalDialog();
    const speech = isInside ? await this.spokenObject("dialog") : undefined;
    if (!speech || hasRole([speech], { word: "dialog" })) return speech && [speech];
    // Asked for the dialog itself, Orca 43 says its name and its description, and no role.
    const text = speech.text.replace(/\.$/, "");
    const [name, description] = (await this.host.interpreter.text()).split(text) ?? [text];
    return [{ ...speech, cause: "cursor", subjects: [{ role: "dialog", name, states: [], description }] }];
  }

  private async whereAmI(): Promise<Announcement | undefined> {
    const { parts } = await this.command(COMMANDS.whereAmI);
    return asWhereAmI(parts, await this.capture.understand({ parts: inUsualOrder(parts), cause: "cursor" }));
  }

  private async spokenObject(what: Spoken): Promise<Announcement | undefined> {
    await this.orca.speak(what);
    const parts = await this.capture.takeReply();
    return asWhereAmI(parts, await this.capture.understand({ parts, cause: what === "dialog" ? "focus" : "cursor" }));
  }

  /** Orca drops a field's selection as it answers, and typing would then not replace the text. */
  private async keepingSelection<Result>(
    focus: FocusedElement | undefined,
    ask: () => Promise<Result>,
  ): Promise<Result> {
    const restore = await focus?.keepSelection();
    const result = await ask();
    await restore?.();
    return result;
  }

  private async isInToolbar(): Promise<boolean> {
    const { item } = this.host;
    return item?.speech.cause === "focus" && !item.focusId && !this.app.hasDialogBox && !(await this.app.focusId());
  }

  private async navigate(keys: string): Promise<{ parts: string[]; place?: string }> {
    await this.setMode("browse");
    const reply = await this.command(keys);
    this.hasJustMoved = true;
    return reply;
  }

  /** Presses one of Orca's own keys. */
  private async command(keys: string): Promise<{ parts: string[]; place?: string }> {
    const { orca, app } = this;
    app.assertUsable();
    this.hasJustMoved = false;
    await orca.press(keys);
    // Orca's moves echo back from the page. An echo that came after the next key would pull the cursor back.
    const isFenced = orca.isAccelerated && (app.hasDialogBox || (await this.fences.pass()));
    const place = await (isFenced ? orca.placeWhenIdle() : orca.untilStill());
    return { parts: await this.capture.takeReply(), place };
  }

  /** A Tab in the browser's own controls never reaches the page, so a move of focus also shows that it is over. */
  private async awaitTab(arrival: Promise<boolean>): Promise<boolean> {
    let isOver = false;
    const end = (): boolean => (isOver = true);
    arrival.then(end, end);
    while (!isOver) if (await this.orca.hasFocusMoved()) return true;
    return arrival;
  }

  /** Tells whether Orca kept the key. */
  private async sendKey(chord: Chord): Promise<boolean> {
    const mayBeKept = this.orca.mode === "browse" && !passesBrowseMode(chord);
    const isKept = await this.listen(async () => {
      const arrival = await this.app.expectKey(chord);
      const wasKept = await this.orca.press(spellForX(chord));
      if (wasKept) return true;
      const isTab = chord.key === "Tab" && this.orca.isAccelerated;
      return !(await (isTab ? this.awaitTab(arrival()) : arrival())) && (wasKept ?? mayBeKept);
    });
    this.hasJustMoved = isKept;
    return isKept;
  }
}
