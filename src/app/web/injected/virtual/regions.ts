import { closest, isRendered, LIVE_REGION, lineage, matches, native, shadowOf } from "../dom";
import type { Origin } from "../outlook";

export type Regions = ReturnType<typeof watchRegions>;

/** What has words that `innerText` leaves out. */
const WORDLESS = "img,svg,[aria-label],[role=img],input";
/** In a region with more elements than this, text that CSS makes is not looked for. */
const MOST_STYLED = 50;

/** The elements outside a region that it holds through `aria-owns`. */
export function ownedBy(region: Element): Element[] {
  const root = native(region).getRootNode() as Document | ShadowRoot;
  return [region, ...native(region).querySelectorAll("[aria-owns]")]
    .flatMap((owner) => native(owner).getAttribute("aria-owns")?.split(/\s+/) ?? [])
    .flatMap((id) => root.getElementById?.(id) ?? [])
    .filter((owned) => !native(region).contains(owned));
}

function contentOf(top: Element): string {
  const part = native(top as HTMLElement);
  const inner = part.getElementsByTagName("*");
  const generated = (element: Element): string =>
    getComputedStyle(element, "::before").content + getComputedStyle(element, "::after").content;
  const styled = inner.length > MOST_STYLED ? [] : [top, ...inner].map(generated);
  const shown = [...part.querySelectorAll(WORDLESS)].map(
    (each) => isRendered(each) && native(each).getAttribute("alt"),
  );
  return [part.innerText, styled, shown].join();
}

/** A change far from a region can show or hide it, or part of it. */
function signatureOf(region: Element, modals: number): string {
  const isMuted = !!closest(region, "[aria-hidden=true],[inert]");
  const isBusy = !!closest(region, "[aria-busy=true]");
  return [isRendered(region), isMuted, isBusy, modals, [region, ...ownedBy(region)].map(contentOf)].join();
}

/** Knows the page's live regions, and which of them may sound different from when they were last taken. */
export function watchRegions(onShadowRoot: (root: ShadowRoot) => void) {
  const signatures = new Map<Element, string>();
  /** With the origin of the change, where a mutation showed it. */
  const touched = new Map<Element, Origin | undefined>();

  /** Those that were given an element, and not only text. */
  const rebuilt = new Set<Element>();

  function add(region: Element): void {
    if (!signatures.has(region)) signatures.set(region, "");
  }

  function scan(top: Element | ShadowRoot): void {
    if (top instanceof Element && matches(top, LIVE_REGION)) add(top);
    for (const region of native(top).querySelectorAll(LIVE_REGION)) add(region);
    for (const element of [top, ...native(top).querySelectorAll("*")]) {
      const root = element instanceof Element && shadowOf(element);
      if (!root) continue;
      onShadowRoot(root);
      scan(root);
    }
  }

  function notice(records: MutationRecord[], origin: Origin): void {
    const targets = new Map<Node, boolean>();
    for (const { target, addedNodes, attributeName } of records) {
      targets.set(target, targets.get(target) || [...addedNodes].some((node) => node instanceof Element));
      for (const node of addedNodes) if (node instanceof Element) scan(node);
      if (attributeName && matches(target as Element, LIVE_REGION)) add(target as Element);
    }
    if (!signatures.size) return;
    for (const [target, hasNewElement] of targets) {
      // A host's own children are shown inside its shadow root, which may be where the region is.
      const host = target instanceof Text ? target.parentElement : target;
      const inside = (host instanceof Element && shadowOf(host)?.querySelectorAll(LIVE_REGION)) || [];
      for (const element of [...lineage(target), ...inside]) {
        if (!signatures.has(element)) continue;
        touched.set(element, earlier(touched.get(element), origin));
        if (hasNewElement) rebuilt.add(element);
      }
    }
  }

  function compareSignatures(): void {
    const modals = signatures.size ? document.querySelectorAll("dialog:modal").length : 0;
    for (const [region, before] of signatures) {
      const now = native(region).isConnected ? signatureOf(region, modals) : "gone";
      if (now !== before && !touched.has(region)) touched.set(region, undefined);
      signatures.set(region, now);
    }
  }

  function hasChanges(): boolean {
    if (!touched.size) compareSignatures();
    return touched.size > 0;
  }

  /** A region that has left the page is given once more, then forgotten. */
  function take(): { region: Element; origin: Origin | undefined; hasNewElement: boolean }[] {
    compareSignatures();
    const taken = [...touched]
      .sort(([a], [b]) => (native(a).compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))
      .map(([region, origin]) => ({ region, origin, hasNewElement: rebuilt.has(region) }));
    touched.clear();
    rebuilt.clear();
    for (const { region } of taken) if (!native(region).isConnected) signatures.delete(region);
    return taken;
  }

  function around(node: Node): Element | undefined {
    const outer = lineage(node);
    const owns = (region: Element): boolean => ownedBy(region).some((owned) => outer.includes(owned));
    return outer.find((element) => signatures.has(element)) ?? [...signatures.keys()].find(owns);
  }

  return { add, scan, notice, hasChanges, take, around };
}

/** Doubt counts against the page: of two that changed one thing, the earlier action is taken to have spoken. */
export function earlier(known: Origin | undefined, next: Origin): Origin {
  return !known || known.isLoading || known.isStanding || (!next.isStanding && next.action < known.action)
    ? next
    : known;
}
