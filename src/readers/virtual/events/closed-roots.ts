import type { PageDocument } from "../document";

interface DomNode {
  backendNodeId: number;
  shadowRootType?: string;
  children?: DomNode[];
  shadowRoots?: DomNode[];
}

/**
 * No script sees a closed shadow root that the parser made, or one made before the reader came, so the
 * browser is asked for those.
 */
export async function adoptClosedRoots(document: PageDocument): Promise<void> {
  const { session, contextId } = document;
  const { result } = await session.send("Runtime.evaluate", { expression: "document", contextId });
  const { objectId } = result;
  // The markup is far cheaper to fetch than the nodes, and most pages have no closed root.
  const { outerHTML } = await session.send("DOM.getOuterHTML", { objectId, includeShadowDOM: true });
  if (!outerHTML.includes('shadowrootmode="closed"')) return;
  const { node } = await session.send("DOM.describeNode", { objectId, depth: -1, pierce: true });
  const closedIn = ({ backendNodeId, shadowRootType, children = [], shadowRoots = [] }: DomNode): number[] => [
    ...(shadowRootType === "closed" ? [backendNodeId] : []),
    ...[...shadowRoots, ...children].flatMap(closedIn),
  ];
  await Promise.all(closedIn(node).map((id) => document.callOn("adopt", id)));
}
