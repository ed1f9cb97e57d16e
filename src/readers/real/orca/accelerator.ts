// Our end of the talk with orca-customizations.py.
import { once } from "node:events";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { CouldNotTest } from "../../../errors";
import type { Mode } from "../../reader";

/** The object with keyboard focus, the one that Orca is on, or the dialog around focus. */
export type Spoken = "focus" | "item" | "dialog";

/** The methods of earshot_window.py. */
export type WindowRequest =
  | { do: "status" | "texts" | "speak_focus" | "focus_cursor" | "locate" | "follow_focus" | "act" }
  | { do: "move"; with: { to: "first" | "next" | "previous" | "current" } };

export interface WindowObject {
  /** AT-SPI's name for it. */
  role: string;
  name: string;
}

export interface WindowAnswer {
  object?: WindowObject;
  /** Only while there is a window. */
  toolkit?: string;
  /** Orca has not heard that the window is active. */
  isMissed?: boolean;
  focus?: string | null;
  texts?: string[];
  place?: string;
  hasFocus?: boolean;
  point?: [x: number, y: number];
  hasActed?: boolean;
  isHung?: boolean;
  /** The limit that the window is over. */
  tooLarge?: number;
}

/** What to wait for, and what to do then. */
export interface Question {
  /** The longest wait. The answer then tells what is still missing. */
  ms: number;
  /** How many keys Orca must have dealt with since it started. */
  presses?: number;
  /** Focus must have moved since the last key. */
  focus?: boolean;
  /** Marks that must have come through the browser's accessibility events. */
  fences?: string[];
  /** No event or live message may be waiting. */
  idle?: boolean;
  /** The rest of the batch of events that held the last fence must have come. */
  flush?: boolean;
  caret?: boolean;
  /** Forget the last live message. */
  forget?: boolean;
  /** Forget that the last key moved the cursor. */
  endMove?: boolean;
  speak?: Spoken;
  window?: WindowRequest;
}

export interface Answer {
  presses: number;
  /** Orca kept the last key from the application. */
  kept: boolean;
  /** Nothing outside a page. */
  mode: Mode | null;
  missing: string[];
  /** For how many milliseconds Orca has had nothing to do. */
  quiet: number;
  /** After a flush: nothing but fences has come since Orca was last idle. */
  isUndisturbed: boolean;
  window: WindowAnswer | null;
  /** The same whenever Orca's cursor is in one place. */
  caret?: string | null;
  hasFocusMoved: boolean;
  hasEndedMove: boolean;
}

const DEFAULTS = {
  presses: 0,
  fences: [],
  idle: false,
  flush: false,
  focus: false,
  caret: false,
  endMove: false,
  forget: false,
  speak: null,
  window: null,
};

export class Accelerator {
  private readonly lines;

  constructor(private readonly socket: Socket) {
    // Orca's end is reported by its process, with the reason.
    this.lines = createInterface(socket).on("error", () => {});
  }

  /** One question at a time. */
  async ask(question: Question): Promise<Answer> {
    this.socket.write(`${JSON.stringify({ ...DEFAULTS, ...question })}\n`);
    const [line] = await once(this.lines, "line");
    const answer = JSON.parse(line);
    if (!answer.error) return answer;
    throw new CouldNotTest("Earshot's accelerator does not work with this Orca. Set EARSHOT_ORCA_ACCELERATOR=off.", {
      cause: answer.error,
    });
  }
}
