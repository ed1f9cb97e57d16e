import { closest, isRendered, lineage, shadowOf } from "../dom";

export type Regions = ReturnType<typeof watchRegions>;

/** Knows the page's live regions, and which of them may sound different from when they were last taken. */
export function watchRegions(onShadowRoot: (root: ShadowRoot) => void) {
  const LIVE = "[aria-live],[role~=alert i],[role~=status i],[role~=log i],output";
  const signatures = new Map<Element, string>();
  const touched = new Set<Element>();

  function add(region: Element): void {
    if (!signatures.has(region)) signatures.set(region, "");
  }

  function scan(top: Element | ShadowRoot): void {
    if (top instanceof Element && top.matches(LIVE)) add(top);
    for (const region of top.querySelectorAll(LIVE)) add(region);
    for (const element of [top, ...top.querySelectorAll("*")]) {
      const root = element instanceof Element && shadowOf(element);
      if (!root) continue;
      onShadowRoot(root);
      scan(root);
    }
  }

  function notice(records: MutationRecord[]): void {
    const targets = new Set<Node>();
    for (const { target, addedNodes, attributeName } of records) {
      targets.add(target);
      for (const node of addedNodes) if (node instanceof Element) scan(node);
      if (attributeName && (target as Element).matches(LIVE)) add(target as Element);
    }
    if (!signatures.size) return;
    for (const target of targets) {
      // A host's own children are shown inside its shadow root, which may be where the region is.
      const root =
        target instanceof Text
          ? target.parentElement && shadowOf(target.parentElement)
          : target instanceof Element && shadowOf(target);
      const inside = root ? [...root.querySelectorAll(LIVE)] : [];
      for (const element of [...lineage(target), ...inside]) if (signatures.has(element)) touched.add(element);
    }
  }

  /** A change far from a region can show or hide it, or part of it. */
  function signatureOf(region: Element, modals: number): string {
    const muted = !!closest(region, "[aria-hidden=true],[inert]");
    const busy = !!closest(region, "[aria-busy=true]");
    return [isRendered(region), muted, busy, modals, (region as HTMLElement).innerText].join();
  }

  /** Whether any region needs taking. One that has left the page is given once more, then forgotten. */
  function hasChanges(): boolean {
    const modals = signatures.size ? document.querySelectorAll("dialog:modal").length : 0;
    for (const [region, before] of signatures) {
      const now = region.isConnected ? signatureOf(region, modals) : "gone";
      if (now !== before) touched.add(region);
      signatures.set(region, now);
    }
    return touched.size > 0;
  }

  function take(): Element[] {
    hasChanges();
    const regions = [...touched].sort((a, b) =>
      a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
    );
    touched.clear();
    for (const region of regions) if (!region.isConnected) signatures.delete(region);
    return regions;
  }

  const around = (node: Node): Element | undefined => lineage(node).find((element) => signatures.has(element));
  return { add, scan, notice, hasChanges, take, around };
}
