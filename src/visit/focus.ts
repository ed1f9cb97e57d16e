// Assertions on keyboard focus.
import { focusedElement } from "../app/web/focus";
import { findPlace } from "../app/web/injected/place";
import type { Announcement } from "../speech/announcement";
import { focusJudge } from "./focus-judge";
import { afterAction, quote } from "./heard";
import { describeTarget, type Target } from "./target";
import type { Visit } from "./visit";

export async function expectFocusOn(visit: Visit, target: Target): Promise<void> {
  let focus: Announcement[] = [];
  // Focus that only passes through the target is not on it.
  await visit.rest("before focus verdict");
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
  await visit.rest("before focus verdict");
  if (await hasPlace(visit)) return;
  throw visit.wrongSpeech(
    `Expected focus not to be lost ${afterAction(visit)}.`,
    "Nothing that the reader can announce has focus. When a focused item is removed, hidden or disabled, move focus to another.",
  );
}

async function hasPlace({ reader, log }: Visit): Promise<boolean> {
  const { tabs } = reader;
  if (reader.program) return (await reader.describeFocus()).length > 0;
  if (tabs.dialog) return true;
  const frame = (await (await focusedElement(tabs))?.ownerFrame()) ?? tabs.page.mainFrame();
  const place = await tabs.answer(frame.evaluate(findPlace));
  if (place === "on an element") return (await reader.describeFocus()).length > 0;
  // A new page starts at its top, where a reader expects to be.
  return (
    place === "at a link's target" ||
    (place === "at the top" && log.current.speech.some(({ cause }) => cause === "page load"))
  );
}
