// Brings the page back to the state in which the audit found it.
import type { Cookie } from "playwright";
import { fingerprint, readStorage, type Stored, writeStorage } from "../../app/web/injected/audit/seen";
import { LIMITS } from "../../limits";
import { reload } from "../../visit/opening";
import type { Sweep } from "../sweep";

export async function fingerprintOf(sweep: Sweep): Promise<string> {
  return (await sweep.inFrames(fingerprint)).map(([, print]) => print).join();
}

export class FreshState {
  private constructor(
    private readonly sweep: Sweep,
    private readonly start: { url: string; cookies: Cookie[]; stored: Stored },
    private readonly replay: (() => Promise<void>) | undefined,
  ) {}

  static async remember(sweep: Sweep, replay: (() => Promise<void>) | undefined): Promise<FreshState> {
    const { page } = sweep.visit.reader.tabs;
    const start = { url: page.url(), cookies: await page.context().cookies(), stored: await sweep.inPage(readStorage) };
    return new FreshState(sweep, start, replay);
  }

  /** A page that came from no address, as with `setContent`, would come back empty. */
  get canRestore(): boolean {
    return this.start.url !== "about:blank";
  }

  /** Loads the page again, with the cookies and storage that it had, and does the scenario's steps again. */
  async restore(): Promise<void> {
    const { sweep } = this;
    const { visit } = sweep;
    const { tabs } = visit.reader;
    const { url, cookies, stored } = this.start;
    const [context, here] = [tabs.page.context(), new URL(tabs.page.url())];
    await tabs.closeDialog(false);
    if (here.origin === new URL(url).origin) await sweep.answer(tabs.page.evaluate(writeStorage, stored));
    // A server may have replaced a cookie by one that it now expects, so those that only it sets are left.
    const isPages = ({ httpOnly }: Cookie): boolean => !httpOnly;
    const now = (await context.cookies()).filter(isPages);
    if (JSON.stringify(now) !== JSON.stringify(cookies.filter(isPages))) {
      for (const { name, domain, path } of now) await context.clearCookies({ name, domain, path });
      await context.addCookies(cookies.filter(isPages));
    }
    sweep.wasReloaded = true;
    sweep.forget();
    // An address with a fragment would only be scrolled to.
    if (url.includes("#") && here.href.split("#")[0] === url.split("#")[0]) {
      if (here.href !== url) await visit.reader.load(() => tabs.answer(tabs.page.goto(url)));
      await reload(visit);
    } else await visit.reader.load(() => loadAgain(sweep, url));
    await visit.rest("after load");
    await this.replay?.().catch(() =>
      sweep.notes.add("The scenario's steps could not all be done again after a reload."),
    );
    await sweep.restFully();
  }
}

/** Whatever its status, which was accepted when it was first opened. */
function loadAgain(sweep: Sweep, url: string): Promise<unknown> {
  const going = sweep.visit.reader.tabs.page.goto(url, { waitUntil: "domcontentloaded", timeout: LIMITS.navigationMs });
  return sweep.visit.reader.tabs.answer(going, LIMITS.navigationMs + LIMITS.answerMs);
}
