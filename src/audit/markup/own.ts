// Our own rules on the markup, which run in each frame.
import type { Frame } from "playwright";
import { apartFrom } from "../../app/web/injected/audit/elements";
import type { Suspect } from "../../app/web/injected/audit/markup/content";
import { inspectMarkup } from "../../app/web/injected/audit/markup/inspect";
import { collectClickable } from "../../app/web/injected/audit/operable";
import { openSession } from "../../app/web/playwright/session";
import { LIMITS } from "../../limits";
import type { RuleId } from "../rules/catalogue";
import { VISUAL_RULES } from "../rules/visual";
import type { Sweep } from "../sweep";
import { shownFrames } from "./frames";

const SIGNAL = 'function () { this.dispatchEvent(new Event("earshot:clickable", { composed: true })) }';

interface ProtocolNode {
  backendNodeId: number;
  shadowRootType?: string;
  children?: ProtocolNode[];
  shadowRoots?: ProtocolNode[];
  contentDocument?: ProtocolNode;
}

/** A document, and the documents and the page's own shadow roots inside it. */
function rootsIn(top: ProtocolNode): number[] {
  const [roots, nodes] = [[top.backendNodeId], [top]];
  for (const { children = [], shadowRoots = [], contentDocument } of nodes) {
    const inner = [
      ...shadowRoots.filter(({ shadowRootType }) => shadowRootType !== "user-agent"),
      ...(contentDocument ? [contentDocument] : []),
    ];
    roots.push(...inner.map(({ backendNodeId }) => backendNodeId));
    for (const node of [...inner, ...children]) nodes.push(node);
  }
  return roots;
}

/** Has each element that listens for clicks say so to `collectClickable`, in the frames of one process. */
async function signalListeners(frame: Frame): Promise<void> {
  // A frame in its parent's process has no session of its own, and is covered by the parent's.
  const session = await openSession(frame.page(), frame.parentFrame() ? frame : frame.page()).catch(() => undefined);
  if (!session) return;
  try {
    const { frameTree } = await session.send("Page.getFrameTree");
    const { executionContextId } = await session.send("Page.createIsolatedWorld", { frameId: frameTree.frame.id });
    const { root } = await session.send("DOM.getDocument", { depth: -1, pierce: true });
    // Asking for listeners with `pierce` can crash Chromium 161, so each document and shadow root is asked alone.
    const listenersIn = async (backendNodeId: number) => {
      const { object } = await session.send("DOM.resolveNode", { backendNodeId });
      return (await session.send("DOMDebugger.getEventListeners", { objectId: object.objectId as string, depth: -1 }))
        .listeners;
    };
    const listeners = (await Promise.all(rootsIn(root).map((id) => listenersIn(id).catch(() => [])))).flat();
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

/** A component can have a role that its markup does not show, so the reader has the last word. */
async function heardAsText(sweep: Sweep, frame: Frame, suspects: Suspect[]): Promise<Set<number>> {
  if (!suspects.length) return new Set();
  const spots = await Promise.all((await sweep.items({ word: "control" })).map(({ spot }) => spot()));
  const given: [number[], number[]] = [suspects.map(({ id }) => id), spots.flatMap((spot) => spot?.id ?? [])];
  return new Set(await sweep.answer(frame.evaluate(apartFrom, given)));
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
    const suspects = await sweep.answer(frame.evaluate(inspectMarkup, given), LIMITS.treeMs);
    const isClickable = ({ rule }: Suspect): boolean => rule.startsWith("clickable-");
    const asText = await heardAsText(sweep, frame, suspects.filter(isClickable));
    for (const { rule, id, problem, kind } of suspects.filter((each) => !isClickable(each) || asText.has(each.id))) {
      await sweep.report(rule as RuleId, problem, { frame, id }, { kind });
    }
  }
}
