// The parts of a page as its markup has them, for readers that cannot tell what an item is in.
import type { RoleWord } from "../../../../speech/roles";
import { closest, findAll, isRendered, lineage, matches, native, walk } from "../dom";
import { textOf } from "./reader-text";

export interface PagePart {
  /** Its own, then those of the elements around it. */
  ids: string[];
  names: string[];
  texts: string[];
}

/** Elements that have a role by nature, then the roles that an attribute can give. */
const MARKUP: Partial<Record<RoleWord, [string, string]>> = {
  row: ["tr", "row"],
  cell: ["td, th[scope=row]", "cell gridcell rowheader"],
  "column header": ["th:not([scope=row])", "columnheader"],
  "list item": ["li", "listitem"],
  list: ["ul, ol, menu, dl", "list"],
  table: ["table", "table grid treegrid"],
  group: ["fieldset, details, optgroup", "group radiogroup"],
  form: ["form", "form"],
  region: ["section", "region"],
  landmark: [
    "header, nav, main, aside, footer, search, form, section",
    "banner navigation main complementary contentinfo search form region",
  ],
  dialog: ["dialog", "dialog alertdialog"],
  frame: ["iframe, frame", ""],
  "list box": ["select:is([multiple], [size])", "listbox"],
  menu: ["", "menu menubar"],
  toolbar: ["", "toolbar"],
  "tab panel": ["", "tabpanel"],
  alert: ["", "alert"],
  status: ["output", "status"],
};

function selectorFor(word: RoleWord): string {
  const [tags = "", roles = ""] = MARKUP[word] ?? [];
  const given = roles.split(" ").map((role) => role && `[role~=${role} i]`);
  return [tags && `:is(${tags}):not([role])`, ...given].filter(Boolean).join();
}

const RECORDS = `${selectorFor("row")},${selectorFor("list item")}`;
const NAMED_BY_TEXT = `${RECORDS},${(["cell", "column header", "alert", "status"] as const).map(selectorFor)}`;

/** Each call brings its own copy of this module, so the ids are kept on the isolated world's global. */
const world = globalThis as { earshotPartIds?: WeakMap<Element, string> };

/** Tells an element and each one around it from all others. */
export function idsOf(element: Element): string[] {
  world.earshotPartIds ??= new WeakMap();
  const ids = world.earshotPartIds;
  return lineage(element).map((each) => {
    if (!ids.has(each)) ids.set(each, String(Math.random()));
    return ids.get(each) as string;
  });
}

/** Nothing for a role that holds no items. */
export function listParts(word: RoleWord): PagePart[] | undefined {
  if (!MARKUP[word]) return undefined;
  return findAll(selectorFor(word))
    .filter((element) => isRendered(element) && !closest(element, "[aria-hidden=true], [inert]"))
    .map((element) => ({
      ids: idsOf(element),
      names: [...headersOf(element).map((header) => textOf(header)), nameOf(element)],
      texts: matches(element, NAMED_BY_TEXT) ? textsIn(element) : [],
    }));
}

/** https://www.w3.org/TR/accname-1.2/#computation-steps, for roles that are not named by their content. */
function nameOf(element: Element): string {
  const own = native(element);
  const root = own.getRootNode() as Document | ShadowRoot;
  const labels = (own.getAttribute("aria-labelledby") ?? "")
    .split(/\s+/)
    .flatMap((id) => root.getElementById(id) ?? []);
  const caption = own.querySelector(":scope > legend, :scope > caption");
  const names = [
    labels.map((label) => textOf(label) || label.textContent).join(" "),
    own.getAttribute("aria-label"),
    caption && textOf(caption),
    own.getAttribute("title"),
  ];
  return names.find((name) => name?.trim()) ?? "";
}

function headersOf(element: Element): Element[] {
  if (!matches(element, RECORDS)) return [];
  const isRow = matches(element, selectorFor("row"));
  const header = isRow ? "th[scope=row], th:has(~ td), [role=rowheader]" : "h1, h2, h3, h4, h5, h6, [role=heading]";
  return ownElements(element).filter((each) => matches(each, header));
}

/** What is in a row or list item inside this one names only that one. */
function ownElements(top: Element): Element[] {
  const own: Element[] = [];
  walk(top, (element) => {
    const isOwn = element === top || !matches(element, RECORDS);
    if (isOwn) own.push(element);
    return isOwn;
  });
  return own;
}

function textsIn(top: Element): string[] {
  const CONTROLS = "a, button, input, select, textarea, img, [role], div, p";
  const textsOf = (each: Element): string[] => [
    textOf(each, RECORDS),
    textOf(each, `${RECORDS},${CONTROLS}`),
    nameOf(each),
  ];
  return [...new Set(ownElements(top).flatMap(textsOf))].filter((text) => text.trim());
}
