// One visit to a site with one reader. The files beside this one are what can be done during it.
import type { Page } from "playwright";
import type { ProgramChoice } from "../app/native/program";
import { giveClipboard } from "../app/web/clipboard";
import { sendHeaders } from "../app/web/headers";
import type { Occasion } from "../app/web/rest";
import { CouldNotTest, WrongSpeech } from "../errors";
import { LIMITS } from "../limits";
import { READERS } from "../readers/catalogue";
import { hostFor } from "../readers/hosts";
import { describeMatrix, type Matrix } from "../readers/matrix";
import type { Ability, Listener, Reader } from "../readers/reader";
import { secretsIn } from "../settings/access";
import { contextOptionsFor } from "../settings/context";
import { READER_NAMES, type Settings } from "../settings/settings";
import { type Announcement, isInDoubt } from "../speech/announcement";
import { AnnouncementLog } from "../speech/log";
import { Secrets } from "../speech/secrets";
import { ProgramWaiting } from "./program-waiting";
import { Waiting } from "./waiting";

type Connect = (listener: Listener) => Promise<{ reader: Reader; matrix: Matrix }>;

export class Visit {
  waiting: Pick<Waiting, keyof Waiting>;
  private dropClipboard: (() => void) | undefined;
  private stopHeaders: (() => Promise<void>) | undefined;

  private constructor(
    readonly settings: Settings,
    public reader: Reader,
    public matrix: Matrix,
    private readonly listener: Listener,
    readonly log: AnnouncementLog,
    readonly secrets: Secrets,
  ) {
    this.waiting = new Waiting(this);
  }

  /** Begins on a blank page. The reader and its browser are started once and kept: see `stopHosts`. */
  static async start(settings: Settings): Promise<Visit> {
    const options = contextOptionsFor(settings);
    const visit = await Visit.connect(settings, async (listener) => {
      const host = await hostFor(settings);
      return { reader: await host.open(options, listener), matrix: host.matrix };
    });
    const { baseUrl, headers } = settings;
    try {
      const { page } = visit.reader.tabs;
      visit.dropClipboard = await giveClipboard(page.context());
      if (baseUrl && headers) visit.stopHeaders = await sendHeaders(page, new URL(baseUrl).origin, headers);
      return visit;
    } catch (error) {
      await visit.close();
      throw error;
    }
  }

  /** Begins on a Playwright page that is open already. */
  static attach(page: Page, settings: Settings): Promise<Visit> {
    return Visit.connect(settings, (listener) => {
      const { driver, title } = READERS[settings.reader];
      const { attach } = driver();
      if (attach) return attach(page, settings, listener);
      throw new CouldNotTest(`${title} needs a browser of its own, so it cannot attach to a page. Open a URL instead.`);
    });
  }

  private static async connect(settings: Settings, connect: Connect): Promise<Visit> {
    const log = new AnnouncementLog();
    const secrets = new Secrets();
    for (const secret of secretsIn(settings)) secrets.add(secret);
    let visit: Visit | undefined;
    let unprompted = 0;
    let turn = log.current;
    const listener: Listener = (announcement, action) => {
      visit?.waiting.stamp(announcement, action);
      if (turn !== log.current) unprompted = 0;
      if (announcement.cause === "live region") unprompted++;
      turn = log.current;
      if (unprompted <= LIMITS.announcementsPerStep) return log.add(announcement);
      visit?.reader.tabs.fail(
        `The page made more than ${LIMITS.announcementsPerStep} announcements after ${turn.action}. A live region is flooding the reader.`,
      );
    };
    const { reader, matrix } = await connect(listener);
    visit = new Visit(settings, reader, matrix, listener, log, secrets);
    return visit;
  }

  /** Reads a native program from here on, in place of the page or of an earlier program. */
  async openProgram(choice: ProgramChoice): Promise<void> {
    const opened = await (await hostFor(this.settings)).openProgram?.(choice, this.listener);
    if (!opened) throw new CouldNotTest(`${READERS[this.matrix.reader].title} cannot read native programs.`);
    await this.close();
    this.stopHeaders = this.dropClipboard = undefined;
    ({ reader: this.reader, matrix: this.matrix } = opened);
    this.waiting = new ProgramWaiting(this);
  }

  /** The current tab, for a team's own Playwright calls. What they make the page say is logged too. */
  get page(): Page {
    return this.reader.tabs.lend();
  }

  /** Everything spoken as a result of the last action, and not cut off. */
  get announcement(): Announcement[] {
    return this.log.current.speech.filter((each) => !isInDoubt(each));
  }

  /** What else was spoken since the last action. It satisfies no expectation, and fails a check for absence. */
  get overheard(): Announcement[] {
    return this.log.current.speech.filter(isInDoubt);
  }

  /** Both, in the order in which they were spoken. */
  get allSpoken(): Announcement[] {
    return this.log.current.speech;
  }

  /** Waits for the page to rest, listening. Tells whether it had to wait. */
  rest(occasion: Occasion): Promise<boolean> {
    return this.waiting.rest(occasion);
  }

  /** Starts a new announcement with what `work` makes the reader say. `travel` comes first, unheard. */
  async act(action: string, work: () => Promise<unknown>, travel?: () => Promise<unknown>): Promise<void> {
    await this.rest("before action");
    await travel?.();
    this.log.begin(action);
    await work();
    await this.rest("after action");
  }

  /** Starts a new announcement with what a move of the cursor gives. */
  async read(action: string, move: () => Promise<Announcement[]>, isWalk = false): Promise<void> {
    await this.rest("before action");
    const speech = await move();
    this.log.begin(action, isWalk);
    this.hear(speech);
  }

  /** Runs a search or a sweep. Its speech is `announcement` while it runs, and leaves no trace in the log. */
  async offRecord<Result>(work: () => Promise<Result>): Promise<Result> {
    const restore = this.log.setAside();
    try {
      return await work();
    } finally {
      restore();
    }
  }

  /** Adds speech from a move of the cursor to the current announcement. */
  hear(speech: Announcement[]): void {
    for (const announcement of speech) this.log.add(announcement);
  }

  /** Listens until `check` holds or the timeout has passed, and tells which. */
  listenUntil(check: () => boolean | Promise<boolean>): Promise<boolean> {
    return this.waiting.listenUntil(check);
  }

  /** Fails, naming the readers that can, unless this reader has the ability. */
  require(ability: Ability): void {
    const { abilities, title } = READERS[this.matrix.reader];
    if (abilities.includes(ability)) return;
    const able = READER_NAMES.filter((name) => READERS[name].abilities.includes(ability));
    throw new CouldNotTest(
      `${title} cannot ${ability}. Run this step with EARSHOT_READER set to ${able.join(" or ")}.`,
    );
  }

  /** The error for a page that said the wrong thing: the lines that are given, then the matrix. */
  wrongSpeech(...lines: (string | undefined)[]): WrongSpeech {
    return new WrongSpeech(
      this.secrets.mask([...lines, this.log.current.note, describeMatrix(this.matrix)].filter(Boolean).join("\n")),
    );
  }

  async close(): Promise<void> {
    this.dropClipboard?.();
    await Promise.all([this.reader.close(), this.stopHeaders?.()]);
  }
}
