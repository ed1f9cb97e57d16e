// What a real screen reader reads: a web page or a native program. Nothing that is learnt here is reported as speech.
// It only tells how to take the reader's own words.
import type { ElementHandle } from "playwright";
import type { Role } from "../speech/roles";
import type { Program } from "./native/program";
import type { FocusFacts } from "./web/injected/real/focused-element";
import type { PageState } from "./web/injected/real/page-state";
import type { Chord } from "./web/keys";
import type { Tabs } from "./web/tabs";

export type { FocusFacts, PageState };

/** An element that had keyboard focus. Once it has gone, these do nothing. */
export interface FocusedElement {
  facts(): Promise<FocusFacts | undefined>;
  isInModalDialog(): Promise<boolean>;
  blur(): Promise<void>;
  focus(): Promise<void>;
  /** Gives the function that selects a field's text again, if all of it is selected now. */
  keepSelection(): Promise<() => Promise<void>>;
}

export interface Application {
  /** For the steps that need a web page. Those of a native program fail, and say so. */
  readonly tabs: Tabs;
  readonly program?: Program;
  /** A browser's own alert, confirm or prompt box is open. */
  readonly hasDialogBox: boolean;
  /** It was opened at its top, not at a fragment. */
  readonly opensAtTop: boolean;
  /** Fails if it has crashed, closed or stopped responding. */
  assertUsable(): void;
  bringToFront(): Promise<void>;
  /** Tells one focused element from another. Nothing when none has focus. */
  focusId(): Promise<string | undefined>;
  focusedElement(): Promise<FocusedElement | undefined>;
  /** The element with focus if it has this name, else the one at the caret if its text is part of `spoken`. */
  elementSpoken(spoken: string, name: string): Promise<ElementHandle<Element> | undefined>;
  /** Every text and label. */
  texts(): Promise<string[]>;
  liveTexts(): Promise<string[]>;
  /** Puts an invisible line before the first item. Tells whether it could. */
  addTopMarker(words: string): Promise<boolean>;
  removeTopMarker(): Promise<void>;
  /** Makes the next Tab go to the first tab stop. */
  startTabbingAtTop(): Promise<void>;
  /** Types into what has focus, whatever mode the reader is in. */
  type(text: string): Promise<void>;
  close(): Promise<void>;
}

/** One document of a page, which has its own stream of accessibility events. */
export interface EventSource {
  /** The same for as long as the frame lasts. */
  frame: object;
  /** Sends a mark behind all the events so far. Tells whether it could. */
  sendFence(mark: string): Promise<boolean>;
  /** Removes what is left of the mark, once it has arrived. */
  clearFence(): Promise<void>;
}

export interface WebApplication extends Application {
  readonly engine: string;
  readonly url: string;
  /** Nothing while the document is being replaced, or a dialog box blocks it. */
  state(): Promise<PageState | undefined>;
  untilLoaded(): Promise<void>;
  /** Sends a key through the browser, so that no reader sees it. */
  press(chord: Chord): Promise<void>;
  /** Call it before a key is sent some other way. The function that it gives tells whether the page got the key. */
  expectKey(chord: Chord): Promise<() => Promise<boolean>>;
  answerDialogBox(accept: boolean): Promise<void>;
  rendersAny(selector: string): Promise<boolean>;
  landmarkAtCaret(): Promise<Role | undefined>;
  /** Clicks the text at the caret, if it is part of `spoken`. Tells whether it was. */
  clickAtCaret(spoken: string): Promise<boolean>;
  /** The page's own comes first. A blank page has none. */
  eventSources(): EventSource[];
  /** Nothing where the browser does not tell. */
  processId(): Promise<number | undefined>;
}
