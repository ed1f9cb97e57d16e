// Runs commands when this process ends, even by SIGKILL, which no handler of its own can do.
import { spawn } from "node:child_process";

/** A program and its arguments. */
export type Command = [program: string, ...args: string[]];

/** Runs in a process of its own, from its source text. Its input closes when the process that started it ends. */
function watch(): void {
  let plan = "[]";
  require("node:readline")
    .createInterface({ input: process.stdin })
    .on("line", (line: string) => {
      plan = line;
    })
    .on("close", () => {
      for (const [program, ...args] of JSON.parse(plan)) {
        require("node:child_process").spawnSync(program, args, { stdio: "ignore", timeout: 30_000 });
      }
    });
}

export class Watchdog {
  // Detached, so that neither Ctrl+C nor the end of a Windows job takes it along.
  private readonly child = spawn(process.execPath, ["-e", `(${watch})()`], {
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "ignore", "ignore"],
    env: { ...process.env, NODE_OPTIONS: "" },
  });
  private readonly ended = new Promise((resolve) => this.child.once("exit", resolve).once("error", resolve));

  constructor() {
    this.child.stdin.on("error", () => {});
    this.child.unref();
  }

  /** Replaces the commands. */
  plan(commands: Command[]): void {
    this.child.stdin.write(`${JSON.stringify(commands)}\n`);
  }

  /** Runs the commands now. */
  async finish(): Promise<void> {
    this.child.ref();
    this.child.stdin.end();
    await this.ended;
  }
}
