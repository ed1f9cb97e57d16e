// What differs between the readers that run on the desktop, beside the browser.
import type { Page } from "playwright";
import type { Dialect } from "../../speech/dialects/dialect";
import type { Move } from "../reader";
import type { Ear, Utterance } from "./ear";

export type Order = "describe item" | "describe focus" | "focus cursor" | "activate";

/** A started reader. */
export interface Remote {
  readonly title: string;
  readonly version: string;
  readonly dialect: Dialect;
  readonly ear: Ear;
  /** Speech about the reader or the browser, not the page. */
  readonly chatter: RegExp;
  /** What it says when a move has nowhere to go. */
  readonly refusal: RegExp;
  /** Makes the move. For a role with no jump of its own, it makes a shorter one, such as to the next item. */
  move(move: Move): Promise<{ speech: Utterance[]; nameFirst?: boolean }>;
  order(order: Order): Promise<Utterance[]>;
  /** Text that differs from one place of the cursor to the next. Nothing when the reader does not tell. */
  locate(): Promise<string | undefined>;
  /** Brings the page's window to the front. Each further attempt may try another window. */
  raise(page: Page, attempt: number): Promise<void>;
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
  lastResort(): string[][];
  /** What to do when it does not start. */
  remedy: string;
  start(): Promise<Remote>;
  stop(): Promise<void>;
}
