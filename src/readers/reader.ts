// What every screen reader driver provides. Speech that the page causes is pushed to a listener as it
// is captured. Speech that a cursor move causes is returned, so that a search can travel without a trace.
import type { BrowserContextOptions, ElementHandle, Page } from "playwright";
import type { Program, ProgramChoice } from "../app/native/program";
import type { Chord } from "../app/web/keys";
import type { Tabs } from "../app/web/tabs";
import type { Settings } from "../settings/settings";
import type { Announcement, Subject } from "../speech/announcement";
import type { Phrase } from "../speech/phrase";
import type { Role, RoleQuery } from "../speech/roles";
import type { Matrix } from "./matrix";

/** What only some readers can do. Each completes "This reader cannot …". */
export type Ability =
  | "tell politeness"
  | "tell languages"
  | "move between table cells"
  | "enter and leave items"
  | "find rows, cells and groups"
  | "tell when speech is cut short"
  | "read native programs"
  | "switch modes"
  | "read by character, word and line";

export type Side = "above" | "below" | "left" | "right";

export type Move =
  | { to: "first" | "current" | "inside" | "outside" }
  | { to: "next" | "previous"; role?: RoleQuery }
  | { to: "cell"; side: Side };

/** In browse mode the reader keeps the arrow keys and single characters. In focus mode the page gets every key. */
export type Mode = "browse" | "focus";

export interface TextMove {
  direction: "next" | "previous";
  unit: "character" | "word" | "line";
}

/** A place where the cursor can stop. */
export interface Stop {
  /** What is said on coming from the stop before. */
  speech: Announcement[];
  /** What `focusId` gives while this item has focus, where the reader can tell. */
  id?: string;
  /** Puts the cursor here, also when later stops have been seen, and gives what is said on arrival. */
  land(): Promise<Announcement[]>;
  /** The element that was read, where the reader can tell. For text, it is the element around it. */
  element?(): Promise<ElementHandle<Element> | undefined>;
  /**
   * Hands the element to the page's listeners for `presented`, just after `id` goes to those for `presenting`. Unlike
   * `element`, it can be asked of many stops at once.
   */
  present?(): Promise<unknown>;
  /** On a reader that can find rows, cells and groups. */
  part?: Part;
}

/** Something's place in the structure of the page. */
export interface Part {
  id: string;
  role: Role | undefined;
  /** Innermost first. */
  around(): Part[];
  /** Its own name, and the headers of a row or list item. */
  names(): string[];
  /** The whole text of each thing in it, by which a row, list item, cell or message may also be named. */
  texts(): string[];
  hasFocus(): boolean;
  hasCursor(): boolean;
}

/** What a search is for. */
export interface Sought {
  isIt(subject: Subject): boolean;
  /** Without it, nobody listens to what is said of the item's surroundings on arrival. */
  isHeard: boolean;
}

/** `action` is the number of the action that caused it, where the reader can tell: see `PageTime`. */
export type Listener = (announcement: Announcement, action?: number) => void;

/** One reader on one set of tabs, for one visit. */
export interface Reader {
  readonly tabs: Tabs;
  /** Set when a native program is read. Anything that needs a page of `tabs` then fails, and says so. */
  readonly program?: Program;
  /**
   * Runs something that may make the page speak, a wait included, and returns once that speech has been
   * pushed. Some readers capture nothing outside such a call. `work` must not call the reader.
   */
  during<Result>(work: () => Promise<Result>): Promise<Result>;
  /** As `during`, for work that loads a page. It leaves the reader in the page's content. */
  load<Result>(navigate: () => Promise<Result>): Promise<Result>;
  /** Gives nothing, and leaves the cursor, when there is nowhere to go. */
  move(move: Move): Promise<Announcement[] | undefined>;
  /**
   * Every item, or every item with a role, from the top. The cursor is anywhere until one is landed on.
   * A reader that is sure of the first to be `sought` may give that one alone.
   */
  stops(role?: RoleQuery, sought?: Sought): AsyncIterable<Stop>;
  /**
   * Scrolls from the top to the end, or until `isFound`, so that `stops` has what the page loads or draws on the way.
   * Tells whether there was any. A real reader's cursor scrolls by itself.
   */
  scrollThrough?(isFound?: () => Promise<boolean>): Promise<boolean>;
  /** What the reader says of the item with keyboard focus; nothing when there is none. It moves nothing. */
  describeFocus(): Promise<Announcement[]>;
  /** Brings keyboard focus to the item under the cursor, unheard. */
  focusCursor(): Promise<void>;
  /** Puts focus before the first tab stop of the page, or of the modal dialog that confines it, unheard. */
  focusTop(): Promise<void>;
  /** Tells one focused element from another. Nothing when focus is on the page itself, or has left it. */
  focusId(): Promise<string | undefined>;
  /** Sends the page a real key, after bringing focus to a cursor that has moved away. */
  press(chord: Chord): Promise<void>;
  /** Presses a key as a person would, so that the reader's mode applies. Tells whether the reader kept it. */
  pressThroughReader?(chord: Chord): Promise<boolean>;
  setMode?(mode: Mode): Promise<void>;
  /** Gives nothing when there is no more text that way. */
  readText?(move: TextMove): Promise<Announcement[] | undefined>;
  /** Types into whatever has focus, after bringing focus to a cursor that has moved away. */
  type(text: string): Promise<void>;
  activate(): Promise<void>;
  /** Remembers where the cursor and focus are. The function that it gives puts both back, unheard. */
  bookmark(): Promise<() => Promise<void>>;
  /** The element under the cursor, where the reader can tell. */
  cursorElement?(): Promise<ElementHandle<Element> | undefined>;
  /** Why text that is on the page was not spoken, or was not the name of a `role`, where the reader can tell. */
  explainSilence?(phrase: Phrase, role?: RoleQuery): Promise<string | undefined>;
  /** What the page did that could have cut it short on a common reader. It completes "cut short by …". */
  whatMayCutShort?(announcement: Announcement): string | undefined;
  /** What the last action would have made a real reader speak of, and this one cannot know. */
  whatWentUnheard?(): string | undefined;
  close(): Promise<void>;
}

/** A started reader with its browser. It serves many visits. */
export interface ReaderHost {
  readonly matrix: Matrix;
  /** Opens a blank page that shares nothing with earlier visits. */
  open(options: BrowserContextOptions, listener: Listener): Promise<Reader>;
  /** Starts a native program, which ends with its reader. */
  openProgram?(choice: ProgramChoice, listener: Listener): Promise<{ reader: Reader; matrix: Matrix }>;
  /** False once its browser or reader has died, so that the next visit starts a new host. */
  isAlive(): boolean;
  stop(): Promise<void>;
}

export interface Driver {
  /** Fails with the cause and the remedy. There is no fallback. */
  start(settings: Settings): Promise<ReaderHost>;
  /** Reads a page that someone else opened, and leaves it open. */
  attach?(page: Page, settings: Settings, listener: Listener): Promise<{ reader: Reader; matrix: Matrix }>;
}
