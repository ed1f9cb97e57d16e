// Masks secrets in Cucumber's messages. The plugin sees each message before any formatter does.
import type { Attachment, Envelope, Pickle, TestCase, TestStepFinished } from "@cucumber/messages";
import { LOG_TYPE, RECORD_TYPE } from "../reporting/record";
import { Secrets } from "../speech/secrets";
import { SECRET_TYPE } from "./secret-relay";
import { SecretsInSteps } from "./secrets-in-steps";

/** The messages that repeat a feature's text, and which the run itself goes on using. */
const SOURCES = ["source", "gherkinDocument", "pickle"] as const;
const RESULTS = ["parseError", "suggestion", "testStepFinished", "testRunHookFinished", "testRunFinished"] as const;
const TEXT_KEYS = new Set(["data", "name", "description", "text", "value", "content", "code", "message", "stackTrace"]);

export class Masking {
  readonly secrets = new Secrets();
  /** Every message so far, as the formatters have it. */
  readonly envelopes: Envelope[] = [];
  private readonly inSteps: SecretsInSteps;
  private readonly pickles = new Map<string, Pickle>();
  /** By the id of a step in a scenario, before any masking. */
  private readonly texts = new Map<string, string>();
  /** By their own ids, and by those of their attempts. */
  private readonly testCases = new Map<string, TestCase | undefined>();
  private readonly running = new Set<string>();
  private isBehind = false;

  constructor(env: NodeJS.ProcessEnv) {
    this.inSteps = new SecretsInSteps(this.secrets, env);
    this.secrets.onAdd = () => {
      this.isBehind = true;
    };
  }

  take(envelope: Envelope): void {
    const { source, pickle, attachment, testCase, testCaseStarted, testStepFinished, testCaseFinished } = envelope;
    if (source) this.inSteps.read(source);
    for (const { id, text } of pickle?.steps ?? []) this.texts.set(id, text);
    for (const kind of SOURCES)
      if (envelope[kind]) Object.assign(envelope, { [kind]: structuredClone(envelope[kind]) });
    if (envelope.pickle) this.pickles.set(envelope.pickle.id, envelope.pickle);
    if (testCase) this.testCases.set(testCase.id, testCase);
    if (testCaseStarted) {
      this.testCases.set(testCaseStarted.id, this.testCases.get(testCaseStarted.testCaseId));
      this.running.add(testCaseStarted.id);
    }
    if (testStepFinished) this.noteResult(testStepFinished);
    if (testCaseFinished) this.endAttempt(testCaseFinished.testCaseStartedId);
    if (attachment?.mediaType === SECRET_TYPE) this.receive(attachment);
    this.mask(envelope);
    this.envelopes.push(envelope);
    if (envelope.testRunFinished) this.finish();
  }

  /** Shows the formatters a scenario's steps as they now read. */
  restate({ id, steps }: Pickle): void {
    for (const [index, step] of this.pickles.get(id)?.steps.entries() ?? []) {
      step.text = this.secrets.mask(steps[index]?.text ?? step.text);
    }
  }

  /** Masks, in earlier messages, what was learnt later or is still in doubt. Most formatters write only at the end. */
  finish(): void {
    if (this.isBehind) for (const envelope of this.envelopes) this.mask(envelope);
    this.isBehind = false;
    const byFile = new Map<string | undefined, Secrets>();
    for (const { source, gherkinDocument, pickle, testCase, ...rest } of this.envelopes) {
      const result = rest.testStepFinished?.testStepResult;
      const quoting =
        rest.parseError ??
        rest.suggestion ??
        rest.testRunFinished ??
        (result?.status === "UNDEFINED" ? result : undefined);
      const written = source ?? gherkinDocument ?? pickle;
      if (!written && !testCase && !quoting) continue;
      const uri = (written ?? this.pickles.get(testCase?.pickleId ?? ""))?.uri;
      const doubts = byFile.get(uri) ?? this.inSteps.doubts(uri);
      byFile.set(uri, doubts);
      if (doubts.isEmpty) continue;
      if (testCase) dropSecretArguments(testCase, doubts);
      else maskTexts(written ?? quoting, doubts);
    }
  }

  /** For text that quotes a feature. */
  maskQuoted(text: string): string {
    return this.inSteps.doubts().mask(this.secrets.mask(text));
  }

  private noteResult({ testCaseStartedId, testStepId, testStepResult }: TestStepFinished): void {
    if (testStepResult.status !== "PASSED") return;
    const step = this.testCases.get(testCaseStartedId)?.testSteps.find(({ id }) => id === testStepId);
    this.inSteps.stepPassed(this.texts.get(step?.pickleStepId ?? "") ?? "");
  }

  /** The console may print the scenario now, with the steps that did not run. */
  private endAttempt(id: string): void {
    this.running.delete(id);
    const pickle = this.pickleOf(id);
    const texts = pickle?.steps.map((step) => this.texts.get(step.id) ?? "") ?? [];
    maskTexts(pickle, this.inSteps.doubtsAmong(texts));
  }

  private pickleOf(attempt: string): Pickle | undefined {
    return this.pickles.get(this.testCases.get(attempt)?.pickleId ?? "");
  }

  private receive(attachment: Attachment): void {
    this.secrets.learn(JSON.parse(attachment.body));
    Object.assign(attachment, { mediaType: LOG_TYPE, body: "A secret from this step is masked in the reports." });
    for (const id of this.running) maskTexts(this.pickleOf(id), this.secrets);
  }

  private mask(envelope: Envelope): void {
    for (const kind of [...SOURCES, ...RESULTS]) maskTexts(envelope[kind], this.secrets);
    if (envelope.attachment) this.maskAttachment(envelope.attachment);
    if (envelope.testCase) dropSecretArguments(envelope.testCase, this.secrets);
  }

  private maskAttachment(attachment: Attachment): void {
    const { body, mediaType, contentEncoding } = attachment;
    const encoding = contentEncoding === "BASE64" ? "base64" : "utf8";
    if (encoding === "base64" && !/^text\/|json|xml/.test(mediaType)) return;
    const text = Buffer.from(body, encoding).toString();
    const masked = this.secrets.mask(text);
    if (masked === text) return;
    const safe = mediaType === RECORD_TYPE ? JSON.stringify(this.secrets.maskData(JSON.parse(text))) : masked;
    attachment.body = Buffer.from(safe).toString(encoding);
  }
}

/** In place, because formatters keep the objects that they were given. */
export function maskTexts(data: unknown, secrets: Secrets): void {
  if (!data || typeof data !== "object") return;
  for (const [key, value] of Object.entries(data)) {
    if (typeof value !== "string") maskTexts(value, secrets);
    else if (TEXT_KEYS.has(key)) Object.assign(data, { [key]: secrets.mask(value) });
  }
}

/** A step's arguments point into its text by position, so they cannot be masked, only left out. */
function dropSecretArguments({ testSteps }: TestCase, secrets: Secrets): void {
  for (const step of testSteps) {
    const lists = step.stepMatchArgumentsLists ?? [];
    const values = lists.flatMap((list) => list.stepMatchArguments.map(({ group }) => group.value ?? ""));
    if (values.every((value) => secrets.mask(value) === value)) continue;
    step.stepMatchArgumentsLists = lists.map(() => ({ stepMatchArguments: [] }));
  }
}
