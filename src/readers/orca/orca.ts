// One running Orca: its keys, its speech, and knowing when it has finished.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Frame } from "playwright";
import { sendFence } from "../../app/web/injected/orca/fence";
import type { Tabs } from "../../app/web/tabs";
import { LIMITS } from "../../limits";
import { Accelerator, type Answer, type Question } from "./accelerator";
import type { Desktop } from "./desktop";
import { writePreferences } from "./preferences";
import { serveSpeech, type Utterance } from "./speech-server";
import { waitForStillness } from "./stillness";

/** How long a page that never stops changing can hold up one step. */
const RESTLESS_MS = 3000;
const RESTLESS_MOVE_MS = 500;
const FENCE_MS = 200;
const FENCE_TRIES = 10;
const FRAME_FENCE_MS = 500;
const STUCK_MS = 60_000;

export class Orca {
  private heard: Utterance[] = [];
  private accelerator: Accelerator | undefined;
  private readonly servers: Server[] = [];
  private pid = 0;
  private presses = 0;
  private fences = 0;
  /** Frames that are hidden from readers, whose fences are not waited for until one arrives. */
  private readonly hiddenFrames = new WeakSet<Frame>();

  /** A page whose fence never came, as happens when it is empty. */
  private unfencedUrl: string | undefined;

  constructor(private readonly desktop: Desktop) {}

  get isAccelerated(): boolean {
    return !!this.accelerator;
  }

  async version(): Promise<string> {
    const { stdout } = await promisify(execFile)("orca", ["--version"], { env: this.desktop.env });
    return /\d+(?:\.\w+)*/.exec(stdout)?.[0] ?? stdout.trim();
  }

  /** The accelerator is used if it is wanted and finds what it needs in this Orca. */
  async start(accelerate: boolean): Promise<void> {
    const { desktop } = this;
    const [folder, speech, control] = ["orca", "speech", "control"].map((name) => join(desktop.folder, name)) as [
      string,
      string,
      string,
    ];
    writePreferences(folder);
    const speechServer = serveSpeech(speech, (utterance) => this.heard.push(utterance));
    const controlServer = createServer((socket) => {
      this.accelerator = new Accelerator(socket);
    });
    this.servers.push(speechServer, controlServer.listen(control));
    const child = desktop.processes.start("orca", ["--user-prefs", folder], {
      ...desktop.env,
      PATH: `${folder}:${process.env.PATH}`,
      SPEECHD_ADDRESS: `unix_socket:${speech}`,
      SPEECHD_CMD: "/bin/false",
      EARSHOT_ACCELERATOR: accelerate ? control : undefined,
    });
    this.pid = child.pid ?? 0;
    await this.whileAlive(once(speechServer, "connection"));
    await this.whileAlive<unknown>(
      this.accelerator?.ask({ ms: 0 }) ?? waitForStillness(this.pid, LIMITS.answerMs, () => this.heard.length > 0),
    );
  }

  /** All that was said since the last call. */
  takeSpeech(): Utterance[] {
    return this.heard.splice(0);
  }

  /** Presses one of Orca's own keys and waits for what it says. Gives the cursor's place, where that is known. */
  async command(keys: string, tabs: Tabs): Promise<string | undefined> {
    await this.press(keys);
    // Orca's moves echo back from the page. An echo that came after the next key would pull the cursor back.
    if (this.accelerator && (tabs.dialog || (await this.fence(tabs)))) {
      return (await this.ask({ ms: RESTLESS_MOVE_MS, idle: true, caret: true })).caret ?? undefined;
    }
    await this.waitForStillness();
    return undefined;
  }

  /** Presses a key as a person does, so that Orca sees it before the page. */
  async press(keys: string): Promise<void> {
    await this.whileAlive(this.desktop.press(keys));
    if (!this.accelerator) return;
    const { presses } = await this.ask({ ms: RESTLESS_MS, presses: this.presses + 1 });
    this.presses = presses;
  }

  /** Waits until Orca has said all that it will about what the page has done so far. */
  async catchUp(tabs: Tabs): Promise<void> {
    // Events of one batch come in any order, so only a second fence is sure to follow them all.
    const isFenced = this.accelerator && (await this.fence(tabs)) && (await this.fence(tabs));
    await (isFenced ? this.ask({ ms: RESTLESS_MS, idle: true }) : this.waitForStillness());
  }

  async forgetSpeech(): Promise<void> {
    if (this.accelerator) await this.ask({ ms: 0, forget: true });
    this.heard = [];
    this.unfencedUrl = undefined;
  }

  close(): void {
    for (const server of this.servers) server.close();
  }

  /** Tells whether the page's fence came through. Each frame has its own events, and so its own fence. */
  private async fence(tabs: Tabs): Promise<boolean> {
    // The browser sends no events for a blank page.
    const hasEvents = (frame: Frame): boolean => !["", "about:blank"].includes(frame.url());
    if (!hasEvents(tabs.page.mainFrame()) || tabs.page.url() === this.unfencedUrl) return false;
    const frames = tabs.page.frames().filter((frame) => hasEvents(frame));
    const [main = "", ...others] = frames.map(() => `earshot-fence-${++this.fences}`);
    const send = (frame: Frame, index: number): Promise<boolean> =>
      frame.evaluate(sendFence, [main, ...others][index] as string).catch(() => false);
    // A page that is still arriving loses its events.
    for (let tries = 0; tries < FENCE_TRIES; tries++) {
      const sent = await tabs.answer(Promise.all(frames.map(send)));
      if (!sent?.[0]) return false;
      if ((await this.ask({ ms: FENCE_MS, fences: [main] })).missing.length) continue;
      for (const [index, mark] of others.entries()) {
        const frame = frames[index + 1] as Frame;
        const { missing } = await this.ask({ ms: this.hiddenFrames.has(frame) ? 0 : FRAME_FENCE_MS, fences: [mark] });
        if (missing.length) this.hiddenFrames.add(frame);
        else this.hiddenFrames.delete(frame);
      }
      return true;
    }
    this.unfencedUrl = tabs.page.url();
    return false;
  }

  private waitForStillness(): Promise<void> {
    return this.whileAlive(waitForStillness(this.pid, RESTLESS_MS));
  }

  private ask(question: Question): Promise<Answer> {
    return this.whileAlive((this.accelerator as Accelerator).ask(question));
  }

  private async whileAlive<Result>(work: Promise<Result>): Promise<Result> {
    return this.desktop.processes.answer("Orca", work, STUCK_MS);
  }
}
