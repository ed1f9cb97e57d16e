import type { WebApplication } from "../../../app/application";
import { CouldNotTest } from "../../../errors";
import type { Remote } from "./remote";
import type { Utterance } from "./speech-capture";

const ATTEMPTS = 10;
const BROWSERS = /Chrom|Edge|Nightly|Firefox|Playwright/;

/** Readers respace and shorten titles. */
const squeeze = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export function saysTitle({ text }: Utterance, title: string): boolean {
  return squeeze(title) ? squeeze(text).includes(squeeze(title).slice(0, 30)) : BROWSERS.test(text);
}

/**
 * Puts the reader in a page, and gives what it said of the window. A reader's commands go to whatever is in front,
 * so none that changes anything is sent until the reader has named this page.
 */
export async function enterPage(
  remote: Remote,
  app: WebApplication,
  title: string,
  hasFocus: boolean,
): Promise<Utterance> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    await remote.raise(app, attempt);
    const window = (await remote.describeWindow()).find((utterance) => saysTitle(utterance, title));
    if (!window) continue;
    await remote.enterContent(hasFocus);
    return window;
  }
  // What it said is left out, because it is about someone's other windows.
  throw new CouldNotTest(
    `${remote.title} did not find the browser's window in front. Unlock the screen, close any system prompt, and leave the keyboard and mouse alone during a run.`,
  );
}
