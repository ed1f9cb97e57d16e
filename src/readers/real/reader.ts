// A real screen reader on one application. It gives only words, and its cursor goes one command at a time.
import type { Application, FocusedElement } from "../../app/application";
import type { Chord } from "../../app/web/keys";
import type { Announcement } from "../../speech/announcement";
import { fitsRole, type RoleQuery } from "../../speech/roles";
import { Mute } from "../mute";
import type { Listener, Mode, Move, Reader, Stop, TextMove } from "../reader";
import { type Backend, type Host, type Item, passesBrowseMode } from "./backend";
import { Cursor, type Journey } from "./cursor";
import { Interpreter } from "./interpreter";
import { isField, itemIn } from "./subjects";

type Speech = Announcement[] | undefined;

/**
 * The commands that took the cursor to a place, last first. They are made again to return there, because going back
 * does not undo going forward on every reader.
 */
interface Trail {
  redo(): Promise<Speech>;
  before: Trail | undefined;
  /** Where the first command started, unless that was the top. */
  origin?: { focus: FocusedElement | undefined };
}

export class RealReader implements Reader, Host {
  readonly interpreter: Interpreter;
  item: Item | undefined;
  private readonly backend: Backend;
  private readonly cursor: Cursor;
  /** Nothing while the cursor is where focus put it. */
  private trail: Trail | undefined;
  private readonly mute = new Mute();
  private closing: Promise<void> | undefined;

  constructor(
    private readonly app: Application,
    private readonly listener: Listener,
    createBackend: (host: Host) => Backend,
  ) {
    this.interpreter = new Interpreter(app);
    this.backend = createBackend(this);
    this.cursor = new Cursor(app, this.backend, this);
  }

  get tabs(): Reader["tabs"] {
    return this.app.tabs;
  }

  get program(): Reader["program"] {
    return this.app.program;
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = await this.backend.listen(work);
    await this.backend.finishMoving?.();
    return result;
  }

  async load<Result>(navigate: () => Promise<Result>): Promise<Result> {
    await this.cursor.unpark(false);
    this.cursor.follow("new page");
    return this.backend.listen(navigate, "load");
  }

  async move(move: Move): Promise<Speech> {
    const start = this.trail;
    const speech = await this.advance(move);
    if (!speech && this.cursor.hasStrayed) await this.unheard(() => this.retrace(start));
    await this.backend.finishMoving?.();
    return speech;
  }

  async *stops(role?: RoleQuery): AsyncIterable<Stop> {
    const dialog = role?.word === "dialog" ? await this.backend.modalDialog?.() : undefined;
    if (dialog) yield { speech: dialog, land: async () => [...dialog, ...((await this.move({ to: "first" })) ?? [])] };
    for (let speech = await this.advance({ to: "first", role }); speech; ) {
      const [said, place] = [speech, this.trail];
      const land = async (): Promise<Announcement[]> => {
        const again = await this.retrace(place);
        await this.backend.finishMoving?.();
        return again ?? said;
      };
      yield { speech: said, land };
      await this.retrace(place);
      speech = await this.advance({ to: "next", role });
    }
  }

  async readText(move: TextMove): Promise<Speech> {
    if (await this.cursor.isBeforeFirstItem()) await this.advance({ to: "first" });
    const read = async (): Promise<Speech> => {
      const speech = await this.backend.readText(move);
      this.cursor.follow("item");
      return speech.length ? speech : undefined;
    };
    const speech = await this.record(read);
    await this.backend.finishMoving?.();
    return speech;
  }

  async describeFocus(): Promise<Announcement[]> {
    return this.app.hasDialogBox || (await this.focusId()) ? this.backend.describeFocus() : [];
  }

  focusId(): Promise<string | undefined> {
    return this.app.focusId();
  }

  async focusCursor(): Promise<void> {
    await this.backend.focusCursor(this.trail !== undefined);
    if (!this.backend.takesFocusAlong) this.trail = undefined;
  }

  async focusTop(): Promise<void> {
    if (this.app.hasDialogBox) return;
    await this.cursor.park();
    await this.unheard(() => this.during(() => this.app.startTabbingAtTop()));
    this.trail = undefined;
  }

  async press(chord: Chord): Promise<void> {
    await this.focusCursor();
    await this.fromTopIf(isTab(chord), () => this.backend.press(chord));
  }

  async pressThroughReader(chord: Chord): Promise<boolean> {
    const mayMoveCursor = this.backend.hasModes && !passesBrowseMode(chord);
    if (!mayMoveCursor) await this.focusCursor();
    let isKept = false;
    const press = async (): Promise<Speech> => {
      isKept = await this.backend.pressThroughReader(chord);
      if (isKept) this.cursor.follow("item");
      return isKept ? [] : undefined;
    };
    await this.fromTopIf(isTab(chord) || mayMoveCursor, () => (mayMoveCursor ? this.record(press) : press()));
    await this.backend.finishMoving?.();
    return isKept;
  }

  async setMode(mode: Mode): Promise<void> {
    if (mode === "focus") await this.focusCursor();
    await this.backend.setMode(mode);
  }

  async type(text: string): Promise<void> {
    await this.focusCursor();
    await this.backend.type(text);
  }

  async activate(): Promise<void> {
    if (await this.cursor.isBeforeFirstItem()) await this.move({ to: "first" });
    const item = itemIn(this.item && [this.item.speech]);
    // Activating brings focus along, and what is said of that is no result of the act.
    if (this.backend.takesFocusAlong || (item && fitsRole(item, { word: "control" }))) await this.focusCursor();
    await this.backend.activate();
  }

  async bookmark(): Promise<() => Promise<void>> {
    const [focus, id, place] = [await this.app.focusedElement(), await this.focusId(), this.trail];
    return () =>
      this.unheard(async () => {
        if (this.trail === place && (await this.focusId()) === id) return;
        await this.refocus(focus);
        await this.retrace(place);
        await this.backend.finishMoving?.();
      });
  }

  async cursorElement(): ReturnType<Application["elementSpoken"]> {
    const speech = this.item?.speech;
    const isKnown = this.backend.takesFocusAlong || !this.trail;
    const item = itemIn(speech && [speech]);
    if (!speech || !isKnown) return undefined;
    // A field has no text for the caret to be in: what is there is its label or its description.
    return this.app.elementSpoken(isField(item) ? "" : speech.text, item?.name ?? "");
  }

  close(): Promise<void> {
    this.closing ??= this.app.close().finally(() => this.backend.close?.());
    return this.closing;
  }

  async hear(announcement: Announcement): Promise<void> {
    const { cause } = announcement;
    if (cause === "focus" || cause === "page load") {
      this.cursor.follow(cause === "focus" ? "item" : "new page");
      this.trail = undefined;
    }
    if (!this.mute.isOn) this.listener(announcement);
    if (cause === "focus" || cause === "cursor") await this.remember(announcement);
  }

  unheard<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.mute.during(work);
  }

  /** A move that may be one of many on the way somewhere. */
  private async advance(move: Journey): Promise<Speech> {
    const step = async (): Promise<Speech> => {
      const speech = await this.cursor.step(move);
      if (speech) await this.remember(speech.at(-1));
      return speech;
    };
    const isStill = move.to === "current" && !(await this.cursor.isBeforeFirstItem());
    return isStill ? this.cursor.step(move) : this.record(step, move.to === "first");
  }

  /** Adds a command to the trail, if it took the cursor anywhere. */
  private async record(redo: () => Promise<Speech>, isFromTop = false): Promise<Speech> {
    const before = isFromTop ? undefined : this.trail;
    const origin = isFromTop || before ? undefined : { focus: await this.app.focusedElement() };
    const speech = await redo();
    if (speech || this.cursor.hasStrayed) this.trail = { redo, before, origin };
    return speech;
  }

  private async retrace(place: Trail | undefined): Promise<Speech> {
    if (place === this.trail) return undefined;
    const links: Trail[] = [];
    for (let link = place; link && link !== this.trail; link = link.before) links.push(link);
    const origin = (links.at(-1) ?? this.trail)?.origin;
    if (origin && this.trail) await this.unheard(() => this.refocus(origin.focus));
    let speech: Speech;
    for (const { redo } of links.reverse()) speech = await redo();
    this.trail = place;
    return speech;
  }

  /** A reader's cursor follows only a change of focus, so an element that has focus loses it first. */
  private async refocus(element: FocusedElement | undefined): Promise<void> {
    if (!element) return this.focusTop();
    await this.during(() => element.blur());
    await this.during(() => element.focus());
    this.trail = undefined;
  }

  /** A reader passes over the item that it is on, and is silent when focus comes to it (NVDA's event_gainFocus). */
  private async fromTopIf(mayMove: boolean, press: () => Promise<unknown>): Promise<void> {
    const { cursor } = this;
    if (mayMove && !cursor.isParked && (await cursor.isBeforeFirstItem())) await this.focusTop();
    await press();
    if (cursor.isParked) await cursor.unpark(!!this.trail || !!(await this.focusId()));
  }

  private async remember(speech: Announcement | undefined): Promise<void> {
    this.item = speech && { speech, focusId: await this.focusId() };
  }
}

function isTab({ key, modifiers }: Chord): boolean {
  return key === "Tab" && !modifiers.length;
}
