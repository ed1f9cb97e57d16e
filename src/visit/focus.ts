// Assertions on keyboard focus.
import { focusedElement } from "../app/web/focus";
import type { Announcement } from "../speech/announcement";
import { focusJudge } from "./focus-judge";
import { afterAction, quote } from "./heard";
import { describeTarget, type Target } from "./target";
import type { Visit } from "./visit";

export async function expectFocusOn(visit: Visit, target: Target): Promise<void> {
  let focus: Announcement[] = [];
  // Focus that only passes through the target is not on it.
  await visit.rest("before verdict");
  const judge = await focusJudge(visit, target);
  const arrived = await visit.listenUntil(async () => {
    focus = await visit.reader.describeFocus();
    return !!(await judge(focus));
  });
  if (arrived) return;
  throw visit.wrongSpeech(
    `Expected focus to be on ${describeTarget(target)} ${afterAction(visit)}.`,
    focus.length ? `It is on ${quote(focus)}.` : "Nothing that the reader can announce has focus.",
  );
}

export async function expectFocusNotLost(visit: Visit): Promise<void> {
  await visit.rest("before verdict");
  if ((await visit.reader.describeFocus()).length) {
    // A real reader describes the page itself when nothing in it has focus.
    const element = await focusedElement(visit.reader.tabs);
    if (visit.reader.tabs.dialog || (await element?.evaluate((focus) => !focus.matches(":disabled")))) return;
  }
  // A new page starts at its top, where a reader expects to be.
  if (visit.announcement.some(({ cause }) => cause === "page load")) return;
  throw visit.wrongSpeech(
    `Expected focus not to be lost ${afterAction(visit)}.`,
    "Nothing that the reader can announce has focus. When a focused item is removed, hidden or disabled, move focus to another.",
  );
}
