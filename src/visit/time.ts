// Steps in which time goes by.
import { setTimeout as pause } from "node:timers/promises";
import { carryTime } from "../app/web/injected/carry-time";
import type { Outlook } from "../app/web/injected/outlook";
import type { Tabs } from "../app/web/tabs";
import { CouldNotTest } from "../errors";
import { LIMITS } from "../limits";
import type { Visit } from "./visit";

const LOOK_MS = 5;
const MS_IN = { seconds: 1000, minutes: 60_000, hours: 3_600_000 };

export type TimeUnit = keyof typeof MS_IN;

/** Listens for a while in real time, which is the server's too, without starting a new announcement. */
export async function wait(visit: Visit, seconds: number): Promise<void> {
  if (!(seconds >= 0 && seconds <= LIMITS.waitSeconds)) {
    throw new CouldNotTest(`A step cannot wait ${seconds} seconds. Give 0 to ${LIMITS.waitSeconds}.`);
  }
  await visit.waiting.listenFor(seconds * 1000);
}

/** Puts the page's timers and clock forward. What falls due runs in order, and what it says is the announcement. */
export async function passTime(visit: Visit, amount: number, unit: TimeUnit): Promise<void> {
  const ms = Math.round(amount * MS_IN[unit]);
  if (!(ms > 0 && ms <= LIMITS.passingHours * MS_IN.hours)) {
    throw new CouldNotTest(
      `${amount} ${unit} cannot pass. Give more than none, and at most ${LIMITS.passingHours} hours.`,
    );
  }
  const { reader } = visit;
  const action = `${amount} ${amount === 1 ? `${unit.slice(0, -1)} has` : `${unit} have`} passed`;
  await visit.act(action, () => reader.during(() => runClock(reader.tabs, ms)));
}

async function runClock(tabs: Tabs, ms: number): Promise<void> {
  const ask = (pass?: number): Promise<Outlook[]> => tabs.ask({ scope: "soon", horizon: 0, pass });
  const unfollowed = (await ask()).find((outlook) => outlook.unfollowed)?.unfollowed;
  if (tabs.dialog) throw new CouldNotTest("Time cannot pass while a dialog box blocks the page. Answer it first.");
  if (unfollowed === "Playwright's clock") return tabs.answer(tabs.page.clock.runFor(ms));
  if (unfollowed) {
    throw new CouldNotTest("The page was open before the reader came, so its timers are not known. Reload it first.");
  }

  const deadline = Date.now() + LIMITS.passingMs;
  const leftIn = (outlooks: Outlook[]): number => Math.max(0, ...outlooks.map(({ leftToPass = 0 }) => leftToPass));
  let carried = false;
  for (let left = ms, isNewPage = true; left > 0 && !tabs.dialog; await pause(LOOK_MS)) {
    tabs.assertUsable();
    if (Date.now() > deadline) {
      throw new CouldNotTest(
        `The page's timers had too much to do: ${Math.ceil(left / 1000)} s were still to pass after ${LIMITS.passingMs / 1000} s of work. Let less time pass.`,
      );
    }
    if (tabs.isChangingPage()) {
      // The rest of the time is the new page's.
      if (!carried) await carry(tabs);
      carried = isNewPage = true;
      continue;
    }
    const outlooks = await ask(isNewPage ? left : undefined);
    if (outlooks.some(({ leftToPass }) => leftToPass === undefined) && isNewPage && !leftIn(outlooks)) continue;
    if (!tabs.isChangingPage()) left = leftIn(outlooks);
    carried = isNewPage = false;
  }
  await carry(tabs);
}

/** The script stays with the browser context, which therefore must not serve another visit. */
async function carry(tabs: Tabs): Promise<void> {
  await tabs.lend().context().addInitScript(carryTime, tabs.time.skipped);
}
