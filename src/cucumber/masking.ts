// Masks secrets in Cucumber's messages. The plugin sees each message before any formatter does.
import { generateMessages } from "@cucumber/gherkin";
import {
  type Attachment,
  type Envelope,
  IdGenerator,
  type Pickle,
  type Source,
  type TestCase,
} from "@cucumber/messages";
import { LOG_TYPE, RECORD_TYPE } from "../reporting/record";
import { PASSWORD_NAME, Secrets } from "../speech/secrets";
import { SECRET_TYPE } from "./secret-relay";

const QUOTED = String.raw`(?:"((?:[^"\\\n]|\\.)*)"|[“”„«]([^“”»\n]*)[”“»"]|'([^'\n]*)'|‘([^’\n]*)’)`;
const TYPES_SECRET = new RegExp(String.raw`\bsecret\s+${QUOTED}`, "gi");
const TYPES_TEXT = new RegExp(String.raw`\btype\s+${QUOTED}\s+into\s+(?:(?:the|an?)\s+)?${QUOTED}`, "gi");
const ADDRESS_WITH_USER = /\bhttps?:\/\/[^\s/?#"]+@[\w.[\]:-]+/gi;
const PLACEHOLDER = /<[^<>]+>/;

/** The messages that repeat a feature's text, and which the run itself goes on using. */
const SOURCES = ["source", "gherkinDocument", "pickle"] as const;
const RESULTS = ["parseError", "suggestion", "testStepFinished", "testRunHookFinished", "testRunFinished"] as const;
const TEXT_KEYS = new Set(["data", "name", "description", "text", "value", "content", "code", "message", "stackTrace"]);

export class Masking {
  readonly secrets = new Secrets();
  /** Every message so far, as the formatters have it. */
  readonly envelopes: Envelope[] = [];
  private readonly pickles = new Map<string, Pickle>();
  private readonly running = new Set<string>();
  private readonly pickleOf = new Map<string, string | undefined>();
  private isBehind = false;

  constructor(private readonly env: NodeJS.ProcessEnv) {
    this.secrets.onAdd = () => {
      this.isBehind = true;
    };
  }

  take(envelope: Envelope): void {
    const { source, pickle, attachment, testCase, testCaseStarted, testCaseFinished } = envelope;
    if (source) this.foreseeIn(source);
    if (pickle) this.foreseeFor(pickle);
    for (const kind of SOURCES)
      if (envelope[kind]) Object.assign(envelope, { [kind]: structuredClone(envelope[kind]) });
    if (envelope.pickle) this.pickles.set(envelope.pickle.id, envelope.pickle);
    if (testCase) this.pickleOf.set(testCase.id, testCase.pickleId);
    if (testCaseStarted) {
      this.pickleOf.set(testCaseStarted.id, this.pickleOf.get(testCaseStarted.testCaseId));
      this.running.add(testCaseStarted.id);
    }
    if (testCaseFinished) this.running.delete(testCaseFinished.testCaseStartedId);
    if (attachment?.mediaType === SECRET_TYPE) this.receive(attachment);
    this.mask(envelope);
    this.envelopes.push(envelope);
    if (envelope.testRunFinished) this.catchUp();
  }

  /** Shows the formatters a scenario's steps as they now read. */
  restate({ id, steps }: Pickle): void {
    for (const [index, step] of this.pickles.get(id)?.steps.entries() ?? []) {
      step.text = this.secrets.mask(steps[index]?.text ?? step.text);
    }
  }

  /** Masks, in earlier messages, what was learnt later. Most formatters write only when the run ends. */
  catchUp(): void {
    if (this.isBehind) for (const envelope of this.envelopes) this.mask(envelope);
    this.isBehind = false;
  }

  /** A feature's text is sent before its scenarios are, so its examples must be filled in ahead of Cucumber. */
  private foreseeIn({ data, uri, mediaType }: Source): void {
    this.foresee(data, true);
    if (!PLACEHOLDER.test(data) || !/secret|pass|pin|:\/\//i.test(data)) return;
    const options = { includePickles: true, newId: IdGenerator.incrementing() };
    for (const { pickle } of generateMessages(data, uri, mediaType, options)) if (pickle) this.foreseeFor(pickle);
  }

  private foreseeFor({ steps }: Pickle): void {
    for (const { text } of steps) this.foresee(text, false);
  }

  /** Finds the secrets that steps will use, so that they are masked also where a step never runs. */
  private foresee(text: string, hasPlaceholders: boolean): void {
    const quotedIn = (match: RegExpMatchArray): string[] => match.slice(1).filter((part) => part !== undefined);
    for (const [variable = ""] of [...text.matchAll(TYPES_SECRET)].map(quotedIn)) {
      if (Object.hasOwn(this.env, variable)) this.secrets.add(this.env[variable] ?? "");
    }
    for (const [typed = "", field = ""] of [...text.matchAll(TYPES_TEXT)].map(quotedIn)) {
      if (!PASSWORD_NAME.test(field) || (hasPlaceholders && PLACEHOLDER.test(typed))) continue;
      this.secrets.addPassword(typed.replaceAll('\\"', '"'));
    }
    for (const [address] of text.matchAll(ADDRESS_WITH_USER)) this.secrets.addCredentialsOf(address);
  }

  private receive(attachment: Attachment): void {
    this.secrets.learn(JSON.parse(attachment.body));
    Object.assign(attachment, { mediaType: LOG_TYPE, body: "A secret from this step is masked in the reports." });
    for (const id of this.running) this.maskTexts(this.pickles.get(this.pickleOf.get(id) ?? ""));
  }

  private mask(envelope: Envelope): void {
    for (const kind of [...SOURCES, ...RESULTS]) this.maskTexts(envelope[kind]);
    if (envelope.attachment) this.maskAttachment(envelope.attachment);
    if (envelope.testCase) this.dropSecretArguments(envelope.testCase);
  }

  /** In place, because formatters keep the objects that they were given. */
  private maskTexts(data: unknown): void {
    if (!data || typeof data !== "object") return;
    for (const [key, value] of Object.entries(data)) {
      if (typeof value !== "string") this.maskTexts(value);
      else if (TEXT_KEYS.has(key)) Object.assign(data, { [key]: this.secrets.mask(value) });
    }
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

  /** A step's arguments point into its text by position, so they cannot be masked, only left out. */
  private dropSecretArguments({ testSteps }: TestCase): void {
    for (const step of testSteps) {
      const lists = step.stepMatchArgumentsLists ?? [];
      const values = lists.flatMap((list) => list.stepMatchArguments.map(({ group }) => group.value ?? ""));
      if (values.every((value) => this.secrets.mask(value) === value)) continue;
      step.stepMatchArgumentsLists = lists.map(() => ({ stepMatchArguments: [] }));
    }
  }
}
