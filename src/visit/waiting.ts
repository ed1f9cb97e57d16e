// A visit's waits, and whose speech it hears during them.
import { setTimeout as pause } from "node:timers/promises";
import type { PageTime } from "../app/web/page-time";
import { type Occasion, waitOn } from "../app/web/rest";
import { Wait } from "../app/web/wait";
import { CouldNotTest } from "../errors";
import { READERS } from "../readers/catalogue";
import { type Announcement, isInDoubt } from "../speech/announcement";
import { shortestTimeToSay } from "../speech/duration";
import type { Turn } from "../speech/log";
import { cancellationOf, throwIfCancelled } from "./cancelling";
import { LateSpeech } from "./late-speech";
import type { Visit } from "./visit";

const LISTEN_MS = 10;
const CATCH_UP_ROUNDS = 10;
/** A page that has finished is listened to for this long in real time, before expected speech is given up. */
const LAST_WORD_MS = 60;

export class Waiting {
  private readonly late: LateSpeech;
  private readonly heardAt = new WeakMap<Announcement, number>();
  /** The turns that have been listened to for a whole timeout. */
  private readonly listenedOut = new WeakSet<Turn>();

  constructor(private readonly visit: Visit) {
    const { log, settings, matrix } = visit;
    // A real reader speaks in real time, and would drop or merge what came faster.
    this.time.maySkip = settings.skipTime && READERS[matrix.reader].simulated;
    this.time.timeout = settings.timeout;
    this.late = new LateSpeech(this.time);
    visit.reader.tabs.onChanges = (changes) => this.late.noteChanges(changes);
    log.onBegin = ({ action }) => {
      this.time.ownSince = this.time.action;
      this.late.begin(action);
    };
  }

  private get time(): PageTime {
    return this.visit.reader.tabs.time;
  }

  /** Call it for what the reader pushes, before that is logged. */
  stamp(announcement: Announcement, action: number | undefined): void {
    this.heardAt.set(announcement, this.time.now());
    this.late.noteSpeech(announcement, action);
  }

  /** Tells whether it had to wait. A page that never rests is no failure, but a verdict needs the action's own answer. */
  async rest(occasion: Occasion): Promise<boolean> {
    const { reader, settings, log } = this.visit;
    const isVerdict = occasion.endsWith("verdict");
    // A team's own Playwright calls may have set more going since.
    const isDone = isVerdict && this.listenedOut.has(log.current) && !reader.tabs.wasLent;
    const wait = waitOn(reader.tabs, occasion, isDone ? 0 : settings.timeout);
    if ((await reader.during(() => wait.finish())) === "at rest") return wait.looks > 1;
    if (occasion !== "after action" || wait.sawNewPage) this.time.outwaited = this.time.ownSince;
    if (isVerdict && wait.openRequest !== undefined) {
      throw new CouldNotTest(
        `${wait.openRequest ? `The request for ${wait.openRequest}` : "A response"} was still under way ${settings.timeout / 1000} s after ${log.current.action}, so what the page does next is not known. If the site is that slow, raise EARSHOT_TIMEOUT.`,
      );
    }
    if (isVerdict) this.listenedOut.add(log.current);
    return true;
  }

  /** Listens until `check` holds, the timeout has passed or the page can say no more, and tells whether it held. */
  async listenUntil(check: () => boolean | Promise<boolean>): Promise<boolean> {
    const { reader, settings } = this.visit;
    const { tabs } = reader;
    const wait = new Wait(tabs, { scope: "anything", limit: settings.timeout });
    let restingSince = Number.POSITIVE_INFINITY;
    for (let isOver = false; !(await check()); ) {
      if (isOver) return false;
      throwIfCancelled(this.visit);
      isOver = await reader.during(async () => {
        // What the last look heard is checked before any pause.
        if (Number.isFinite(restingSince)) await pause(LISTEN_MS);
        const progress = await wait.look();
        restingSince = progress === "at rest" ? Math.min(restingSince, Date.now()) : Number.POSITIVE_INFINITY;
        if (progress !== "at rest") return progress === "timed out";
        return wait.isOver || (tabs.time.maySkip && !tabs.wasLent && Date.now() > restingSince + LAST_WORD_MS);
      });
    }
    return true;
  }

  /** The time that listening itself takes is added, so that every timer that is due by the end has run. */
  async listenFor(ms: number): Promise<void> {
    const { reader } = this.visit;
    await reader.during(async () => {
      await this.catchUp();
      const end = this.time.now() + ms;
      for (let rounds = 0; this.time.now() < end && rounds < CATCH_UP_ROUNDS; rounds++) {
        // The browser keeps the process alive. The timer must not, or it would hold up Ctrl+C.
        await pause(end - this.time.now(), undefined, { ref: false, signal: cancellationOf(this.visit) });
        await this.catchUp();
      }
    });
  }

  /** Listens until nothing can cut this speech off any more. Tells whether it stands as the action's own. */
  async hearOut(speech: Announcement[]): Promise<boolean> {
    const { reader } = this.visit;
    const endOf = (each: Announcement): number =>
      each.cause === "page load" ? 0 : (this.heardAt.get(each) ?? Number.NEGATIVE_INFINITY) + shortestTimeToSay(each);
    const limit = speech.reduce((latest, each) => Math.max(latest, endOf(each)), 0) - this.time.now();
    if (limit > 0 && reader.whatMayCutShort) {
      const wait = new Wait(reader.tabs, { scope: "own", limit, onNewPage: { limit: 0 } });
      await reader.during(() => wait.finish());
    }
    // Only the page can say whose the speech of another reader is.
    if (!reader.whatMayCutShort && speech.some(({ cause }) => cause !== "cursor"))
      await reader.during(() => this.catchUp());
    return !speech.some(isInDoubt);
  }

  private catchUp(): Promise<unknown> {
    return this.visit.reader.tabs.ask({ scope: "soon", horizon: 0 });
  }
}
