import type { ElementFacts, PageDocument } from "../document";

/** A node of Chromium's accessibility tree, as it was when it was fetched. */
export interface AxNode {
  /** The same for one node in every fetch. */
  key: string;
  id: string;
  document?: PageDocument;
  domId?: number;
  /** An ARIA role, or one of Chromium's own such as "StaticText". "none" when the node is ignored. */
  role: string;
  name: string;
  description: string;
  value: string;
  properties: Record<string, unknown>;
  activeDescendantId?: number;
  ignoredBecause?: string[];
  element?: ElementFacts;
  parent?: AxNode;
  children: AxNode[];
  /** Of all its children, also those that were not fetched. */
  childIds: string[];
}

export function keyOf(document: PageDocument | undefined, id: string): string {
  return `${document?.serial}:${id}`;
}

/** The nodes around this one, innermost first, across frames. */
export function ancestorsOf(node: AxNode): AxNode[] {
  const ancestors: AxNode[] = [];
  for (let each = node.parent; each; each = each.parent) ancestors.push(each);
  return ancestors;
}

export function closest(node: AxNode | undefined, test: (node: AxNode) => boolean): AxNode | undefined {
  let each = node;
  while (each && !test(each)) each = each.parent;
  return each;
}

/** The outermost descendants that pass the test, not looking inside those that `isOpaque`. */
export function findWithin(
  top: AxNode,
  test: (node: AxNode) => boolean,
  isOpaque: (node: AxNode) => boolean = () => false,
): AxNode[] {
  const found: AxNode[] = [];
  const visit = (node: AxNode): void => {
    if (test(node)) found.push(node);
    else if (!isOpaque(node)) node.children.forEach(visit);
  };
  top.children.forEach(visit);
  return found;
}

export function attributeOf(node: AxNode, name: string): string | undefined {
  return node.element?.attributes[name]?.trim();
}

/** A frame's document does not inherit the language of the page around it. */
export function languageOf(node: AxNode): string {
  const declaring = closest(node, (each) => attributeOf(each, "lang") !== undefined || each.role === "RootWebArea");
  const element = declaring?.role === "RootWebArea" ? declaring.children[0] : declaring;
  return (element && attributeOf(element, "lang")) ?? "";
}

/** The node's place in the DOM or, for text from CSS, that of the nearest node around it. */
export function domNodeOf(node: AxNode | undefined): { document: PageDocument; domId: number } | undefined {
  const { document, domId } = closest(node, (each) => each.domId !== undefined) ?? {};
  return document && domId && !document.isGone ? { document, domId } : undefined;
}
