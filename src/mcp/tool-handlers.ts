// What the tools do: one session that lasts, and short visits beside it.

import { call } from "../actions/action";
import { JUMP_NAMES } from "../actions/moving";
import { SETTING_UP } from "../actions/setting-up";
import { CouldNotTest, explainError, WrongSpeech } from "../errors";
import { READERS } from "../readers/catalogue";
import { stopHosts } from "../readers/hosts";
import { Recorder } from "../recording/recorder";
import { overrideSettings } from "../settings/overrides";
import type { ReaderName, Settings } from "../settings/settings";
import { Secrets } from "../speech/secrets";
import { cancellably } from "../visit/cancelling";
import { expectHeardExactly, expectHeardInOrder } from "../visit/hearing";
import { walk } from "../visit/moving";
import { spokenLines } from "../visit/output";
import { screenshot } from "../visit/screenshot";
import { protectFilledPasswords } from "../visit/secret-fields";
import { Visit } from "../visit/visit";
import { describeBatch, describePosition, runBatch } from "./batch";
import type { Step } from "./batch-steps";
import { checkCall, confine, type Permissions } from "./confinement";
import type { ToolCall } from "./progress";
import type { Outcome } from "./results";

export interface PageRequest {
  url?: string;
  html?: string;
  backend?: ReaderName;
}

export type ServerFlags = Permissions & Record<string, unknown>;

/** How long past the timeout a step of a session has to notice that its call was cancelled, before the session is ended. */
const GRACE_MS = 2000;

export class ToolHandlers {
  private session: Recorder | undefined;
  /** Kept after it stops, so that its feature can still be had. */
  private lastSession: Recorder | undefined;
  /** The visit that the current call is about. */
  private inUse: Visit | undefined;
  private abandoned: Visit | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(private readonly flags: ServerFlags) {
    this.settingsFor(undefined);
  }

  /**
   * Runs calls one at a time, and turns an error into a result. Cancelling a call stops its work:
   * https://modelcontextprotocol.io/specification/2025-06-18/basic/utilities/cancellation
   */
  inTurn(work: (toolCall: ToolCall) => Promise<Outcome>, toolCall: ToolCall): Promise<Outcome> {
    const signal = AbortSignal.any([toolCall.signal, this.closing.signal]);
    const turn = this.queue.then(async (): Promise<Outcome> => {
      this.inUse = this.session?.visit;
      let grace: NodeJS.Timeout | undefined;
      const stop = (): void => {
        const visit = this.inUse;
        const wait = visit && visit === this.session?.visit ? GRACE_MS + visit.settings.timeout : 0;
        grace = setTimeout(() => this.abandon(visit), wait);
      };
      signal.addEventListener("abort", stop);
      try {
        signal.throwIfAborted();
        return await work({ ...toolCall, signal });
      } catch (cause) {
        const error = (this.inUse?.secrets ?? new Secrets()).mask(explainError(cause));
        return { lines: [`Error: ${error}`], data: { error }, matrix: this.inUse?.matrix, isError: true };
      } finally {
        signal.removeEventListener("abort", stop);
        clearTimeout(grace);
        if (this.abandoned && this.abandoned === this.session?.visit) await this.stopSession().catch(() => {});
      }
    });
    this.queue = turn;
    return turn;
  }

  async startSession(request: PageRequest, { signal }: ToolCall): Promise<Outcome> {
    if (this.session) throw new CouldNotTest("A session is running already. Use navigate, or call stop_session first.");
    const recorder = await this.open(request, signal, (visit) => confine(visit, this.flags));
    const position = await recorder.position().catch(() => undefined);
    // The client does not hear the answer to a call that it cancelled, so it would not know of the session.
    if (signal.aborted) this.abandon(recorder.visit);
    this.session = this.lastSession = recorder;
    const { matrix, reader, secrets } = recorder.visit;
    const data = {
      backend: matrix.reader,
      url: secrets.mask(reader.tabs.page.url()),
      announcements: recorder.news(),
      position,
      jumpTargets: [...Object.keys(JUMP_NAMES), "FormControl"],
    };
    const lines = [
      `Started ${data.backend} on ${data.url}`,
      ...data.announcements.map((text) => `    ${text}`),
      `Now focused: ${describePosition(data.position)}`,
      `Jump targets: ${data.jumpTargets.join(", ")}`,
    ];
    return { lines, data, matrix };
  }

  async batch(steps: Step[], toolCall: ToolCall): Promise<Outcome> {
    const recorder = this.requireSession();
    const batch = await cancellably(recorder.visit, toolCall.signal, () =>
      runBatch(recorder, steps, this.flags, toolCall),
    );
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
  async read(request: PageRequest & { expected?: string[]; exact?: boolean }, { signal }: ToolCall): Promise<Outcome> {
    const { expected, exact = true } = request;
    const { visit } = await this.open(request, signal);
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
    { signal }: ToolCall,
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

  private abandon(visit: Visit | undefined): void {
    this.abandoned = visit;
    visit?.reader.tabs.fail("The call was cancelled.");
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

  private async open(
    { url, html, backend }: PageRequest,
    signal: AbortSignal,
    prepare?: (visit: Visit) => void,
  ): Promise<Recorder> {
    if ((url === undefined) === (html === undefined)) throw new CouldNotTest('Give either "url" or "html".');
    const opening =
      url === undefined ? call(SETTING_UP.openHtml, { html: html as string }) : call(SETTING_UP.open, { url });
    const settings = this.settingsFor(backend);
    await checkCall(settings, opening, this.flags);
    this.inUse = undefined;
    try {
      this.inUse = await Visit.start(settings);
      signal.throwIfAborted();
      prepare?.(this.inUse);
      const recorder = new Recorder(this.inUse);
      await recorder.do(opening);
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
    const wasAbandoned = this.abandoned && this.abandoned === this.lastSession?.visit;
    const cause = wasAbandoned ? " The last one was ended to stop a call that was cancelled." : "";
    throw new CouldNotTest(`No screen-reader session is running.${cause} Call start_session first.`);
  }
}
