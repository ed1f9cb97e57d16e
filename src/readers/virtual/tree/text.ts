// Gathers the text of nodes into passages, one for each stretch in one language.
import type { Passage } from "../../../speech/announcement";
import { tidy } from "../../../speech/words";
import { type AxNode, languageOf } from "./node";
import { itemRoleOf, layoutOf } from "./roles";

export class TextRun {
  private passages: Passage[] = [];

  get isEmpty(): boolean {
    return !this.passages.length;
  }

  add(text: string, language: string): void {
    const last = this.passages.at(-1);
    if (last && (last.language === language || !text.trim())) last.text += text;
    else if (text.trim()) this.passages.push({ text, language });
  }

  addSpace(): void {
    this.add(" ", "");
  }

  addText(node: AxNode): void {
    // Text from CSS has no DOM node, and its layout is not known, so it is kept from running into a word.
    const isGenerated = node.domId === undefined || node.role === "ListMarker";
    const text = withoutIcons(isGenerated ? node.name.replace(/^[•◦▪■] $/, "") : node.name);
    if (node.element?.gap) this.addSpace();
    this.add(isGenerated ? text.replace(/^(?=[\p{L}])|(?<=[\p{L}])$/gu, " ") : text, languageOf(node));
  }

  /** The text so far with its line breaks, if it has any. */
  get lines(): string | undefined {
    const text = textOf(this.passages).trim();
    return text.includes("\n") ? text.replace(/[^\S\n]+/g, " ") : undefined;
  }

  /** Empties the run. */
  take(): Passage[] {
    const passages = this.passages.map((passage, index, all) => {
      const text = passage.text.replace(/\s+/g, " ");
      const start = index === 0 || /\s$/.test(all[index - 1]?.text ?? "") ? text.trimStart() : text;
      return { text: index === all.length - 1 ? start.trimEnd() : start, language: passage.language };
    });
    this.passages = [];
    return passages;
  }
}

/** Icon fonts draw private-use characters, which no voice can say. */
function withoutIcons(text: string): string {
  return text.replace(/[\p{Co}\u200b\ufeff]/gu, "");
}

export function spokenText(text: string): string {
  return text && tidy(withoutIcons(text));
}

export function textOf(passages: Passage[]): string {
  return passages.map(({ text }) => text).join("");
}

export function isText({ role, name }: AxNode): boolean {
  return role === "StaticText" || role === "LineBreak" || (role === "ListMarker" && /[\p{L}\p{N}]/u.test(name));
}

const ORDINAL_OR_SIGN = /^(st|nd|rd|th|er|re|ère|e|ème|[ºª®™*†‡]|TM)$/;

/** Whether its text would mean something else if it ran into its neighbours: "10" and a raised "3" are not "103". */
export function standsApart(node: AxNode): boolean {
  if (node.role !== "superscript") return /^(deletion|insertion|subscript)$/.test(node.role);
  return !ORDINAL_OR_SIGN.test(
    node.children
      .map(({ name }) => name)
      .join("")
      .trim(),
  );
}

/** A node that is read by its name, not by what is inside it. */
export function isLeaf(node: AxNode): boolean {
  return isText(node) || (!!itemRoleOf(node) && (node.role !== "heading" || !node.children.length));
}

/** The text inside a node, without roles. `includes` picks among its leaves. */
export function readText(top: AxNode, includes: (leaf: AxNode) => boolean = () => true, deep = false): Passage[] {
  const run = new TextRun();
  const visit = (node: AxNode): void => {
    const isApart = !isText(node) && (layoutOf(node) !== "inline" || standsApart(node)) && node.role !== "link";
    if (isApart) run.addSpace();
    if (!isLeaf(node) || (deep && node.children.length)) node.children.forEach(visit);
    else if (!includes(node)) run.addSpace();
    else if (isText(node)) run.addText(node);
    else run.add(withoutIcons(node.name), languageOf(node));
    if (isApart) run.addSpace();
  };
  top.children.forEach(visit);
  return run.take();
}
