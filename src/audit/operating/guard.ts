// While controls are operated, nothing that could change data leaves the page.
import type { BrowserContext, Disposable, Download, Page, Route, Worker } from "playwright";
import { guardRequests, guardWindows, hasStopped, liftGuard } from "../../app/web/injected/audit/main-world/guard";
import type { Sweep } from "../sweep";

const EVERYTHING = (): boolean => true;

export class Guard {
  private stopped = 0;
  private readonly scripts: Disposable[] = [];
  private readonly page: Page;
  private readonly context: BrowserContext;

  constructor(
    private readonly sweep: Sweep,
    private readonly allowsRequests: boolean,
  ) {
    // Lent, because its routes, scripts and cookies must not reach the next visit.
    this.page = sweep.visit.reader.tabs.lend();
    this.context = this.page.context();
  }

  async raise(): Promise<void> {
    this.sweep.hold.letsFormsPost = this.allowsRequests;
    this.page.on("download", this.cancel);
    this.scripts.push(await this.context.addInitScript(`(${guardWindows})()`));
    if (this.allowsRequests) return;
    this.page.on("worker", this.guardWorker);
    this.context.on("serviceworker", this.guardWorker);
    this.scripts.push(await this.context.addInitScript(`(${guardRequests})()`));
    await this.context.route(EVERYTHING, this.filter);
    await Promise.all([this.sweep.inFrames(guardRequests), this.inWorkers(guardRequests)]);
  }

  /** A shared worker that is running already is out of reach, until the page that holds it has gone. */
  async hasSharedWorker(): Promise<boolean> {
    if (this.allowsRequests || this.context.browser()?.browserType().name() !== "chromium") return false;
    const session = await this.context.newCDPSession(this.page);
    const [{ targetInfo }, { targetInfos }] = await Promise.all([
      session.send("Target.getTargetInfo"),
      session.send("Target.getTargets"),
    ]);
    await session.detach();
    return targetInfos.some(
      ({ type, browserContextId }) => type === "shared_worker" && browserContextId === targetInfo.browserContextId,
    );
  }

  /** Whether a request or a message has been stopped since this was last asked. */
  async hasStopped(): Promise<boolean> {
    if (this.allowsRequests) return false;
    const inFrames = (await this.sweep.inFrames(hasStopped)).map(([, answer]) => answer);
    const inWorkers = await this.inWorkers(hasStopped);
    const { stopped } = this;
    this.stopped = 0;
    return stopped > 0 || [...inFrames, ...inWorkers].includes(true);
  }

  async lift(): Promise<void> {
    this.page.off("download", this.cancel).off("worker", this.guardWorker);
    this.context.off("serviceworker", this.guardWorker);
    await Promise.allSettled([
      ...this.scripts.map((script) => script.dispose()),
      this.context.unroute(EVERYTHING, this.filter),
    ]);
    await Promise.allSettled([this.sweep.inFrames(liftGuard), this.inWorkers(liftGuard)]);
  }

  private get workers(): Worker[] {
    return [...this.page.workers(), ...this.context.serviceWorkers()];
  }

  /** A worker that is busy or asleep does not answer, and has nothing to send meanwhile. */
  private inWorkers<Result>(question: () => Result): Promise<(Result | undefined)[]> {
    const late = (): Promise<undefined> => new Promise((resolve) => setTimeout(resolve, 1000, undefined).unref());
    return Promise.all(
      this.workers.map((worker) => Promise.race([worker.evaluate(question).catch(() => undefined), late()])),
    );
  }

  private readonly guardWorker = (worker: Worker): void => void worker.evaluate(guardRequests).catch(() => {});

  private readonly cancel = (download: Download): void => void download.cancel().catch(() => {});

  private readonly filter = (route: Route): Promise<void> => {
    const isSafe = /^(?:GET|HEAD)$/.test(route.request().method());
    if (!isSafe) this.stopped++;
    // "aborted" leaves a page that was sending a form where it is.
    return (isSafe ? route.fallback() : route.abort("aborted")).catch(() => {});
  };
}
