// A native program on a person's own desktop. Nothing is sent to it, and nothing is taken as its speech, unless it is in front.
import { setTimeout as pause } from "node:timers/promises";
import { Processes } from "../../../app/native/processes";
import { NativeProgram, type ProgramChoice } from "../../../app/native/program";
import type { Chord } from "../../../app/web/keys";
import { CouldNotTest } from "../../../errors";
import { LIMITS } from "../../../limits";
import type { Front, Remote } from "./remote";
import { POLL_MS } from "./speech-capture";

/** Between two of its windows, and while it ends, something else is in front for a moment. */
const AWAY_LOOKS = 25;
/** The system may open a window behind the one that has the keyboard. */
const LOOKS_BEFORE_RAISING = 10;

export class SharedProgram extends NativeProgram {
  override readonly selectAll: Chord;
  protected readonly processes: Processes;
  private shell = 0;
  private hasEnded = false;
  private own: number[] = [];
  private focus: string | undefined;

  constructor(
    choice: ProgramChoice,
    private readonly remote: Remote,
  ) {
    super(choice);
    this.selectAll = remote.windows.selectAll;
    this.processes = new Processes((children) => remote.windows.commandsToEnd(children));
  }

  async launch(): Promise<void> {
    const { title, remote } = this;
    const child = this.processes.start(this.choice.command, [], process.env, { title, mayEnd: true, shell: true });
    this.shell = child.pid ?? 0;
    child.on("exit", (code) => {
      this.hasEnded = code === 0;
    });
    for (let looks = 1, deadline = Date.now() + LIMITS.navigationMs; ; looks++) {
      await remote.capture.overhear(() => pause(POLL_MS));
      if (await this.look()) return;
      // It was about someone's other windows.
      remote.capture.take();
      if (this.hasEnded) {
        throw new CouldNotTest(
          `${title} ended before it showed a window. Name the program's own file, not a launcher such as "open" or "start".`,
        );
      }
      if (Date.now() > deadline)
        throw new CouldNotTest(`${title} brought no window to the front in ${LIMITS.navigationMs / 1000} s.`);
      if (looks % LOOKS_BEFORE_RAISING === 0) await remote.windows.raise(this.own);
    }
  }

  /** Tells whether it is still open. If so, it is in front and answering, or this fails. */
  async refresh(): Promise<boolean> {
    const deadline = Date.now() + LIMITS.answerMs;
    for (let away = 0; !this.hasEnded; await pause(POLL_MS)) {
      const front = await this.look();
      if (front && !front.isHung) return true;
      if (front && Date.now() > deadline) this.fail(`${this.title} did not respond for ${LIMITS.answerMs / 1000} s.`);
      if (!front && ++away === AWAY_LOOKS) {
        this.fail(
          `${this.title} is no longer in front, or has stopped responding. Leave the keyboard and mouse alone during a run.`,
        );
      }
    }
    this.focus = undefined;
    return false;
  }

  async requireFront(): Promise<void> {
    await this.refresh();
    this.assertUsable();
  }

  /** What it said as it closed cannot be told from what followed, so no later check can be judged. */
  override assertUsable(): void {
    super.assertUsable();
    if (this.hasEnded) throw new CouldNotTest(`${this.title} has closed.`);
  }

  async picture(): Promise<never> {
    throw new CouldNotTest(`On ${this.remote.title}, no picture of a program is taken: the screen is a person's own.`);
  }

  async focusId(): Promise<string | undefined> {
    return this.focus;
  }

  /** Only the reader's own words are known. */
  async texts(): Promise<string[]> {
    return [];
  }

  type(text: string): Promise<void> {
    return this.remote.windows.type(text);
  }

  close(): Promise<void> {
    return this.processes.stop();
  }

  /** Nothing unless the program is in front. */
  private async look(): Promise<Front | undefined> {
    super.assertUsable();
    const { windows } = this.remote;
    const front = await windows.front();
    if (!this.own.includes(front.process)) this.own = await windows.processesOf(this.shell);
    if (!this.own.includes(front.process)) return undefined;
    this.focus = front.focus;
    return front;
  }
}
