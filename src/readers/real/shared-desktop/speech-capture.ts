// Listens to a reader that never says when it has finished.
import { setTimeout as pause } from "node:timers/promises";

export interface Utterance {
  text: string;
  /** The parts that the reader made it of, where they are known. */
  parts?: string[];
}

export interface SpeechSource {
  /** What has been said since the last call. */
  drain(): Promise<Utterance[]>;
  /** Called before anything that may cause speech. */
  arm?(): Promise<void>;
  /** The longest pause within one answer. */
  readonly gapMs?: number;
  /** How long an utterance keeps the next one from being captured. */
  speakingMs?(utterance: Utterance): number;
}

export const POLL_MS = 40;
/** How long a command may take to be answered, and the page to be reacted to. Guidepup allows NVDA the same. */
const REACTION_MS = 1000;
/** The gap that ends an answer. */
const ANSWER_GAP_MS = 200;
/** How long speech that the page gives reason to expect is waited for. */
const LATE_MS = 5000;
/** A page may never stop talking. */
const LONGEST_MS = 10_000;

/**
 * Guidepup's own capture hears nothing between commands, cuts off pending speech and joins phrases in a way that
 * cannot be undone, so its commands are sent uncaptured and this listens instead.
 */
export class SpeechCapture {
  private backlog: Utterance[] = [];

  constructor(private readonly source: SpeechSource) {}

  /** Sends a command and gives the answer. Speech from before, and speech that is no answer, is kept for `take`. */
  async ask(send: () => Promise<unknown>, answer?: RegExp, patience = REACTION_MS): Promise<Utterance[]> {
    await this.prepare();
    await send();
    const heard: Utterance[] = [];
    const longest = Math.max(patience, LONGEST_MS);
    for (let left = patience, spent = 0; left > 0 && spent < longest; left -= POLL_MS, spent += POLL_MS) {
      for (const utterance of await this.poll()) {
        if (answer && !answer.test(utterance.text)) this.backlog.push(utterance);
        else {
          heard.push(utterance);
          left = answer ? 0 : (this.source.gapMs ?? ANSWER_GAP_MS);
        }
      }
    }
    return heard;
  }

  /** Keeps what is said while `work` runs. */
  async overhear<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.prepare();
    let isWorking = true;
    const listening = (async () => {
      while (isWorking) this.keep(await this.poll());
    })();
    const working = work().finally(() => {
      isWorking = false;
    });
    await Promise.allSettled([listening, working]);
    await listening;
    return working;
  }

  async untilQuiet(): Promise<void> {
    const patience = (last: Utterance | undefined): number =>
      Math.max(REACTION_MS, this.source.gapMs ?? 0) + ((last && this.source.speakingMs?.(last)) ?? 0);
    for (
      let left = patience(this.backlog.at(-1)), spent = 0;
      left > 0 && spent < LONGEST_MS;
      left -= POLL_MS, spent += POLL_MS
    ) {
      const heard = await this.poll();
      this.keep(heard);
      if (heard.length) left = patience(heard.at(-1));
    }
  }

  /** Listens on, for a while, unless something that passes the test has been said. */
  async untilHeard(test: (utterance: Utterance) => boolean): Promise<void> {
    if (this.backlog.some(test)) return;
    for (let spent = 0; spent < LATE_MS; spent += POLL_MS) {
      const heard = await this.poll();
      this.keep(heard);
      if (heard.some(test)) return this.untilQuiet();
    }
  }

  get hasHeard(): boolean {
    return this.backlog.length > 0;
  }

  keep(utterances: Utterance[]): void {
    this.backlog.push(...utterances);
  }

  /** All that was said and not asked for. */
  take(): Utterance[] {
    return this.backlog.splice(0);
  }

  private async prepare(): Promise<void> {
    this.keep(await this.source.drain());
    await this.source.arm?.();
  }

  private async poll(): Promise<Utterance[]> {
    await pause(POLL_MS);
    return this.source.drain();
  }
}
