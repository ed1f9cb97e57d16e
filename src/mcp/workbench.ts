// What the tools do: one session that lasts, and short visits beside it.
import { CouldNotTest, explainError, WrongSpeech } from "../errors";
import { READERS } from "../readers/catalogue";
import { stopHosts } from "../readers/hosts";
import type { Action } from "../recording/actions";
import { Recorder } from "../recording/recorder";
import { overrideSettings } from "../settings/overrides";
import type { ReaderName, Settings } from "../settings/settings";
import { Secrets } from "../speech/secrets";
import { expectHeardExactly, expectHeardInOrder } from "../visit/hearing";
import { walk } from "../visit/moving";
import { spokenLines } from "../visit/output";
import { screenshot } from "../visit/screenshot";
import { protectFilledPasswords } from "../visit/secret-fields";
import { Visit } from "../visit/visit";
import { describeBatch, describePosition, JUMP_TARGETS, runBatch } from "./batch";
import { checkAddress, confine, type Permissions } from "./confinement";
import type { Outcome } from "./results";

export interface PageRequest {
  url?: string;
  html?: string;
  backend?: ReaderName;
}

export type ServerFlags = Permissions & Record<string, unknown>;

export class Workbench {
  private session: Recorder | undefined;
  /** Kept after it stops, so that its feature can still be had. */
  private lastSession: Recorder | undefined;
  /** The visit that the current call is about. */
  private inUse: Visit | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(private readonly flags: ServerFlags) {
    this.settingsFor(undefined);
  }

  /** Runs calls one at a time, and turns an error into a result. */
  inTurn(work: (signal: AbortSignal) => Promise<Outcome>, cancelled: AbortSignal): Promise<Outcome> {
    const signal = AbortSignal.any([cancelled, this.closing.signal]);
    const turn = this.queue.then(async (): Promise<Outcome> => {
      this.inUse = this.session?.visit;
      try {
        signal.throwIfAborted();
        return await work(signal);
      } catch (cause) {
        const error = (this.inUse?.secrets ?? new Secrets()).mask(explainError(cause));
        return { lines: [`Error: ${error}`], data: { error }, matrix: this.inUse?.matrix, isError: true };
      }
    });
    this.queue = turn;
    return turn;
  }

  async startSession(request: PageRequest): Promise<Outcome> {
    if (this.session) throw new CouldNotTest("A session is running already. Use navigate, or call stop_session first.");
    const recorder = await this.open(request, (visit) => confine(visit, this.flags));
    this.session = this.lastSession = recorder;
    const { matrix, reader, secrets } = recorder.visit;
    const data = {
      backend: matrix.reader,
      url: secrets.mask(reader.tabs.page.url()),
      announcements: recorder.news(),
      position: await recorder.position(),
      jumpTargets: Object.keys(JUMP_TARGETS),
    };
    const lines = [
      `Started ${data.backend} on ${data.url}`,
      ...data.announcements.map((text) => `    ${text}`),
      `Now focused: ${describePosition(data.position)}`,
      `Jump targets: ${data.jumpTargets.join(", ")}`,
    ];
    return { lines, data, matrix };
  }

  async batch(steps: Parameters<typeof runBatch>[1], signal: AbortSignal): Promise<Outcome> {
    const recorder = this.requireSession();
    const batch = await runBatch(recorder, steps, this.flags, signal);
    const isError = batch.steps.some(({ status }) => status === "failed");
    return { lines: describeBatch(batch), data: { ...batch }, matrix: recorder.visit.matrix, isError };
  }

  async screenshot(): Promise<Outcome> {
    const { visit } = this.requireSession();
    await protectFilledPasswords(visit);
    const { png, showsCursor } = await screenshot(visit);
    const lines = [`The window${showsCursor ? ", with the reading cursor outlined" : ""}.`];
    return { lines, data: { showsCursor }, png, matrix: visit.matrix };
  }

  async stopSession(): Promise<Outcome> {
    const visit = this.session?.visit;
    this.session = undefined;
    await Promise.resolve(visit?.close()).finally(stopHosts);
    const lines = [visit ? "The session has stopped." : "No session was running."];
    return { lines, data: { stopped: !!visit }, matrix: visit?.matrix };
  }

  async feature(name: string | undefined): Promise<Outcome> {
    const recorder = this.lastSession ?? this.requireSession();
    const { text, secrets } = recorder.feature(name);
    return { lines: [text], data: { feature: text, variables: Object.keys(secrets) }, matrix: recorder.visit.matrix };
  }

  /** Reads a page from top to end. With `expected`, it judges what was said. */
  async read(request: PageRequest & { expected?: string[]; exact?: boolean }): Promise<Outcome> {
    const { expected, exact = true } = request;
    const { visit } = await this.open(request);
    try {
      await walk(visit);
      const judge = exact ? expectHeardExactly : expectHeardInOrder;
      const failure = await (expected && judge(visit, expected))?.catch((error) => {
        if (error instanceof WrongSpeech) return error.message;
        throw error;
      });
      const announced = spokenLines(visit);
      const lines = announced.length ? announced : ["(no speech)"];
      if (!expected) return { lines, data: { announcements: announced }, matrix: visit.matrix };
      return {
        lines: [failure ? `Failed. ${failure}` : "Passed.", "", "Announced:", ...lines],
        data: { passed: !failure, expected: visit.secrets.maskData(expected), announced, failure },
        matrix: visit.matrix,
      };
    } finally {
      await visit.close();
      if (!READERS[visit.matrix.reader].simulated) await stopHosts();
    }
  }

  async runFeature(
    request: { text?: string; path?: string; backend?: ReaderName },
    signal: AbortSignal,
  ): Promise<Outcome> {
    const { text, path, backend } = request;
    this.settingsFor(backend);
    const { runFeature }: typeof import("./run-feature") = require("./run-feature");
    const typed = this.lastSession?.feature().secrets ?? {};
    return runFeature({ text, path, typed, overrides: this.overridesFor(backend) }, this.flags, signal);
  }

  /** Ends the call that is under way, and stops everything. */
  async close(): Promise<void> {
    this.closing.abort();
    this.inUse?.reader.tabs.fail("The connection was closed.");
    await this.queue;
    await this.stopSession();
  }

  private overridesFor(backend: ReaderName | undefined): Record<string, unknown> {
    return { ...this.flags, reader: backend ?? this.flags.reader };
  }

  private settingsFor(backend: ReaderName | undefined): Settings {
    const settings = overrideSettings({}, this.overridesFor(backend));
    const { simulated, title } = READERS[settings.reader];
    if (simulated || !this.session) return settings;
    throw new CouldNotTest(
      `${title} cannot run beside a session. Call stop_session first, or use the virtual backend.`,
    );
  }

  private async open({ url, html, backend }: PageRequest, prepare?: (visit: Visit) => void): Promise<Recorder> {
    if ((url === undefined) === (html === undefined)) throw new CouldNotTest('Give either "url" or "html".');
    const action: Action = url === undefined ? { do: "openHtml", text: html as string } : { do: "open", text: url };
    const settings = this.settingsFor(backend);
    if (url !== undefined) await checkAddress(settings, url, this.flags);
    this.inUse = undefined;
    try {
      this.inUse = await Visit.start(settings);
      prepare?.(this.inUse);
      const recorder = new Recorder(this.inUse);
      await recorder.do(action);
      return recorder;
    } catch (error) {
      await this.inUse?.close();
      // A reader that could not start is tried again only after this.
      if (!this.session) await stopHosts();
      throw error;
    }
  }

  private requireSession(): Recorder {
    if (this.session) return this.session;
    throw new CouldNotTest("No screen-reader session is running. Call start_session first.");
  }
}
