// Does one thing to a control, and gathers what was seen and what was heard.

import { focusedElement } from "../../app/web/focus";
import { type Change, type Changes, type Layer, takeChanges, watchChanges } from "../../app/web/injected/audit/changes";
import { isFocusLost } from "../../app/web/injected/audit/control-facts";
import { parseChord } from "../../app/web/keys";
import type { Announcement } from "../../speech/announcement";
import type { Spot, Sweep } from "../sweep";
import type { Guard } from "./guard";

/** A key, text to type, or the click that a reader makes. */
export type Gesture = { key: string } | { text: string } | "click";

export interface Observation extends Omit<Changes, "opened" | "layer"> {
  speech: Announcement[];
  opened: Spot[];
  layer?: Layer & Spot;
  /** Where the page tried to go. */
  leftFor?: "page" | "window" | "download";
  wasStopped: boolean;
  /** An alert, confirm or prompt box opened. */
  openedBox: boolean;
  focus: "kept" | "moved" | "lost";
}

/** What the page does when it is left alone. */
export interface Ambient {
  paths: string[];
  speech: Set<string>;
}

export const withoutNumbers = (text: string): string => text.replace(/\d+/g, "0");
export const changesIn = ({ appeared, vanished, passing }: Observation): Change[] => [
  ...appeared,
  ...vanished,
  ...passing,
];

export function perform({ visit: { reader } }: Sweep, gesture: Gesture): Promise<void> {
  if (gesture === "click") return reader.activate();
  return "key" in gesture ? reader.press(parseChord(gesture.key)) : reader.type(gesture.text);
}

/** The cursor, and focus if it can take it, must be on the control. */
export async function observe(
  { sweep, guard, ambient }: { sweep: Sweep; guard: Guard; ambient?: Ambient },
  control: Spot | undefined,
  act: () => Promise<unknown>,
): Promise<Observation> {
  const { visit, hold } = sweep;
  const { tabs } = visit.reader;
  await hold.engage();
  // What focus alone brings a moment later, such as a tooltip, is not the control's answer.
  await sweep.rest();
  await Promise.all([
    hold.takeAttempts(),
    guard.hasStopped(),
    sweep.inFrames(watchChanges, { id: control?.id, ambient: ambient?.paths ?? [] }),
  ]);
  const focusBefore = await visit.reader.focusId();
  const speech = await visit.offRecord(async () => {
    await visit.act("operating a control", act);
    if (!tabs.dialog) await sweep.restFully();
    return visit.announcement.filter(
      ({ belongsTo, cause, text }) =>
        !belongsTo && !(cause === "live region" && ambient?.speech.has(withoutNumbers(text))),
    );
  });
  const openedBox = !!tabs.dialog;
  // Cancel, so that nothing is agreed to.
  while (tabs.dialog) {
    await visit.reader.during(() => tabs.closeDialog(false));
    await visit.rest("after action");
  }

  const frames = (await sweep.inFrames(takeChanges)).flatMap(([frame, changes]) =>
    changes ? { frame, ...changes } : [],
  );
  const attempts = (await hold.takeAttempts()).map(({ what }) => what);
  const hasLoaded = speech.some(({ cause }) => cause === "page load");
  if (hasLoaded) sweep.forget();
  const withLayer = frames.find(({ layer }) => layer);
  const focused = await sweep.spotOf(await focusedElement(tabs));
  const isLost = !focused || (await sweep.answer(focused.frame.evaluate(isFocusLost)));
  return {
    speech,
    appeared: frames.flatMap(({ appeared }) => appeared),
    vanished: frames.flatMap(({ vanished }) => vanished),
    passing: frames.flatMap(({ passing }) => passing),
    isReordered: frames.some(({ isReordered }) => isReordered),
    hasNewAddress: frames.some(({ hasNewAddress }) => hasNewAddress),
    hasJumped: frames.some(({ hasJumped }) => hasJumped),
    control: frames.find((each) => each.control)?.control,
    opened: frames.flatMap(({ frame, opened }) => opened.map((id) => ({ frame, id }))),
    layer: withLayer?.layer && { ...withLayer.layer, frame: withLayer.frame },
    leftFor: hasLoaded ? "page" : attempts.find((what) => what !== "request" && what !== "message"),
    wasStopped: (await guard.hasStopped()) || attempts.some((what) => what === "request" || what === "message"),
    openedBox,
    focus: isLost && focusBefore ? "lost" : (await visit.reader.focusId()) === focusBefore ? "kept" : "moved",
  };
}
