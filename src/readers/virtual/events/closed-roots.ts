import type { PageDocument } from "../document";

interface DomNode {
  backendNodeId: number;
  shadowRootType?: string;
  children?: DomNode[];
  shadowRoots?: DomNode[];
}

/**
 * No script sees a closed shadow root that the parser made, or one made before the reader came, so the
 * browser is asked for those under an element.
 */
export async function adoptClosedRoots(document: PageDocument, backendNodeId: number): Promise<void> {
  const { session } = document;
  // The markup is far cheaper to fetch than the nodes, and most pages have no closed root.
  const { outerHTML } = await session.send("DOM.getOuterHTML", { backendNodeId, includeShadowDOM: true });
  if (!outerHTML.includes('shadowrootmode="closed"')) return;
  const { node } = await session.send("DOM.describeNode", { backendNodeId, depth: -1, pierce: true });
  const closedIn = ({ backendNodeId, shadowRootType, children = [], shadowRoots = [] }: DomNode): number[] => [
    ...(shadowRootType === "closed" ? [backendNodeId] : []),
    ...[...shadowRoots, ...children].flatMap(closedIn),
  ];
  await Promise.all(closedIn(node).map((id) => document.callOn("adopt", id)));
}
