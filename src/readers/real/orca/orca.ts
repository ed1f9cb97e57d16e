// One running Orca: its keys, its speech, and knowing when it has finished.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import type { PrivateDesktop } from "../../../app/native/private-desktop";
import { LIMITS } from "../../../limits";
import type { Mode } from "../../reader";
import {
  Accelerator,
  type Answer,
  type Question,
  type Spoken,
  type WindowAnswer,
  type WindowRequest,
} from "./accelerator";
import { MODE } from "./messages";
import { writePreferences } from "./preferences";
import { serveSpeech, type Utterance } from "./speech-server";
import { waitForStillness } from "./stillness";

/** How long a page that never stops changing can hold up one step. */
const RESTLESS_MS = 3000;
const RESTLESS_MOVE_MS = 500;
const FOCUS_MS = 10;
const FLUSH_MS = 20;
const STUCK_MS = 60_000;

export class Orca {
  mode: Mode = "browse";
  private heard: Utterance[] = [];
  private accelerator: Accelerator | undefined;
  private readonly servers: Server[] = [];
  private pid = 0;
  private presses = 0;

  constructor(private readonly desktop: PrivateDesktop) {}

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
    const speechServer = serveSpeech(speech, (utterance) => this.hear(utterance));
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
      this.accelerator?.ask({ ms: 0 }) ??
        waitForStillness(this.pid, LIMITS.answerMs, { until: () => this.heard.length > 0 }),
    );
  }

  /** All that was said since the last call. */
  takeSpeech(): Utterance[] {
    return this.heard.splice(0);
  }

  /** Presses a key as a person does, so that Orca sees it first. Tells whether Orca kept it, where that is known. */
  async press(keys: string): Promise<boolean | undefined> {
    await this.whileAlive(this.desktop.press(keys));
    if (!this.accelerator) return undefined;
    return (await this.ask({ ms: RESTLESS_MS, presses: this.presses + 1 })).kept;
  }

  /** Tells whether the mark came in time. */
  async awaitFence(mark: string, ms: number): Promise<boolean> {
    return !(await this.ask({ ms, fences: [mark] })).missing.length;
  }

  /** Since the last key. It waits a moment for that. */
  async hasFocusMoved(): Promise<boolean> {
    return (await this.ask({ ms: FOCUS_MS, focus: true })).hasFocusMoved;
  }

  /** Waits until no event or live message is waiting. */
  async untilIdle(): Promise<void> {
    await this.ask({ ms: RESTLESS_MS, idle: true });
  }

  /** Ask it after a fence. Tells whether Orca is sure to have had no key and no other event since it was last idle. */
  async isUndisturbed(): Promise<boolean> {
    return (await this.ask({ ms: FLUSH_MS, flush: true })).isUndisturbed;
  }

  async placeWhenIdle(): Promise<string | undefined> {
    return (await this.ask({ ms: RESTLESS_MOVE_MS, idle: true, caret: true })).caret ?? undefined;
  }

  /** Tells whether this Orca could be told, without a key, that its cursor's move is over. */
  async endMove(): Promise<boolean> {
    return !!this.accelerator && (await this.ask({ ms: 0, endMove: true })).hasEndedMove;
  }

  /** Says nothing without the accelerator. */
  async speak(what: Spoken): Promise<void> {
    if (this.accelerator) await this.ask({ ms: 0, speak: what });
  }

  async askWindow(window: WindowRequest): Promise<WindowAnswer> {
    return (await this.ask({ ms: 0, window })).window ?? {};
  }

  async quietMs(): Promise<number> {
    return (await this.ask({ ms: 0 })).quiet;
  }

  /** The slow way to know that Orca has finished, which needs no accelerator and no fence. */
  async untilStill(): Promise<undefined> {
    await this.whileAlive(waitForStillness(this.pid, RESTLESS_MS));
    if (this.accelerator) await this.ask({ ms: 0 });
  }

  /** Waits until Orca has said something like this, or has gone still without. */
  async untilSaid(words: RegExp): Promise<void> {
    const hasSaid = (): boolean => this.heard.some(({ text }) => words.test(text));
    await this.whileAlive(waitForStillness(this.pid, RESTLESS_MS, { unless: this.accelerator && hasSaid }));
    if (this.accelerator) await this.untilIdle();
  }

  async forgetSpeech(): Promise<void> {
    if (this.accelerator) await this.ask({ ms: 0, forget: true });
    this.heard = [];
  }

  close(): void {
    for (const server of this.servers) server.close();
  }

  /** A change of mode says nothing about the application. */
  private hear(utterance: Utterance): void {
    const mode = utterance.note?.cause === "live region" ? undefined : MODE.exec(utterance.text)?.[1];
    // The page may have the same words. Orca's own come from presentMessage.
    const isOwn = !utterance.note || utterance.note.isMessage;
    if (mode && isOwn) this.mode = mode === "Focus" ? "focus" : "browse";
    else this.heard.push(utterance);
  }

  private async ask(question: Question): Promise<Answer> {
    const answer = await this.whileAlive((this.accelerator as Accelerator).ask(question));
    this.presses = answer.presses;
    this.mode = answer.mode ?? this.mode;
    return answer;
  }

  private async whileAlive<Result>(work: Promise<Result>): Promise<Result> {
    return this.desktop.processes.answer("Orca", work, STUCK_MS);
  }
}
