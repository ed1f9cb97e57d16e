// Operates each control from a fresh state, and goes into what it opens.
import { setTimeout as pause } from "node:timers/promises";
import { emptyForm, watchJump } from "../../app/web/injected/audit/control-facts";
import { CouldNotTest, explainError } from "../../errors";
import { groupBy } from "../../group-by";
import type { Announcement } from "../../speech/announcement";
import { throwIfCancelled } from "../../visit/cancelling";
import { readingRules } from "../reading/rules";
import { ownRule } from "../rules/catalogue";
import { SIGNS_OUT } from "../signing-out";
import type { Spot, Sweep } from "../sweep";
import { type Control, likenessOf, listControls, quote, spotOfControl } from "./controls";
import { gesturesFor, keySteps, pressing, stepsFor } from "./gestures";
import type { Guard } from "./guard";
import { answeredClick, didNothing, type Fault, judge, mayBeAmbient, maySwitchBack } from "./judge";
import { judgeLayer } from "./layers";
import { type Ambient, changesIn, type Gesture, type Observation, observe, perform, withoutNumbers } from "./observe";
import { type Located, NotJudged, type Opener, type Places } from "./places";

const EXPLORATION_LIMITS = {
  controls: 1000,
  /** How many controls may be opened one inside another. */
  depth: 3,
  /** Of the controls in what has opened: how many that are alike are tried, and how many in all. */
  alike: 3,
  opened: 40,
} as const;

/** Long enough for a server to push something. Timers need no waiting for. */
const IDLE_MS = 1200;

/** A control that was judged. */
export interface Operated {
  target: string;
  role: string;
  /** Those that open what it is in. */
  stepsBefore: string[];
  steps: string[];
  speech: Announcement[];
  leadsAway: boolean;
  opensLayer?: boolean;
  /** Advice is left out. */
  faults: (Fault & { steps: string[] })[];
}

export class Exploration {
  readonly operated: Operated[] = [];
  ambient: Ambient | undefined;
  /** Something has been done besides asking for other pages. */
  hasActed = false;
  private linksLeave = true;
  private jumps = 0;
  private tried = 0;
  private readonly explored = new Set<string>();

  constructor(
    readonly sweep: Sweep,
    readonly guard: Guard,
    private readonly places: Places,
    private readonly readsWhatOpens: boolean,
  ) {}

  async explore(controls: Control[], path: Opener[] = []): Promise<void> {
    for (const control of controls) {
      const { name, states, role } = control.subject;
      if (states.includes("disabled") || states.includes("read only")) continue;
      throwIfCancelled(this.sweep.visit);
      try {
        if (SIGNS_OUT.test(name)) throw new NotJudged("It would sign out.");
        if (++this.tried > EXPLORATION_LIMITS.controls)
          throw new NotJudged(`The page has more than ${EXPLORATION_LIMITS.controls} controls.`);
        await this.operate(control.key, path);
      } catch (error) {
        if (!(error instanceof NotJudged || error instanceof CouldNotTest)) throw error;
        // A page that has died fails the whole check.
        this.sweep.visit.reader.tabs.assertUsable();
        this.sweep.notJudged.push({ item: name || role, reason: explainError(error) });
        if (error instanceof CouldNotTest) this.places.distrust();
      }
    }
  }

  /** `byArrows` is the control, if the arrow keys of its widget have just led to it. */
  private async operate(key: string, path: Opener[], byArrows?: Located): Promise<void> {
    const { sweep } = this;
    let at = byArrows ?? (await this.places.locate(key, path));
    const { subject, target, item } = at.control;
    const stepsBefore = path.flatMap(({ steps }) => steps);
    if (at.facts.isLeftAlone) return;
    if ((await this.onlyLeaves(at)) || (await this.onlyJumps(at))) {
      this.operated.push({
        target,
        role: subject.role,
        stepsBefore,
        steps: [],
        speech: [item.announcement],
        leadsAway: true,
        faults: [],
      });
      return;
    }
    if (!this.places.isUntouched) at = await this.places.locate(key, path);
    const { submits } = at.facts;
    const keysBefore = new Set((await listControls(sweep)).map((each) => each.key));
    const emptied = submits ? await sweep.change(at.spot, emptyForm) : [];

    const [usual = "click", ...others] = at.takesKeys ? gesturesFor(subject, at.facts) : [];
    let [gesture, first] = [usual, await this.try(at, usual)];
    for (const other of others) if (didNothing(first)) [gesture, first] = [other, await this.try(at, other)];
    if (!this.ambient && mayBeAmbient(first)) {
      await this.learnAmbient(key, path);
      return this.operate(key, path);
    }
    const wasTyped = gesture !== "click" && "text" in gesture;
    const steps = [
      ...emptied.map((label) => `I type "" into the ${quote(label)} field`),
      ...stepsFor(target, gesture, at.facts),
    ];

    const opened = await this.controlsOpened(first, at.spot, keysBefore, path);
    if (this.readsWhatOpens && opened) await this.read(first, [...stepsBefore, ...steps]);
    const isSwitch =
      !wasTyped && !submits && !at.facts.isSelect && !/slider|spin/.test(subject.role) && maySwitchBack(first);
    const second = isSwitch ? await this.try(at, gesture, true) : undefined;

    const operation = { subject, submits, wasTyped, first, second };
    const faults = judge(operation).map((fault) => ({ ...fault, steps }));
    for (const { keys = [], ...fault } of await judgeLayer(sweep, at.spot, first)) {
      faults.push({ ...fault, steps: [...steps, ...keys.map(pressing)] });
    }
    if (usual !== "click" && "key" in usual) {
      const byKey = { steps: keySteps(target, usual.key), heard: "" };
      if (gesture === "click" && answeredClick(operation)) {
        faults.push({
          rule: "mouse-only",
          problem: `The ${subject.role} answers to a click, but not to ${usual.key}.`,
          ...byKey,
        });
      } else if (didNothing(first) && /slider|spin/.test(subject.role) && !at.facts.isNative) {
        faults.push({ rule: "mouse-only", problem: `No arrow key changes the ${subject.role}.`, ...byKey });
      }
    }
    const mayBeMisled = faults.some(({ rule }) => rule === "mouse-only" || subject.role.startsWith("menu item"));
    const again = mayBeMisled && !byArrows && (await this.places.locateByArrows(key, path));
    if (again) return this.operate(key, path, again);
    const isCustomButton = subject.role === "button" && !at.facts.isNative && gesture !== "click" && !didNothing(first);
    if (isCustomButton && sweep.ledger.wants("button-key"))
      faults.push(...(await this.tryOtherKey(key, path, gesture === usual)));

    await this.report(at, path, first, faults);
    const failing = faults.filter(({ rule }) => ownRule(rule).kind === "finding" && sweep.ledger.wants(rule));
    this.operated.push({
      target,
      role: subject.role,
      stepsBefore,
      steps,
      speech: first.speech,
      leadsAway: !!first.leftFor,
      opensLayer: !!first.layer,
      faults: failing,
    });
    if (opened?.length) await this.explore(opened, [...path, { key, gesture, steps }]);
  }

  /** Most links only ask for another page, and that needs no look at this one. */
  private async onlyLeaves({ facts, takesKeys, control }: Located): Promise<boolean> {
    if (!facts.leadsAway || !takesKeys || !this.linksLeave || control.subject.role !== "link") return false;
    const { hold, visit } = this.sweep;
    await hold.takeAttempts();
    await this.sweep.press("Enter");
    const attempts = visit.reader.tabs.dialog ? [] : await hold.takeAttempts();
    if (attempts.length && attempts.every(({ what }) => what !== "request" && what !== "message")) return true;
    await visit.reader.tabs.closeDialog(false);
    this.linksLeave = this.places.isUntouched = false;
    return false;
  }

  /** A table of contents has hundreds of links that change nothing. What the first few say is listened to. */
  private async onlyJumps({ facts, takesKeys, spot }: Located): Promise<boolean> {
    if (!facts.leadsWithin || !takesKeys || ++this.jumps <= EXPLORATION_LIMITS.alike) return false;
    const { sweep } = this;
    const watch = await sweep.answer(spot.frame.evaluateHandle(watchJump, spot.id));
    this.hasActed = true;
    await sweep.press("Enter");
    await sweep.rest();
    const { tabs } = sweep.visit.reader;
    if (
      !tabs.dialog &&
      (await sweep.answer(watch.evaluate((isPlain) => isPlain()))) &&
      !(await this.guard.hasStopped())
    )
      return true;
    await tabs.closeDialog(false);
    this.places.isUntouched = false;
    return false;
  }

  private async try(at: Located, gesture: Gesture, mayBeStopped = false): Promise<Observation> {
    this.places.isUntouched = false;
    this.hasActed = true;
    const seen = await observe(this, at.spot, () => perform(this.sweep, gesture));
    if (!seen.wasStopped) return seen;
    this.places.distrust();
    if (mayBeStopped) return seen;
    throw new NotJudged("It sends a request or a message, which was stopped.");
  }

  /** Nothing when nothing has opened, or the same has been gone into before. */
  private async controlsOpened(
    seen: Observation,
    opener: Spot,
    keysBefore: Set<string>,
    path: Opener[],
  ): Promise<Control[] | undefined> {
    const { sweep } = this;
    if (!seen.opened.length || seen.hasNewAddress || seen.leftFor || path.length >= EXPLORATION_LIMITS.depth)
      return undefined;
    sweep.forget();
    const opened: Control[] = [];
    for (const control of await listControls(sweep)) {
      const isNew = seen.layer
        ? await sweep.isInside(await control.item.spot(), [seen.layer])
        : !keysBefore.has(control.key) && (await spotOfControl(sweep, control))?.id !== opener.id;
      if (isNew) opened.push(control);
    }
    const likeness = withoutNumbers(
      opened.length ? [...new Set(opened.map(likenessOf))].join() : seen.appeared.map(({ text }) => text).join(),
    );
    if (this.explored.has(likeness)) return undefined;
    this.explored.add(likeness);
    const samples = [...groupBy(opened, likenessOf).values()].flatMap((alike) =>
      alike.slice(0, EXPLORATION_LIMITS.alike),
    );
    const isDeeper = (control: Control): boolean =>
      !path.length || !this.explored.has(`control ${likenessOf(control)}`);
    const chosen = samples.filter(isDeeper).slice(0, EXPLORATION_LIMITS.opened);
    for (const control of chosen) this.explored.add(`control ${likenessOf(control)}`);
    if (chosen.length < opened.length)
      sweep.notes.add("Where many controls opened, or many that are alike, only some of them were operated.");
    return chosen;
  }

  private async read({ opened }: Observation, steps: string[]): Promise<void> {
    const { sweep } = this;
    sweep.scope = opened;
    sweep.ledger.steps = steps;
    try {
      await readingRules(sweep);
      await sweep.ledger.close();
    } finally {
      sweep.scope = sweep.ledger.steps = undefined;
    }
  }

  /** Watches the fresh page with nothing done to it. */
  private async learnAmbient(key: string, path: Opener[]): Promise<void> {
    await this.places.locate(key, path);
    const idle = await observe(this, undefined, async () => {
      await this.sweep.visit.reader.during(() => pause(IDLE_MS));
      await this.sweep.visit.rest("before verdict");
    });
    this.places.isUntouched = false;
    this.ambient = {
      paths: changesIn(idle).map((change) => change.path),
      speech: new Set(idle.speech.map(({ text }) => withoutNumbers(text))),
    };
  }

  private async tryOtherKey(key: string, path: Opener[], answersToEnter: boolean): Promise<Operated["faults"]> {
    if (!this.places.canRestore) return [];
    const other = answersToEnter ? "Space" : "Enter";
    const at = await this.places.locate(key, path);
    if (answersToEnter && !didNothing(await this.try(at, { key: other }, true))) return [];
    return [
      {
        rule: "button-key",
        problem: `The button does not answer to ${other}.`,
        steps: keySteps(at.control.target, other),
        heard: "",
      },
    ];
  }

  /** The control is described as it was, which the next one needs the page to be anyway. */
  private async report(
    at: Located,
    path: Opener[],
    { speech }: Observation,
    faults: Operated["faults"],
  ): Promise<void> {
    if (!faults.length) return;
    const { visit, ledger } = this.sweep;
    const { spot } = await this.places
      .locate(at.control.key, path)
      .catch((error) => (error instanceof NotJudged ? at : Promise.reject(error)));
    const said = speech.map((each) => visit.secrets.maskSpeech(each).text).join(", ");
    for (const { rule, problem, steps, heard = said } of faults) {
      await this.sweep.report(rule, problem, spot, {
        heard,
        steps: [...path.flatMap((opener) => opener.steps), ...steps],
      });
    }
    await ledger.close();
  }
}
