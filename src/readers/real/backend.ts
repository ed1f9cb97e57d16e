// What differs between Orca, NVDA and VoiceOver. The reader in this folder does the rest.
import type { Chord } from "../../app/web/keys";
import type { Announcement } from "../../speech/announcement";
import type { RoleQuery } from "../../speech/roles";
import type { Mode, Move, TextMove } from "../reader";
import type { Interpreter } from "./interpreter";

/** The reader's answer to one of its own commands. */
export interface Reply {
  speech: Announcement[];
  /** The same whenever the cursor is in one place. Nothing when the reader does not tell. */
  place?: string;
  /** No two items share the place, so to come back to it is to have gone round. */
  isPlaceUnique?: boolean;
}

/** What the reader said of the item that its cursor is on, and which element had focus then. */
export interface Item {
  speech: Announcement;
  focusId: string | undefined;
}

/** What the reader gives its backend. */
export interface Host {
  readonly interpreter: Interpreter;
  readonly item: Item | undefined;
  /** Takes speech that no command asked for. */
  hear(announcement: Announcement): Promise<void>;
  /** Drops what is given to `hear` while `work` runs. */
  unheard<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** One running reader on one application. */
export interface Backend {
  readonly title: string;
  /** Without modes, the application gets every key. */
  readonly hasModes: boolean;
  /** Its cursor moves keyboard focus, and the browser's caret, as it goes. */
  readonly takesFocusAlong?: boolean;
  /** A field that is read with no name is asked for it on every move, and not only in a search. */
  readonly alwaysNamesFields?: boolean;
  /** Runs `work`, and gives the host all that it made the reader say. */
  listen<Result>(work: () => Promise<Result>, kind?: "input" | "load"): Promise<Result>;
  /** Whether one command finds every item with the role. It may find others too. */
  hasJump(role: RoleQuery): Promise<boolean>;
  /** One command. It has a role only if there is a jump for it. Nothing when the reader refuses. */
  move(move: Move): Promise<Reply | undefined>;
  /** For a reader that repeats an item at the end of the page: where the cursor is now. */
  locate?(): Promise<string | undefined>;
  /** Has the reader say all of the item again, without what it left out on the way there. */
  describeItem(): Promise<Announcement[] | undefined>;
  /** Called once the cursor is where it was asked to go. */
  finishMoving?(): Promise<void>;
  describeFocus(): Promise<Announcement[]>;
  /** Brings focus to the cursor, unheard. `hasMoved` is false if no command has moved it since they were together. */
  focusCursor(hasMoved: boolean): Promise<void>;
  /** The application gets the key, whatever the mode. */
  press(chord: Chord): Promise<void>;
  /** As a person's key. Tells whether the reader kept it. */
  pressThroughReader(chord: Chord): Promise<boolean>;
  type(text: string): Promise<void>;
  activate(): Promise<void>;
  setMode(mode: Mode): Promise<void>;
  readText(move: TextMove): Promise<Announcement[]>;
  /** For a reader that names a dialog only as focus enters it: that speech, while the dialog is modal. */
  modalDialog?(): Promise<Announcement[] | undefined>;
  close?(): Promise<void>;
}

/** In browse mode a reader may keep any key but these. */
export function passesBrowseMode({ key }: Chord): boolean {
  return ["Tab", "Enter", "Space", "Escape"].includes(key);
}
