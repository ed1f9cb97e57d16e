// What Node asks a document about its outstanding work, and what it answers. Times are in milliseconds.

/**
 * Whose work is waited for.
 * - `soon`: the action's own, whose timers add up to no more than the horizon, and that does not repeat.
 * - `own`: all of the action's own that is due within the horizon.
 * - `focus`: that, and the page's clocks, as long as they set off no timer of an earlier action.
 * - `speech`: everything due within the horizon, but for polls that the action had no part in, and connections to a
 *   server that no action has used.
 * - `anything`: those too.
 */
export type Scope = "soon" | "own" | "focus" | "speech" | "anything";

export interface Question {
  /** The number of the latest action. */
  action: number;
  /** The work of this action and later ones is the action's own. */
  ownSince: number;
  scope: Scope;
  horizon: number;
  /** How far to put the clock forward first, if nothing but timers is outstanding. */
  skip?: number;
  /** Whether time may be skipped next. */
  maySkip?: boolean;
  /** The next action begins, if nothing is awaited or in any case. */
  begin?: "if at rest" | "now";
  /** Lets this much time pass, whatever is outstanding. */
  pass?: number;
}

export interface Outlook {
  isAwaited: boolean;
  /** Nothing but timers and animations is outstanding. */
  canSkip: boolean;
  /** Until the next timer or the end of the next animation. */
  nextDue?: number;
  /** How far the clock was put forward, less the time for which it stood still, since the last question. */
  drift: number;
  /** How far the page's date is ahead of the real one. */
  skipped?: number;
  /** The address of a request that the action made and that is not over. */
  openRequest?: string;
  /** Of the time that was to pass. */
  leftToPass?: number;
  /** For a reader that cannot tell whose its speech is. */
  changes?: Change[];
  /** Why the document's timers cannot be followed. */
  unfollowed?: "opened before the reader" | "Playwright's clock";
}

/** What the page's own world adds. */
export interface OwnWorldOutlook extends Outlook {
  /** The action that a new animation belongs to. */
  action: number;
  /** Something that does not repeat has run since the page was last drawn. */
  isUndrawn: boolean;
  /** The page has an observer that is called when it is drawn. */
  watchesLayout: boolean;
  /** A script may run without our knowing. */
  isOpaque: boolean;
}

/** Why the page is running a script just now. */
export interface Origin {
  /** 0 for the action that loaded the document. */
  action: number;
  /** When it would have run on a machine that takes no time to run scripts. */
  time: number;
  /** The same for all that follows from one key, click or load. */
  input: number;
  /** It is part of the page's first moment, however late an image lets that come. */
  isLoading: boolean;
  /** A clock, a poll or a server's message that the load began. It may be answering the action `latest`. */
  isStanding: boolean;
  latest: number;
}

/** What last set the keyboard's place in the document. */
export interface Place {
  setBy: "load" | "focus" | "link";
}

/** Whose scrolling the page's scripts would notice. */
export interface ScrollWatch {
  watched: "nothing" | "elements" | "page";
}

/** Words that came into a live region or took focus. */
export interface Change {
  text: string;
  /** The earlier action that did it. Nothing for the latest. */
  action?: number;
}
