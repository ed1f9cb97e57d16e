// Lets a person sign in by hand, and saves the session for the storageState setting.
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { launchBrowser } from "../app/web/launch";
import { CouldNotTest } from "../errors";
import { contextOptionsFor } from "../settings/context";
import { writeNew } from "./new-file";
import { print } from "./output";
import { type Flags, settingsFor } from "./pages";

const OWNER_ONLY = 0o600;

export async function run(url: string, flags: Flags & { out?: string }): Promise<void> {
  const { out = "signed-in.json" } = flags;
  const isTaken = new CouldNotTest(`${out} is there already. Delete it, or give --out another name.`);
  if (existsSync(out)) throw isTaken;
  if (!/^https?:\/\//i.test(url)) throw new CouldNotTest("Give the whole address, starting with https:// or http://.");
  const settings = { ...(await settingsFor(flags)), storageState: undefined };
  const browser = await launchBrowser({ ...settings, browserEndpoint: undefined, headed: true });
  try {
    const context = await browser.newContext({ viewport: null, ...contextOptionsFor(settings) });
    const page = await context.newPage();
    await page.goto(url, { waitUntil: "domcontentloaded" });
    print("Sign in, in the window that has opened. Leave it open, and then press Enter here.");
    const terminal = createInterface({ input: process.stdin });
    const { done: hasEnded } = await terminal[Symbol.asyncIterator]().next();
    terminal.close();
    if (hasEnded || !context.pages().length)
      throw new CouldNotTest("Nothing was saved. Press Enter while the window is still open.");
    if (!writeNew(out, JSON.stringify(await context.storageState({ indexedDB: true })), OWNER_ONLY)) throw isTaken;
    print(`Wrote ${out}. Keep it private, because it holds your session. To use it, set EARSHOT_STORAGE_STATE=${out}`);
  } finally {
    await browser.close();
  }
}
