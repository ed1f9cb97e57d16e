import type { Virtual } from "@guidepup/virtual-screen-reader";
import type { Role } from "../../../../speech/roles";
import { LIVE_REGION, lineage, matches, native } from "../dom";
import { fieldRoleOf, patch, patchAttributes, readersNode, realNode, withPatches } from "./dom-patches";
import { type Change, textOf } from "./exposure";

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
  /** The kind of a field that the reader calls a textbox. */
  role?: Role;
  /** The text inside an element that the reader has no words for. */
  isContent?: boolean;
}

export interface Spoken {
  node: Node;
  utterance: Utterance;
}

function shownValue(field: Element): string {
  if (field instanceof HTMLSelectElement) return Array.from(field.selectedOptions, ({ label }) => label).join("; ");
  return String((field as HTMLInputElement).value);
}

export type Voice = ReturnType<typeof createVoice>;

/**
 * Guidepup's reader, as something to ask for words. Its listeners are kept, not installed, so that it speaks only
 * when asked: its own cursor wraps, and cannot be put on a node in any other way.
 */
export function createVoice(virtual: Virtual) {
  let container: HTMLElement | undefined;
  let onFocus: ((event: { target: Node }) => Promise<void>) | undefined;
  let onMutations: (records: Change[]) => void = () => {};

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
    await withPatches(() => {
      patch(body, "ownerDocument", () => decoys.pop() ?? document);
      patch(body, "addEventListener", () => (_: string, listener: typeof onFocus) => {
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
    const [phrase, node] = [(await take()).at(-1), virtual.activeNode && realNode(virtual.activeNode)];
    if (phrase === undefined || !node) return undefined;
    const field =
      node instanceof Element && matches(node, "input,select,meter,progress") ? (node as HTMLInputElement) : undefined;
    const isLabelled = field?.labels?.length || field?.matches("[aria-label],[aria-labelledby],[title]");
    const isName = field?.matches("[type=button],[type=submit],[type=reset],[type=checkbox],[type=radio]");
    const value = field && !isName && !(isLabelled && itemText === shownValue(field)) ? shownValue(field) : "";
    const placeholder =
      node instanceof Element && (native(node).getAttribute("placeholder") ?? native(node).ariaPlaceholder);
    return { node, utterance: { phrase, itemText, value, placeholder: placeholder || "", role: fieldRoleOf(node) } };
  }

  async function goTo(target: Node): Promise<Spoken | undefined> {
    if (!onFocus) return undefined;
    await take();
    await onFocus({ target: readersNode(target) });
    return last();
  }

  /** An element with no role or name is read by its text, as real readers do when it takes focus. */
  async function describe(node: Node): Promise<Utterance | undefined> {
    await start();
    const utterance = (await withPatches(() => goTo(node)))?.utterance;
    if (utterance && (utterance.itemText || utterance.phrase !== "paragraph")) return utterance;
    const isHidden = lineage(node).some((each) => matches(each, "[aria-hidden=true]"));
    const text = isHidden ? "" : textOf(node).replace(/\s+/g, " ").trim();
    return text ? { phrase: text, itemText: text, value: "", placeholder: "", isContent: true } : utterance;
  }

  /** Everything from a container's start to its end. */
  async function walk(root: Node): Promise<Spoken[]> {
    await start();
    return withPatches(async () => {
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
  async function react(records: Change[]): Promise<string[]> {
    if (!records.length) return [];
    await start();
    if (!onFocus) return [];
    const added = records.flatMap(({ addedNodes }) => [...addedNodes]).filter((node) => node instanceof HTMLElement);
    const regions = records.flatMap(({ target }) => lineage(target)).filter((each) => matches(each, LIVE_REGION));
    // The reader would run blocks together ("ProblemEnter"), and read what is hidden.
    const texts = new Map([...new Set([...added, ...regions])].map((element) => [element, textOf(element)]));
    return withPatches(async () => {
      for (const [element, text] of texts) patch(element, "textContent", () => text);
      // It would say a region's label in place of its message.
      for (const region of new Set(regions))
        patchAttributes(region, { "aria-label": null, "aria-labelledby": null, title: null });
      await take();
      onMutations(records.map((record) => ({ ...record, target: readersNode(record.target) })));
      return take();
    });
  }

  return { describe, walk, react };
}
