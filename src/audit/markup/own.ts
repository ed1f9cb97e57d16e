// Our own rules on the markup, which run in each frame.
import type { Frame } from "playwright";
import { inspectMarkup } from "../../app/web/injected/audit/markup/inspect";
import { collectClickable } from "../../app/web/injected/audit/markup/pointer";
import { openSession } from "../../app/web/playwright/session";
import { LIMITS } from "../../limits";
import type { RuleId } from "../rules/catalogue";
import { VISUAL_RULES } from "../rules/visual";
import type { Sweep } from "../sweep";
import { shownFrames } from "./frames";

const SIGNAL = 'function () { this.dispatchEvent(new Event("earshot:clickable", { composed: true })) }';

/** Has each element that listens for clicks say so to `collectClickable`, in the frames of one process. */
async function signalListeners(frame: Frame): Promise<void> {
  // A frame in its parent's process has no session of its own, and is covered by the parent's.
  const session = await openSession(frame.page(), frame.parentFrame() ? frame : frame.page()).catch(() => undefined);
  if (!session) return;
  try {
    const { frameTree } = await session.send("Page.getFrameTree");
    const { executionContextId } = await session.send("Page.createIsolatedWorld", { frameId: frameTree.frame.id });
    const { result } = await session.send("Runtime.evaluate", {
      expression: "document",
      contextId: executionContextId,
    });
    const request = { objectId: result.objectId as string, depth: -1, pierce: true };
    const { listeners } = await session.send("DOMDebugger.getEventListeners", request);
    const nodes = new Set(listeners.filter(({ type }) => type === "click").map(({ backendNodeId }) => backendNodeId));
    await Promise.allSettled(
      [...nodes].map(async (backendNodeId) => {
        const { object } = await session.send("DOM.resolveNode", { backendNodeId, executionContextId });
        await session.send("Runtime.callFunctionOn", { objectId: object.objectId, functionDeclaration: SIGNAL });
      }),
    );
  } finally {
    await session.detach();
  }
}

export async function markupRules(sweep: Sweep): Promise<void> {
  const frames = (await shownFrames(sweep)).map(({ frame }) => frame);
  const isChromium = sweep.visit.reader.tabs.page.context().browser()?.browserType().name() === "chromium";
  if (isChromium) {
    await sweep.inFrames(collectClickable);
    await sweep.answer(Promise.all(frames.map(signalListeners)));
  } else sweep.notes.add("Only Chromium tells of click listeners, so clickable text was found by its looks alone.");
  const given = {
    scope: sweep.scope?.map(({ id }) => id) ?? [],
    isVisual: sweep.ledger.wants(...Object.keys(VISUAL_RULES)),
  };
  for (const frame of frames) {
    for (const { rule, id, problem, kind } of await sweep.answer(frame.evaluate(inspectMarkup, given), LIMITS.treeMs)) {
      await sweep.report(rule as RuleId, problem, { frame, id }, { kind });
    }
  }
}
