// Starts the application under test, waits until it answers, and ends it with every process that it started.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { setTimeout as pause } from "node:timers/promises";
import { CouldNotTest } from "../../errors";
import { LIMITS } from "../../limits";

const POLL_MS = 50;
const GRACE_MS = 5000;
const KEPT_OUTPUT = 2000;

export interface AppServer {
  /** Something answered at the address already, so the command was not run. */
  wasRunning: boolean;
  stop(): Promise<void>;
}

/** Any status below 500 will do. It sends no credentials, so the certificate does not matter. */
function answers(address: string): Promise<boolean> {
  const url = new URL(address);
  url.username = url.password = "";
  const options = { rejectUnauthorized: false, agent: false, signal: AbortSignal.timeout(LIMITS.navigationMs) };
  return new Promise((resolve) => {
    (url.protocol === "https:" ? https : http)
      .get(url, options, (response) => resolve(Number(response.destroy().statusCode) < 500))
      .on("error", () => resolve(false));
  });
}

function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"]);
    else process.kill(-pid, signal);
  } catch {
    // They have all ended.
  }
}

/** A process that is killed can do nothing more, so another watches for its end of a pipe to close. */
function guardAgainstOrphan({ pid }: ChildProcess): ChildProcess {
  const end =
    process.platform === "win32"
      ? `require("child_process").spawnSync("taskkill", ["/pid", "${pid}", "/T", "/F"])`
      : `process.kill(-${pid}); setInterval(() => process.kill(-${pid}, performance.now() > by ? "SIGKILL" : 0), ${POLL_MS})`;
  // It ends by the error of signalling a group that is gone.
  const script = `process.stdin.resume().on("close", () => { const by = performance.now() + ${GRACE_MS}; ${end} })`;
  const env = { ...process.env, NODE_OPTIONS: "" };
  const guard = spawn(process.execPath, ["-e", script], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    env,
    windowsHide: true,
  });
  guard.unref();
  return guard;
}

export async function startAppServer(
  command: string,
  url: string,
  limitMs: number = LIMITS.serverMs,
): Promise<AppServer> {
  if (await answers(url)) return { wasRunning: true, stop: async () => {} };
  const child = spawn(command, { shell: true, detached: process.platform !== "win32", windowsHide: true });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output = (output + text).slice(-KEPT_OUTPUT);
    });
  }
  const closed = once(child, "close").catch(() => {});
  const guard = guardAgainstOrphan(child);
  const stop = async (): Promise<void> => {
    signalGroup(child, "SIGTERM");
    await Promise.race([closed, pause(GRACE_MS, undefined, { ref: false })]);
    signalGroup(child, "SIGKILL");
    for (const stream of child.stdio) stream?.destroy();
    guard.kill("SIGKILL");
  };

  const deadline = Date.now() + limitMs;
  while (!(await answers(url))) {
    // A command that ends well may have left its server in the background.
    const ending = child.exitCode || child.signalCode;
    if (ending || Date.now() > deadline) {
      await stop();
      const cause = ending
        ? `ended with ${ending} before ${url} answered`
        : `ran, but ${url} did not answer in ${limitMs / 1000} s`;
      throw new CouldNotTest(
        `The server command ${cause}. Check serverCommand and the base URL.${output && ` It printed:\n${output.trim()}`}`,
      );
    }
    await pause(POLL_MS);
  }
  return { wasRunning: false, stop };
}
