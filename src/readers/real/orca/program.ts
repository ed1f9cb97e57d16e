// A native program on a private desktop. Orca's process is what can ask it about its window.
import { setTimeout as pause } from "node:timers/promises";
import type { PrivateDesktop } from "../../../app/native/private-desktop";
import type { Processes } from "../../../app/native/processes";
import { NativeProgram, type ProgramChoice } from "../../../app/native/program";
import { CouldNotTest } from "../../../errors";
import { LIMITS } from "../../../limits";
import type { WindowAnswer, WindowObject, WindowRequest } from "./accelerator";
import type { Orca } from "./orca";

/** A program has answered a key once it has sent no event for this long, and is not running. */
const QUIET_MS = 120;
const RESTLESS_MS = 3000;
/** A window may have nothing that takes focus. */
const FOCUS_MS = 3000;
const POLL_MS = 15;

export class OrcaProgram extends NativeProgram {
  protected readonly processes: Processes;
  /** Such as "gtk 3.24.38". */
  toolkit = "";
  /** What Orca last spoke of when asked or, after an input, what has focus. */
  object: WindowObject | undefined;
  private focus: string | undefined;
  private hasWindow = false;
  private isMissed = false;
  private lastInput = Date.now();
  private isRunning = (): boolean => false;

  constructor(
    choice: ProgramChoice,
    private readonly desktop: PrivateDesktop,
    private readonly orca: Orca,
    readonly close: () => Promise<void>,
  ) {
    super(choice);
    this.processes = desktop.processes;
  }

  async launch(): Promise<void> {
    const { title } = this;
    this.isRunning = this.desktop.startProgram(title, this.choice.command);
    for (const deadline = Date.now() + LIMITS.navigationMs; !this.hasWindow; await pause(POLL_MS * 4)) {
      if (Date.now() > deadline) {
        throw new CouldNotTest(`${title} showed no window that Orca can read in ${LIMITS.navigationMs / 1000} s.`);
      }
      await this.refresh();
    }
    // Its window is on the bus before the window manager has given it the keyboard.
    const isFocused = (): boolean => !!this.focus && !this.isMissed;
    await this.refreshUntil(isFocused);
    if (this.isMissed) {
      // On a busy machine a window can be active before its toolkit has begun to send events.
      await this.desktop.activateAgain(() => this.refreshUntil(() => !this.focus));
      await this.refreshUntil(isFocused);
    }
    this.noteInput();
  }

  /** For a step that would otherwise find silence, or nothing, where there is no program to say anything. */
  assertOpen(): void {
    this.assertUsable();
    if (!this.hasWindow) throw new CouldNotTest(`${this.title} has closed its last window.`);
  }

  noteInput(): void {
    this.lastInput = Date.now();
  }

  /** Waits until the program has answered, and Orca has dealt with, all that it has been sent. */
  async untilQuiet(): Promise<void> {
    const deadline = Date.now() + RESTLESS_MS;
    for (let busyAt = 0; ; await pause(POLL_MS)) {
      await this.refresh();
      if (this.isRunning()) busyAt = Date.now();
      const quiet = Math.min(await this.orca.quietMs(), Date.now() - this.lastInput, Date.now() - busyAt);
      if (quiet >= QUIET_MS || Date.now() > deadline) return this.refresh();
    }
  }

  async ask(request: WindowRequest): Promise<WindowAnswer> {
    for (const deadline = Date.now() + LIMITS.answerMs; ; await pause(POLL_MS * 4)) {
      const answer = await this.orca.askWindow(request);
      if (answer.tooLarge) throw new CouldNotTest(`The window has more than ${answer.tooLarge} objects.`);
      this.object = answer.object ?? this.object;
      if (!answer.isHung) return answer;
      if (Date.now() > deadline) this.fail(`${this.title} did not respond for ${LIMITS.answerMs / 1000} s.`);
    }
  }

  picture(): Promise<Buffer> {
    return this.desktop.picture();
  }

  async focusId(): Promise<string | undefined> {
    return this.focus;
  }

  async texts(): Promise<string[]> {
    return (await this.ask({ do: "texts" })).texts ?? [];
  }

  async type(text: string): Promise<void> {
    this.assertOpen();
    await this.desktop.type(text);
    this.noteInput();
  }

  private async refreshUntil(isDone: () => boolean): Promise<void> {
    const deadline = Date.now() + FOCUS_MS;
    for (; !isDone() && Date.now() < deadline; await pause(POLL_MS)) await this.refresh();
  }

  private async refresh(): Promise<void> {
    const { toolkit, focus, isMissed } = await this.ask({ do: "status" });
    this.hasWindow = !!toolkit;
    this.isMissed = !!isMissed;
    this.toolkit = toolkit ?? this.toolkit;
    this.focus = focus ?? undefined;
  }
}
