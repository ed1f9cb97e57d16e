// The driver's end of the agent that runs Guidepup's reader in the current page.
import { randomUUID } from "node:crypto";
import type { ElementHandle, Page } from "playwright";
import type { Agent, Report } from "../../app/web/injected/guidepup/agent";
import { callAgent, callBack, hasMissedSpeech, hasOpenedTab } from "../../app/web/injected/guidepup/call";
import { installAgent } from "../../app/web/injected/guidepup/install";
import { watchGuidepupGaps } from "../../app/web/injected/main-world/guidepup-gaps";
import type { Tabs } from "../../app/web/tabs";
import { Mute } from "../mute";
import type { Listener } from "../reader";
import { announceHeard } from "./speech";

type Call<Name extends keyof Agent> = [Name, ...Parameters<Agent[Name]>];
type Answer<Name extends keyof Agent> = Awaited<ReturnType<Agent[Name]>>;

const DOCUMENT_GONE = /context was destroyed|navigat|closed|detached|no such frame|cannot find context/i;
const REMEDY = "Use EARSHOT_READER=virtual for this page.";

export class Connection {
  readonly mute = new Mute();
  private readonly key = randomUUID();
  /** How much of each document's speech has been passed on. */
  private readonly passedOn = new Map<number, number>();
  private document = 0;
  private followed: Page | undefined;

  private constructor(
    private readonly tabs: Tabs,
    private readonly listener: Listener,
  ) {}

  static async open(tabs: Tabs, listener: Listener): Promise<Connection> {
    const connection = new Connection(tabs, listener);
    await tabs.addScript(`(${watchGuidepupGaps})()`);
    tabs.onSwitch = async (tab) => {
      await tab.waitForLoadState("domcontentloaded");
      void connection.follow(tab);
    };
    // What a page said before the reader came is not part of the visit.
    await connection.mute.during(() => connection.settle());
    void connection.follow(tabs.page);
    return connection;
  }

  /** Passes on all that the page has made the reader say. */
  async settle(): Promise<void> {
    const { tabs } = this;
    const missed = Promise.all(tabs.frames.map((frame) => frame.evaluate(hasMissedSpeech).catch(() => false)));
    const { page } = tabs;
    const opened = page.evaluate(hasOpenedTab).catch(() => false);
    this.passOn(await this.call("settle", this.known));
    if ((await tabs.answer(opened)) && tabs.page === page) tabs.expectTab();
    if ((await tabs.answer(missed))?.includes(true) && !this.mute.isOn) {
      tabs.fail(
        `Guidepup's virtual reader cannot hear a live region in a frame or shadow root, and one spoke. ${REMEDY}`,
      );
    }
    tabs.assertUsable();
  }

  call<Name extends keyof Agent>(...call: Call<Name>): Promise<Answer<Name> | undefined> {
    return this.unlessGone(this.ask(this.tabs.page, call));
  }

  async element<Name extends keyof Agent>(...call: Call<Name>): Promise<ElementHandle<Element> | undefined> {
    const handle = await this.unlessGone(this.tabs.page.evaluateHandle(callAgent, [this.key, ...call] as never));
    return handle?.asElement() ?? undefined;
  }

  async bookmark(): Promise<() => Promise<void>> {
    const restore = await this.unlessGone(this.tabs.page.evaluateHandle(callAgent, [this.key, "bookmark"] as never));
    return async () => void (restore && (await this.unlessGone(restore.evaluate(callBack))));
  }

  /** A page that stays open must be left as it was found. */
  async close(staysOpen: boolean): Promise<void> {
    this.followed = undefined;
    if (staysOpen) await this.tabs.page.evaluate(callAgent, [this.key, "stop"] as never).catch(() => {});
  }

  /** An action may replace its document or close its tab, which is no fault. */
  unlessGone<Result>(question: Promise<Result>): Promise<Result | undefined> {
    return this.tabs.answer(
      question.catch((error) => (DOCUMENT_GONE.test(error.message) ? undefined : Promise.reject(error))),
    );
  }

  private get known(): Omit<Report, "speech"> {
    return { document: this.document, from: this.passedOn.get(this.document) ?? 0 };
  }

  private async ask<Name extends keyof Agent>(page: Page, call: Call<Name>): Promise<Answer<Name> | undefined> {
    const send = (): Promise<unknown> => page.evaluate(callAgent, [this.key, ...call] as never);
    const answer = await send();
    if (answer !== null) return answer as Answer<Name>;
    await page.evaluate(installAgent, this.key);
    return ((await send()) ?? undefined) as Answer<Name> | undefined;
  }

  /** Keeps a question open in each of the tab's documents, for as long as it is the current tab. */
  private async follow(page: Page): Promise<void> {
    if (this.followed === page) return;
    this.followed = page;
    while (this.followed === page && !page.isClosed()) {
      try {
        const report = await this.ask(page, ["awaitSpeech", this.known]);
        if (this.followed === page) this.passOn(report);
      } catch (error) {
        // Any other fault comes again in the next step, and fails it.
        if (!DOCUMENT_GONE.test((error as Error).message)) return;
      }
    }
  }

  private passOn(report: Report | undefined): void {
    if (!report) return;
    const { document, from, speech } = report;
    const count = this.passedOn.get(document) ?? 0;
    this.document = document;
    this.passedOn.set(document, Math.max(count, from + speech.length));
    for (const heard of this.mute.isOn ? [] : speech.slice(count - from)) {
      if (heard.cause !== "out of reach") this.listener(announceHeard(heard));
      else this.tabs.fail(`Guidepup's virtual reader cannot follow focus into <${heard.tag}>. ${REMEDY}`);
    }
  }
}
