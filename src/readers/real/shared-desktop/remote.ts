// What differs between the readers that share a person's desktop with what they read.
import type { ChildProcess } from "node:child_process";
import type { WebApplication } from "../../../app/application";
import type { Command } from "../../../app/native/watchdog";
import type { Chord } from "../../../app/web/keys";
import type { Dialect } from "../../../speech/dialects/dialect";
import type { RoleQuery } from "../../../speech/roles";
import type { Mode, Move, TextMove } from "../../reader";
import type { SpeechCapture, Utterance } from "./speech-capture";

export type Order = "describe item" | "describe focus" | "focus cursor" | "activate";

/** The window that gets the keys. */
export interface Front {
  process: number;
  isHung: boolean;
  /** Tells one focused item from another. Nothing when the window itself has focus. */
  focus?: string;
}

/** What a reader and its system do for a native program. */
export interface Windows {
  readonly selectAll: Chord;
  front(): Promise<Front>;
  /** The shell that runs a command, and all that it has started. */
  processesOf(shell: number): Promise<number[]>;
  raise(processes: number[]): Promise<void>;
  commandsToEnd(shells: ChildProcess[]): Command[];
  /** Stays in the window. Nothing when there is nowhere to go. */
  move(to: "first" | "next" | "previous"): Promise<Utterance[] | undefined>;
  press(chord: Chord): Promise<void>;
  type(text: string): Promise<void>;
  /** What the program says in answer is left in the capture. */
  activate(): Promise<void>;
}

/** A started reader. */
export interface Remote {
  readonly title: string;
  readonly version: string;
  readonly dialect: Dialect;
  readonly capture: SpeechCapture;
  readonly windows: Windows;
  /** Speech about the reader or the browser, not the page. */
  readonly chatter: RegExp;
  /** What it says when a move has nowhere to go. */
  readonly refusal: RegExp;
  /** Nothing for a reader that has no modes. */
  readonly mode?: Mode;
  setMode?(mode: Mode): Promise<void>;
  hasJump(role: RoleQuery): boolean;
  move(move: Move): Promise<{ speech: Utterance[]; nameFirst?: boolean }>;
  readText(move: TextMove): Promise<Utterance[]>;
  /** What presses the key on the system's keyboard, so that the reader sees it. Nothing where that cannot be done. */
  senderOf(chord: Chord): (() => Promise<void>) | undefined;
  order(order: Order): Promise<Utterance[]>;
  /** Text that differs from one place of the cursor to the next. Nothing when the reader does not tell. */
  locate(): Promise<string | undefined>;
  /** Brings the page's window to the front. Each further attempt may try another window. */
  raise(app: WebApplication, attempt: number): Promise<void>;
  describeWindow(): Promise<Utterance[]>;
  /** Puts the cursor in the web content of the window that is in front, clicking nothing and closing nothing. */
  enterContent(hasFocus: boolean): Promise<void>;
  isAlive(): boolean;
}

/** How to start and stop one reader. */
export interface Lifecycle {
  title: string;
  /** Nothing when this system can run it, else what it needs. */
  missingSystem(): string | undefined;
  /** The name of a screen reader that is running now. */
  findRunning(): Promise<string | undefined>;
  /** Programs, each with its arguments, that end the reader without this process. */
  lastResort(): Command[];
  /** What starts the copy that is running now again, with its own settings. */
  restartCommand(): Command;
  /** What to do when it does not start. */
  remedy: string;
  start(): Promise<Remote>;
  stop(): Promise<void>;
}
