// Runs Cucumber in a process of its own, for a front that must outlive the run.
import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { text } from "node:stream/consumers";
import type { Profile } from "./project";

interface Launch {
  /** A scratch folder, for the configuration. */
  folder: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** An abort is a polite interruption, and this still waits for the run to end. */
export async function runInChild(
  profile: Profile,
  { folder, cwd, env, signal }: Launch,
): Promise<{ passed: boolean; errors: string }> {
  const config = join(folder, "cucumber.json");
  await writeFile(config, JSON.stringify({ default: profile }), { mode: 0o600 });
  signal.throwIfAborted();
  const bin = join(dirname(require.resolve("@cucumber/cucumber/package.json")), "bin", "cucumber.js");
  const child = fork(bin, ["--config", relative(cwd, config)], {
    cwd,
    env,
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const interrupt = (): boolean => child.kill();
  signal.addEventListener("abort", interrupt);
  try {
    const [errors, [code]] = await Promise.all([text(child.stderr as NodeJS.ReadableStream), once(child, "exit")]);
    return { passed: code === 0, errors: errors.trim() };
  } finally {
    signal.removeEventListener("abort", interrupt);
  }
}
