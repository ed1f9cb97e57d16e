// Tells what is wrong from what was seen and heard. It touches no page.
import type { Change } from "../../app/web/injected/audit/changes";
import type { Subject } from "../../speech/announcement";
import { fitsRole } from "../../speech/roles";
import { soundOf } from "../alike";
import type { RuleId } from "../rules/catalogue";
import { changesIn, type Observation } from "./observe";

export interface Fault {
  rule: RuleId;
  problem: string;
  /** Words that would be heard if it were mended. */
  unheard?: string;
  /** In place of what the operation made the reader say. */
  heard?: string;
}

export interface Operation {
  subject: Subject;
  /** It sent its form. */
  submits: boolean;
  /** Text was typed, which is its own feedback. */
  wasTyped: boolean;
  first: Observation;
  /** The same gesture once more, which shows whether the control switches something on and off. */
  second?: Observation;
}

const STATUS =
  /\b(?:saved|added|removed|deleted|sent|updated|copied|booked|success\w*|fail\w*|errors?|invalid|no (?:results?|matches)|\d+ (?:results?|matches|items?|found)|showing \d+)\b/i;
const ERROR = /\b(?:errors?|invalid|required|must|missing|problem|enter|fill|choose|select|cannot|can't)\b/i;
const LONGEST_STATUS = 200;
const BRIEF_MS = 2000;
const LEAVES = { page: "loads another page", window: "opens a window", download: "starts a download" };

const quote = ({ text }: Change): string => `"${text.length > 80 ? `${text.slice(0, 80)}…` : text}"`;
const shown = ({ appeared, passing }: Observation): Change[] =>
  [...appeared, ...passing].filter(({ text }) => /[\p{L}\p{N}]/u.test(text));

function hasNewState({ control }: Observation): boolean {
  return !!control && JSON.stringify(control.before) !== JSON.stringify(control.after);
}

export function didNothing(seen: Observation): boolean {
  const { speech, leftFor, wasStopped, openedBox, focus, isReordered, hasNewAddress, hasJumped, control, layer } = seen;
  const signs = [
    speech.length,
    leftFor,
    wasStopped,
    openedBox,
    focus !== "kept",
    isReordered,
    hasNewAddress,
    hasJumped,
    layer,
  ];
  return (
    !signs.some(Boolean) && !changesIn(seen).length && !hasNewState(seen) && control?.lookBefore === control?.lookAfter
  );
}

function isHeard({ speech }: Observation, { text }: Change): boolean {
  return speech.some((each) => soundOf(each.text).includes(soundOf(text)));
}

/** NVDA and Orca say a new description of the item with focus, which not every reader does. */
function areDescriptions({ focus }: Observation, changes: Change[]): boolean {
  return focus === "kept" && changes.every(({ isDescription }) => isDescription);
}

/** Something changed unheard, which may be a clock or a ticker and not the control's doing. */
export function mayBeAmbient(seen: Observation): boolean {
  if (
    seen.layer ||
    seen.leftFor ||
    seen.hasNewAddress ||
    seen.control?.before.expanded !== seen.control?.after.expanded
  )
    return false;
  return shown(seen).some((each) => !each.isOwn && !isHeard(seen, each));
}

/** Whether the same gesture again may show a state that is missing or stale, or put the page back. */
export function maySwitchBack(seen: Observation): boolean {
  const stays = seen.focus === "kept" && !seen.layer && !seen.leftFor && !seen.openedBox && !seen.hasNewAddress;
  return stays && !didNothing(seen) && (hasNewState(seen) || !seen.speech.length);
}

function togglesLook({ first, second }: Operation): boolean {
  return (
    !!first.control &&
    first.control.lookBefore !== first.control.lookAfter &&
    second?.control?.lookAfter === first.control.lookBefore
  );
}

/** A click also changes how a control shows its focus, so a new look counts only if a second click takes it back. */
export function answeredClick(operation: Operation): boolean {
  const { first } = operation;
  const control = first.control && { ...first.control, lookAfter: first.control.lookBefore };
  return !didNothing({ ...first, control }) || togglesLook(operation);
}

function togglesContent({ first, second }: Operation): boolean {
  const texts = (changes: Change[]): string => changes.map(({ text }) => text).join();
  const isUndone =
    !!second && texts(first.appeared) === texts(second.vanished) && texts(first.vanished) === texts(second.appeared);
  return isUndone && !first.appeared.length !== !first.vanished.length;
}

function staleState(operation: Operation): Fault | undefined {
  const { first, second, subject } = operation;
  const stale = (state: string, what: string, unheard?: string): Fault => ({
    rule: "state-stale",
    problem: `The ${subject.role} ${what}, but is still announced as ${state}.`,
    unheard,
  });
  if (!first.control?.isShown) return undefined;
  const { before, after } = first.control;
  const others = (changes: Change[]): Change[] => changes.filter(({ isOwn }) => !isOwn);
  if (after.expanded === "false" && before.expanded === "false" && (first.layer || togglesContent(operation))) {
    return stale("collapsed", "shows its content", "expanded");
  }
  for (const seen of after.expanded === "true" ? [first, second] : []) {
    const isStill = seen?.control?.before.expanded === "true" && seen.control.after.expanded === "true";
    if (isStill && others(seen.vanished).length && !others(seen.appeared).length)
      return stale("expanded", "hides its content");
  }
  if (hasNewState(first)) return undefined;
  const state = ["pressed", "checked", "selected"].find((name) => after[name]);
  const showsPanel = subject.role === "tab" && after.selected !== "true" && others(first.appeared).length > 0;
  if (showsPanel) return stale("not selected", "shows its panel", "selected");
  if (state && (togglesLook(operation) || togglesContent(operation)) && !first.speech.length) {
    return stale(after[state] === "true" ? state : `not ${state}`, "switches on and off");
  }
  const hasMoved = first.control.lookBefore !== first.control.lookAfter || first.appeared.length > 0;
  return after.valuenow && hasMoved && !operation.wasTyped && !first.speech.length
    ? stale(after.valuetext ?? after.valuenow, "changes its value")
    : undefined;
}

function unheardError({ first, submits }: Operation): Fault | undefined {
  const errors = shown(first).filter((each) => !each.isOwn && (each.looksLikeError || ERROR.test(each.text)));
  const [error] = submits && !first.layer && !first.hasNewAddress ? errors : [];
  if (!error || errors.some((each) => isHeard(first, each)) || areDescriptions(first, errors)) return undefined;
  if (first.speech.some(({ cause }) => cause === "live region")) return undefined;
  // A summary that takes focus is read from its heading.
  if (first.focus === "moved" && shown(first).some((each) => isHeard(first, each))) return undefined;
  return {
    rule: "error-unheard",
    problem: `Sending the form empty shows ${quote(error)}, which is not heard.`,
    unheard: error.text,
  };
}

function unheardChange(operation: Operation): Fault | undefined {
  const { first, subject, wasTyped } = operation;
  const { speech, control } = first;
  if (speech.some(({ cause }) => cause === "live region")) return undefined;
  const unheard = shown(first).filter((each) => !isHeard(first, each) && !(each.isOwn && (wasTyped || speech.length)));
  const [message] = unheard;
  const isField = fitsRole(subject, { word: "field" });

  if (speech.length || hasNewState(first) || wasTyped || (isField && subject.role !== "combo box")) {
    // The control has spoken for itself, or for what it opens. A status message beside that still needs saying.
    const opens =
      control?.after.expanded || control?.after.selected || first.layer || first.hasNewAddress || first.hasJumped;
    if (!message || opens || unheard.map(({ text }) => text).join().length > LONGEST_STATUS) return undefined;
    if (first.focus === "moved" && unheard.length < shown(first).length) return undefined;
    const isStatus = STATUS.test(unheard.map(({ text }) => text).join(" "));
    const named = unheard.find(({ text }) => STATUS.test(text)) ?? message;
    const problem = `${quote(named)} appears, and is not heard.`;
    if (isStatus && !wasTyped) return { rule: "change-unheard", problem, unheard: named.text };
    return isStatus || (first.focus === "kept" && first.vanished.some(({ isOwn }) => !isOwn))
      ? { rule: "change-perhaps-unheard", problem }
      : undefined;
  }

  if (message && areDescriptions(first, unheard))
    return {
      rule: "change-perhaps-unheard",
      problem: `${quote(message)} appears, and is heard only as a description.`,
    };
  if (togglesContent(operation)) {
    const [change] = [...first.appeared, ...first.vanished] as [Change];
    const problem = `The ${subject.role} shows and hides ${quote(change)}, but has no expanded state.`;
    return { rule: "state-missing", problem, unheard: first.appeared.length ? "expanded" : "collapsed" };
  }
  if (first.hasJumped) return undefined;
  if (message && first.hasNewAddress) {
    return {
      rule: "change-unheard",
      problem: `A new view with ${quote(message)} replaces the old, and nothing is heard.`,
    };
  }
  if (message)
    return {
      rule: "change-unheard",
      problem: `${quote(message)} appears, and nothing is heard.`,
      unheard: message.text,
    };
  if (togglesLook(operation)) {
    return {
      rule: "state-missing",
      problem: `The ${subject.role} is shown as on or off, but has no state that says which.`,
    };
  }
  const [gone] = first.vanished.filter(({ isOwn }) => !isOwn);
  if (gone) return { rule: "change-unheard", problem: `${quote(gone)} goes, and nothing is heard.` };
  return first.isReordered
    ? { rule: "change-unheard", problem: "The content changes its order, and nothing is heard." }
    : undefined;
}

/** A dialog or a box that opens is judged by going into it: see layers.ts. */
export function judge(operation: Operation): Fault[] {
  const { first, subject, submits } = operation;
  if (first.leftFor) {
    const isInput = fitsRole(subject, { word: "field" }) && !submits;
    const problem = `Changing the ${subject.role} ${LEAVES[first.leftFor]}, with no button pressed.`;
    return isInput ? [{ rule: "change-on-input", problem }] : [];
  }
  if (first.openedBox) return [];
  const faults: (Fault | undefined)[] = [];
  const stale = staleState(operation);
  const isLost = first.focus === "lost" && !first.hasJumped;
  const isSpoken = first.speech.some(({ cause }) => cause === "live region");
  // A route that announces itself has done what a page load does.
  if (isLost && !(first.hasNewAddress && isSpoken) && !first.layer) {
    const fate = first.control?.isShown ? "drops focus" : "goes, or is disabled,";
    faults.push({ rule: "focus-lost", problem: `The ${subject.role} ${fate} and nothing else takes focus.` });
  }
  const isOwnLoss = isLost && (first.hasNewAddress || !shown(first).length);
  if (stale) faults.push(stale);
  else if (!isOwnLoss && (!first.layer || first.layer.kind === "menu"))
    faults.push(unheardError(operation) ?? unheardChange(operation));
  const brief = first.passing.find(
    ({ ms, text }) => ms < BRIEF_MS && text.split(" ").length > 4 && !first.appeared.length,
  );
  if (brief)
    faults.push({ rule: "message-brief", problem: `${quote(brief)} goes again in under ${BRIEF_MS / 1000} s.` });
  return faults.filter((fault) => !!fault);
}
