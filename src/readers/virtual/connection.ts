// The reader's protocol connections to one tab: one for the page, and one for each frame in another process.
import type { Frame, Page } from "playwright";
import { carryTime } from "../../app/web/injected/carry-time";
import type { Origin } from "../../app/web/injected/outlook";
import { installObserver } from "../../app/web/injected/virtual/observer";
import { openSession, type Session } from "../../app/web/playwright/session";
import { OWN_WORLD, worldToShare } from "../../app/web/playwright/world";
import { PageDocument } from "./document";
import { Interception } from "./interception";

const BINDING = "earshotCall";
const OBSERVER_SOURCE = `(${installObserver})("${BINDING}")`;
/** As long as a page may take to load, so that the lead need not be set anew at every skip. */
const CARRY_STEP_MS = 500;

export interface ConnectionEvents {
  onMoment(connection: Connection, document: PageDocument): void;
  onTabOpening(): void;
  onLeaving(document: PageDocument, origin: Origin): void;
}

export class Connection {
  readonly documents = new Map<string, PageDocument>();
  /** Frames that are still being connected to. */
  connecting = 0;
  /** Those of the visit that is using this tab. */
  events: ConnectionEvents | undefined;
  /** A page has used something that outlives it, such as a service worker. */
  hasLeftTraces = false;
  /** How many requests have been made that go on after their page. */
  beacons = 0;
  hasUsedDatabase = false;
  /** Those whose web storage or cookies a script has used, and which have not been cleared since. */
  readonly storingOrigins = new Set<string>();
  readonly interception: Interception;
  private carried = 0;
  private carrying: Promise<{ identifier: string } | undefined> | undefined;
  mainFrameId = "";
  private readonly sessions = new Set<Session>();
  private readonly connectedFrames = new Set<Frame>();
  private readonly parents = new Map<string, string>();

  private constructor(
    readonly page: Page,
    readonly session: Session,
  ) {
    this.interception = new Interception(page, session);
  }

  /** Without `events`, the page must be a new, blank one. */
  static async open(page: Page, events?: ConnectionEvents): Promise<Connection> {
    const connection = new Connection(page, await openSession(page));
    connection.events = events;
    const world = events ? OWN_WORLD : await worldToShare(connection.session);
    page.on("framenavigated", connection.connectFrame);
    await Promise.all([connection.listen(connection.session, world), ...page.frames().map(connection.connectFrame)]);
    return connection;
  }

  get main(): PageDocument | undefined {
    return this.documents.get(this.mainFrameId);
  }

  parentOf(document: PageDocument): PageDocument | undefined {
    return this.documents.get(this.parents.get(document.frameId) ?? "");
  }

  /** Starts the date of this tab's later documents so far ahead, so that it never goes back at a page load. */
  carryTime(least: number): void {
    const { session, carrying } = this;
    const ms = Math.ceil(least / CARRY_STEP_MS) * CARRY_STEP_MS;
    if (ms === this.carried) return;
    this.carried = ms;
    const source = `(${carryTime})(${ms})`;
    this.carrying = ms
      ? session.send("Page.addScriptToEvaluateOnNewDocument", { source }).catch(() => undefined)
      : undefined;
    carrying
      ?.then((script) => script && session.send("Page.removeScriptToEvaluateOnNewDocument", script))
      .catch(() => {});
  }

  async close(): Promise<void> {
    this.page.off("framenavigated", this.connectFrame);
    await Promise.allSettled([...this.documents.values()].map((document) => document.call("stop")));
    await Promise.allSettled([...this.sessions].map((session) => session.detach()));
  }

  private readonly connectFrame = async (frame: Frame): Promise<void> => {
    if (!frame.parentFrame() || this.connectedFrames.has(frame)) return;
    this.connectedFrames.add(frame);
    this.connecting++;
    try {
      const session = await openSession(this.page, frame);
      session.on("close", () => this.connectedFrames.delete(frame));
      await this.listen(session);
    } catch {
      // The frame is in its parent's process, and so on its connection, or it has gone.
      this.connectedFrames.delete(frame);
    } finally {
      this.connecting--;
    }
  };

  private async listen(session: Session, world = OWN_WORLD): Promise<void> {
    const own = (): PageDocument[] => [...this.documents.values()].filter((document) => document.session === session);
    const drop = (documents: PageDocument[]): void => {
      for (const document of documents) {
        document.isGone = true;
        this.documents.delete(document.frameId);
      }
    };
    const withContext = (id: number): PageDocument[] => own().filter(({ contextId }) => contextId === id);
    this.sessions.add(session);
    session.on("Runtime.executionContextCreated", ({ context }) => {
      const frameId = String(context.auxData?.frameId);
      if (context.name === world) this.documents.set(frameId, new PageDocument(session, frameId, context.id));
    });
    session.on("Runtime.executionContextDestroyed", ({ executionContextId }) => drop(withContext(executionContextId)));
    session.on("Runtime.executionContextsCleared", () => drop(own()));
    session.on("close", () => {
      drop(own());
      this.sessions.delete(session);
    });
    session.on("Runtime.bindingCalled", ({ executionContextId, payload }) => {
      const [call, origin = ""] = payload.split(" ");
      const [document] = withContext(executionContextId);
      if (call === "trace") this.hasLeftTraces = true;
      else if (call === "beacon") this.beacons++;
      else if (call === "database") this.hasUsedDatabase = true;
      else if (call === "stored") this.storingOrigins.add(origin);
      else if (call === "cleared") this.storingOrigins.delete(origin);
      else if (document && call === "leaving") this.events?.onLeaving(document, JSON.parse(origin));
      else if (document && this.events) this.events.onMoment(this, document);
      // A tab between two visits has nobody to take its moment, and must not be left waiting.
      else document?.call("release").catch(() => {});
    });
    session.on("Page.frameAttached", ({ frameId, parentFrameId }) => this.parents.set(frameId, parentFrameId));
    session.on("Page.frameDetached", ({ frameId, reason }) => reason === "remove" && this.parents.delete(frameId));
    session.on("Page.windowOpen", () => this.events?.onTabOpening());

    const learnFrames = ({ frame, childFrames = [] }: FrameTree): void => {
      if (frame.parentId) this.parents.set(frame.id, frame.parentId);
      else this.mainFrameId = frame.id;
      childFrames.forEach(learnFrames);
    };
    await Promise.all([
      session.send("Page.enable"),
      session.send("Page.getFrameTree").then(({ frameTree }) => learnFrames(frameTree)),
      session.send("Runtime.enable"),
      session.send("Accessibility.enable"),
      session.send("Runtime.addBinding", { name: BINDING, executionContextName: world }),
      session.send("Page.addScriptToEvaluateOnNewDocument", {
        source: OBSERVER_SOURCE,
        worldName: world,
        runImmediately: true,
      }),
    ]);
  }
}

interface FrameTree {
  frame: { id: string; parentId?: string };
  childFrames?: FrameTree[];
}
