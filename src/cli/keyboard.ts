// Keys from the terminal or a pipe, in a queue, so that none is lost while the reader is busy.
import { emitKeypressEvents, type Key } from "node:readline";
import { printable } from "../reporting/printable";

/** What is given for Ctrl+C, Ctrl+D and the end of input. */
export const LEAVE = "leave";

export class Keyboard {
  private readonly queue: string[] = [];
  private hasEnded = false;
  private wake = (): void => {};

  constructor() {
    const { stdin } = process;
    emitKeypressEvents(stdin);
    stdin.setRawMode?.(true);
    stdin.on("keypress", (character: string | undefined, key: Key) => {
      const name = nameOf(character, key);
      // A second Ctrl+C does not wait for a page that is stuck.
      if (name === LEAVE && this.queue.includes(LEAVE)) process.exit(130);
      this.queue.push(name);
      this.wake();
    });
    stdin.on("end", () => {
      this.hasEnded = true;
      this.wake();
    });
  }

  /** A character, or a name such as "down" or "shift+tab". Nothing when no key is waiting. */
  take(): string | undefined {
    return this.queue.shift() ?? (this.hasEnded ? LEAVE : undefined);
  }

  /** Settles when a key is waiting. */
  ready(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
      if (this.queue.length || this.hasEnded) resolve();
    });
  }

  /** Nothing when Escape or Ctrl+C ends the line. */
  async line(prompt: string, isHidden = false): Promise<string | undefined> {
    const echo = (text: string): unknown => isHidden || process.stdout.write(text);
    const characters: string[] = [];
    process.stdout.write(prompt);
    for (;;) {
      await this.ready();
      const key = this.take() as string;
      if (["enter", "escape", LEAVE].includes(key)) {
        process.stdout.write("\n");
        return key === "enter" ? characters.join("") : undefined;
      }
      if (key === "backspace" && characters.pop()) echo("\b \b");
      if ([...key].length > 1) continue;
      characters.push(key);
      echo(printable(key));
    }
  }

  close(): void {
    process.stdin.setRawMode?.(false);
    process.stdin.destroy();
  }
}

function nameOf(character: string | undefined, { name = "", ctrl, meta, shift }: Key): string {
  if (ctrl && (name === "c" || name === "d")) return LEAVE;
  if (character && /^\P{Cc}$/u.test(character)) return character;
  // A terminal sends Escape as it sends Alt.
  if (name === "escape") return name;
  return `${ctrl ? "ctrl+" : ""}${meta ? "alt+" : ""}${shift ? "shift+" : ""}${name === "return" ? "enter" : name || "unknown"}`;
}
