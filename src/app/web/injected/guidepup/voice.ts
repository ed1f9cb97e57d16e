import type { Virtual } from "@guidepup/virtual-screen-reader";
import type { Exposure } from "./exposure";
import type { Lens } from "./lens";

/** One of the reader's phrases, with what tells the page's words in it from the reader's own. */
export interface Utterance {
  phrase: string;
  /** The name and the value. */
  itemText: string;
  value: string;
  placeholder: string;
  /** The index of the utterance for the container that it is in, in a walk. */
  parent?: number;
  isWithheld?: boolean;
}

export interface Spoken {
  node: Node;
  utterance: Utterance;
}

export type Voice = ReturnType<typeof createVoice>;

/**
 * Guidepup's reader, as something to ask for words. Its listeners are kept, not installed, so that it speaks only
 * when asked: its own cursor wraps, and cannot be put on a node in any other way.
 */
export function createVoice(virtual: Virtual, lens: Lens, exposure: Exposure) {
  let container: HTMLElement | undefined;
  let onFocus: ((event: { target: Node }) => Promise<void>) | undefined;
  let onMutations: (records: MutationRecord[]) => void = () => {};

  class KeptObserver {
    constructor(callback: typeof onMutations) {
      onMutations = callback;
    }
    observe(): void {}
    disconnect(): void {}
  }

  /** Some frameworks replace the body, and the reader does not start on a hidden one. */
  async function start(): Promise<void> {
    const { body } = document;
    if (!body || (body === container && onFocus)) return;
    container = body;
    // On starting, the reader's user-event replaces the clipboard and patches focus and fields. It gets a decoy.
    const defaultView = { HTMLElement: class {}, EventTarget, navigator: {} };
    const decoys = [{ nodeType: Node.DOCUMENT_NODE, defaultView, addEventListener() {} }];
    await lens.through(() => {
      lens.shadow(body, "ownerDocument", () => decoys.pop() ?? document);
      lens.shadow(body, "addEventListener", () => (_: string, listener: typeof onFocus) => {
        onFocus = listener;
      });
      // This empties its memory of the last body.
      onMutations([]);
      return virtual.start({ container: body, window: { MutationObserver: KeptObserver } as never });
    });
  }

  async function take(): Promise<string[]> {
    const phrases = await virtual.spokenPhraseLog();
    await Promise.all([virtual.clearSpokenPhraseLog(), virtual.clearItemTextLog()]);
    return phrases;
  }

  async function last(): Promise<Spoken | undefined> {
    const itemText = await virtual.itemText();
    const [phrase, node] = [(await take()).at(-1), virtual.activeNode];
    if (phrase === undefined || !node) return undefined;
    const field =
      node instanceof Element && node.matches("input,select,meter,progress") ? (node as HTMLInputElement) : undefined;
    const isLabelled = field?.labels?.length || field?.matches("[aria-label],[aria-labelledby],[title]");
    const isName = field?.matches("[type=button],[type=submit],[type=reset],[type=checkbox],[type=radio]");
    const value = field && !isName && !(isLabelled && itemText === field.value) ? String(field.value) : "";
    const placeholder = node instanceof Element && (node.getAttribute("placeholder") ?? node.ariaPlaceholder);
    return { node, utterance: { phrase, itemText, value, placeholder: placeholder || "" } };
  }

  async function goTo(target: Node): Promise<Spoken | undefined> {
    if (!onFocus) return undefined;
    await take();
    await onFocus({ target });
    return last();
  }

  /** Nothing for a node that the reader passes over. */
  async function describe(node: Node): Promise<Utterance | undefined> {
    await start();
    return (await lens.through(() => goTo(node)))?.utterance;
  }

  /** Everything from a container's start to its end. */
  async function walk(root: Node): Promise<Spoken[]> {
    await start();
    return lens.through(async () => {
      const all: Spoken[] = [];
      const indexes = new Map<Node, number>();
      for (let spoken = await goTo(root); spoken; spoken = await virtual.next().then(last)) {
        const opening = indexes.get(spoken.node);
        if (opening === undefined) indexes.set(spoken.node, all.push(spoken) - 1);
        // The end of a container is a second visit to its node. Any other second visit means that it has wrapped.
        else if (!/^end\b/.test(spoken.utterance.phrase) || opening === all.length - 1) break;
        else
          for (let inner = opening + 1; inner < all.length; inner++)
            (all[inner] as Spoken).utterance.parent ??= opening;
        if (opening === 0) break;
      }
      return all;
    });
  }

  /** What the reader says of changes to live regions. */
  async function react(changes: MutationRecord[]): Promise<string[]> {
    const records = exposure.liveChanges(changes);
    if (!records.length) return [];
    await start();
    if (!onFocus) return [];
    return lens.through(async () => {
      // The reader would run blocks together ("ProblemEnter"), and read what is hidden.
      const elements = new Set<Node>(records.flatMap(({ addedNodes }) => [...addedNodes]));
      for (const { target } of records)
        for (let node: Node | null = target; node; node = node.parentNode) elements.add(node);
      for (const element of elements) {
        if (element instanceof HTMLElement) lens.shadow(element, "textContent", () => exposure.textOf(element));
      }
      await take();
      onMutations(records);
      return take();
    });
  }

  return { describe, walk, react };
}
