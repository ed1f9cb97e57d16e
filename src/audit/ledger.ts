// Collects what the rules report: within the scope, each fault once, with what was heard of its element.
import { createHash } from "node:crypto";
import { type Description, describeElement } from "../app/web/injected/audit/elements";
import { type Exception, excepts } from "./exceptions";
import type { Finding } from "./finding";
import { type OutlinedPicture, outlinedPicture } from "./outlined-picture";
import { type CriterionNumber, criterionOf, levelOf } from "./rules/criteria";
import type { Kind, Rule } from "./rules/rule";
import { speechOf } from "./speech-lookup";
import type { Heard, Spot, Sweep } from "./sweep";

/** Something heard, an element, or the page as a whole. */
export type About = Heard | Spot | { text: string; place: string };

export interface Particulars {
  /** For a case that is less sure than its rule. */
  kind?: Kind;
  /** For a rule whose criterion depends on the element. */
  criterion?: CriterionNumber;
  steps?: string[];
  /** In place of what was heard of the element. */
  heard?: string;
}

export interface LedgerOptions {
  /** A single check fails on all that it reports, whatever the rule's kind. */
  isStrict?: boolean;
  /** Without it, every rule counts. */
  rules?: Set<string>;
  exceptions?: Exception[];
  /** Gets a picture for each finding whose id it lacks. */
  pictures?: Map<string, OutlinedPicture>;
}

export interface Entry {
  rule: Rule;
  /** Also those of the other rules that found the same fault. */
  ruleIds: string[];
  kind: Kind;
  criterion: CriterionNumber;
  problem: string;
  heard: string | undefined;
  lookedUp?: string;
  spot: Spot | undefined;
  description: Description;
  steps?: string[];
}

const LONGEST_ITEM = 80;

export class Ledger {
  readonly findings: Finding[] = [];
  readonly advice: Finding[] = [];
  readonly excepted: (Finding & { reason: string })[] = [];
  readonly usedExceptions = new Set<Exception>();
  /** How the page came to its present state, if the audit has operated it. */
  steps: string[] | undefined;
  private readonly open = new Map<string, Entry>();
  private readonly closed = new Set<string>();
  private readonly namesakes = new Map<string, number>();

  constructor(
    private readonly sweep: Sweep,
    private readonly options: LedgerOptions,
  ) {}

  /** Whether any of these rules was chosen. */
  wants(...ids: string[]): boolean {
    return ids.some((id) => this.options.rules?.has(id) ?? true);
  }

  get isStrict(): boolean {
    return !!this.options.isStrict;
  }

  /** How many are waiting for `close`. */
  get size(): number {
    return this.open.size;
  }

  async add(rule: Rule, problem: string, about: About, particulars: Particulars = {}): Promise<void> {
    if (!this.wants(rule.id)) return;
    const spot = "spot" in about ? await about.spot() : "frame" in about ? about : undefined;
    const place = "place" in about ? about.place : "position" in about ? about.position : "";
    const heard = particulars.heard ?? ("text" in about ? about.text : undefined);
    const description = spot
      ? await this.describe(spot)
      : { place, signature: "place" in about ? place : `${heard}`, label: "", tag: place, isInScope: false };
    if (this.sweep.scope && !description.isInScope) return;

    const kind = this.options.isStrict ? "finding" : (particulars.kind ?? rule.kind);
    const steps = particulars.steps ?? this.steps;
    const criterion = particulars.criterion ?? rule.criteria[0];
    const entry: Entry = { rule, ruleIds: [rule.id], kind, criterion, problem, heard, spot, description, steps };
    // What many controls open, such as one dialog for each row, has a new place each time.
    const where = this.steps
      ? description.signature
      : (rule.fault === "name" && description.ownerPlace) || description.place;
    const key = this.options.isStrict
      ? `${this.open.size}`
      : `${rule.fault ?? rule.id} ${where} ${particulars.steps ?? ""}`;
    const twin = this.open.get(key);
    if (!this.closed.has(key)) this.open.set(key, twin ? merge(twin, entry) : entry);
  }

  /** Looks up what was heard of the elements that rules found in the markup. */
  async listen(): Promise<void> {
    const lookUp = async (entry: Entry): Promise<void> => {
      if (entry.heard === undefined) entry.lookedUp ??= entry.spot && (await speechOf(this.sweep, entry.spot));
    };
    await Promise.all([...this.open.values()].map(lookUp));
  }

  /** Makes findings of what has been added. The page must still be as it was then. */
  async close(): Promise<void> {
    await this.listen();
    for (const [key, entry] of this.open) {
      this.closed.add(key);
      entry.heard ??= entry.lookedUp;
      const finding = this.toFinding(entry);
      const matched = await this.exceptionsTo(entry, finding);
      if (matched[0]) this.excepted.push({ ...finding, reason: matched[0].reason });
      else (entry.kind === "finding" ? this.findings : this.advice).push(finding);
      const { pictures } = this.options;
      if (matched[0] || !entry.spot || !pictures || pictures.has(finding.id)) continue;
      const picture = await outlinedPicture(this.sweep, entry.spot, pictures.size);
      if (picture) pictures.set(finding.id, picture);
    }
    this.open.clear();
  }

  /** A place and a signature begin with those of the frames around the element. */
  async describe({ frame, id }: Spot): Promise<Description> {
    const scope = this.sweep.scope?.map((each) => each.id) ?? [];
    const own = await this.sweep.answer(frame.evaluate(describeElement, [id, scope] as [number, number[]]));
    const owner = await this.sweep.ownerOf(frame);
    if (!owner) return own;
    const outer = await this.describe(owner);
    return {
      ...own,
      place: `${outer.place} >> ${own.place}`,
      ownerPlace: own.ownerPlace && `${outer.place} >> ${own.ownerPlace}`,
      signature: `${outer.signature} >> ${own.signature}`,
      isInScope: own.isInScope || outer.isInScope,
    };
  }

  private async exceptionsTo(entry: Entry, finding: Finding): Promise<Exception[]> {
    const matched: Exception[] = [];
    for (const exception of this.options.exceptions ?? []) {
      if (await excepts(this.sweep, exception, entry, finding)) matched.push(exception);
    }
    for (const exception of matched) this.usedExceptions.add(exception);
    return matched;
  }

  private toFinding({ rule, criterion, problem, heard, description, steps }: Entry): Finding {
    const mask = (text: string): string => this.sweep.visit.secrets.mask(text);
    const identity = `${rule.id} ${mask(description.signature)}`;
    const earlier = this.namesakes.get(identity) ?? 0;
    this.namesakes.set(identity, earlier + 1);
    const label = [...mask(description.label)];
    return {
      id: createHash("sha256").update(`${identity} ${earlier}`).digest("hex").slice(0, 12),
      rule: rule.id,
      check: rule.topic,
      problem: mask(problem),
      item: label.slice(0, LONGEST_ITEM).join("") + (label.length > LONGEST_ITEM ? "…" : "") || description.tag,
      heard: mask(heard ?? ""),
      ...(heard === undefined && { isSpeechUnknown: true }),
      place: mask(description.place),
      criterion: criterionOf(criterion),
      level: levelOf(criterion),
      hurts: rule.hurts,
      remedy: rule.remedy,
      ...(steps && { steps: steps.map(mask) }),
    };
  }
}

/** A finding wins over advice. Between equals, the first rule keeps its id, and ours has the plainer words. */
function merge(first: Entry, second: Entry): Entry {
  const ruleIds = [...first.ruleIds, ...second.ruleIds];
  if (first.kind !== second.kind) return { ...(first.kind === "finding" ? first : second), ruleIds };
  const isPlainer = first.heard === undefined && first.rule.source === "axe-core" && second.rule.source === "earshot";
  return isPlainer ? { ...first, ruleIds, problem: second.problem, heard: second.heard } : { ...first, ruleIds };
}
