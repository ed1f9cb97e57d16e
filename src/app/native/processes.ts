// Programs that end with this process, however it ends.
import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { CouldNotTest } from "../../errors";
import { type Command, Watchdog } from "./watchdog";

const KEPT_OUTPUT = 1000;
const LAST_WORDS_MS = 100;

/** Ends each with all that it started, where there are process groups. */
export function endGroups(children: ChildProcess[]): Command {
  const groups = children.map(({ pid }) => `-${pid}`).join(" ");
  return ["/bin/sh", "-c", "kill -TERM $1; sleep 0.2; kill -KILL $1", "earshot", groups];
}

export class Processes {
  /** Why the programs can no longer be used. */
  fault: Error | undefined;
  private readonly waiting = new Set<(error: Error) => void>();
  private readonly watchdog = new Watchdog();
  private readonly children: ChildProcess[] = [];

  constructor(private readonly commandsToEnd: (children: ChildProcess[]) => Command[]) {}

  /** `mayEnd` is for a program that a step can close. Only a failure of it is then a fault. */
  start(
    command: string,
    args: string[],
    env: NodeJS.ProcessEnv,
    { title = command, mayEnd = false, shell = false } = {},
  ): ChildProcessWithoutNullStreams {
    // In a group of its own, so that what it starts is ended with it. On Windows that would open a console.
    const child = spawn(command, args, { env, shell, detached: process.platform !== "win32" });
    if (child.pid) this.children.push(child);
    const plan = (): void => this.watchdog.plan(this.commandsToEnd(this.children));
    plan();
    let output = "";
    const keep = (chunk: Buffer): void => {
      output = (output + chunk).slice(-KEPT_OUTPUT);
    };
    const fail = (how: string, cause: unknown): void => this.fail(new CouldNotTest(`${title} ${how}.`, { cause }));
    child.stdout.on("data", keep);
    child.stderr.on("data", keep);
    child.on("error", (error) => fail("did not start", error));
    // Its last words may be read after it has gone, and a program that it started may keep its output open.
    const closed = new Promise((resolve) => child.once("close", resolve));
    child.on("exit", async (code, signal) => {
      if (!this.fault) plan();
      if (mayEnd && code === 0) return;
      await Promise.race([closed, pause(LAST_WORDS_MS)]);
      fail(`ended with ${signal ?? `code ${code}`}`, output.trim() || undefined);
    });
    return child;
  }

  /** Awaits something that needs the program `name`. It fails at once if any program ends, with its last words. */
  async answer<Result>(name: string, question: Promise<Result>, limit: number): Promise<Result> {
    let interrupt: (error: Error) => void = () => {};
    const interrupted = new Promise<never>((_, reject) => {
      interrupt = reject;
    });
    const timer = setTimeout(
      () => this.fail(new CouldNotTest(`${name} did not respond for ${limit / 1000} s.`)),
      limit,
    );
    this.waiting.add(interrupt);
    if (this.fault) interrupt(this.fault);
    try {
      return await Promise.race([interrupted, question]);
    } finally {
      clearTimeout(timer);
      this.waiting.delete(interrupt);
    }
  }

  async stop(): Promise<void> {
    this.fail(new CouldNotTest("The reader was stopped."));
    await this.watchdog.finish();
  }

  /** One program is of no use without the others. */
  fail(error: Error): void {
    this.fault ??= error;
    void this.watchdog.finish();
    for (const interrupt of this.waiting) interrupt(this.fault);
  }
}
