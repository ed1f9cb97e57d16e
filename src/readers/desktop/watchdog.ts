// Ends a reader when this process is killed, which no handler of its own can do.
import { spawn } from "node:child_process";
import { once } from "node:events";

/** Runs in a process of its own, from its source text. Its input closes when the process that started it ends. */
function watch(): void {
  process.stdin.on("data", () => process.exit());
  process.stdin.on("close", () => {
    for (const [program, ...args] of JSON.parse(process.argv[1] as string)) {
      require("node:child_process").spawnSync(program, args, { stdio: "ignore", timeout: 30_000 });
    }
  });
}

/** The function that it gives ends the watch. Unless the reader `hasStopped`, it runs the commands first. */
export async function startWatchdog(commands: string[][]): Promise<(hasStopped: boolean) => Promise<void>> {
  // Detached, so that neither Ctrl+C nor the end of a Windows job takes it along.
  const child = spawn(process.execPath, ["-e", `(${watch})()`, JSON.stringify(commands)], {
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "ignore", "ignore"],
    env: { ...process.env, NODE_OPTIONS: "" },
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  child.stdin.on("error", () => {});
  child.unref();
  return async (hasStopped) => {
    child.ref();
    child.stdin.end(hasStopped ? "stopped" : "");
    await exited;
  };
}
