// What each of Chromium's roles is to the reader.
import { ARIA_ROLES, type AriaRole } from "../../../speech/aria-roles";
import type { Role } from "../../../speech/roles";
import { type AxNode, attributeOf, closest } from "./node";

function aria(...roles: AriaRole[]): Record<string, Role> {
  return Object.fromEntries(roles.map((role) => [role, ARIA_ROLES[role]]));
}

/** Read in one go, as one item. */
const ITEMS: Record<string, Role> = {
  ...aria("heading", "link", "doc-backlink", "doc-biblioref", "doc-glossref", "doc-noteref", "button", "checkbox"),
  ...aria("radio", "switch", "textbox", "searchbox", "spinbutton", "combobox", "slider", "option", "tab"),
  ...aria("treeitem", "menuitem", "menuitemcheckbox", "menuitemradio", "image", "graphics-symbol", "math"),
  ...aria("separator", "scrollbar", "progressbar", "meter"),
  DisclosureTriangle: "button",
  DisclosureTriangleGrouped: "button",
  ColorWell: "colour field",
  Date: "date field",
  DateTime: "date field",
  InputTime: "time field",
  "doc-cover": "image",
  MathMLMath: "math",
  "doc-pagebreak": "separator",
};

/** Announced on the way in. */
const CONTAINERS: Record<string, Role> = {
  ...aria("banner", "navigation", "main", "complementary", "contentinfo", "search", "dialog", "alertdialog"),
  ...aria("list", "table", "grid", "treegrid", "listbox", "menu", "menubar", "tablist", "tabpanel", "toolbar"),
  ...aria("tree", "radiogroup", "article", "feed", "figure", "note", "blockquote", "application", "tooltip"),
  "doc-toc": "navigation landmark",
  "doc-index": "navigation landmark",
  "doc-pagelist": "navigation landmark",
  directory: "list",
  DescriptionList: "list",
  Iframe: "frame",
  Audio: "audio",
  Video: "video",
};

/** Containers that are announced only when they have a name. */
const NAMED_CONTAINERS: Record<string, Role> = {
  ...aria("form", "region", "group", "document", "alert", "status", "log", "timer", "marquee"),
  "graphics-document": "group",
  "graphics-object": "group",
  SvgRoot: "image",
  Canvas: "image",
};

/** Announced when they take focus, and otherwise passed through. */
const PARTS: Record<string, Role> = aria("row", "cell", "gridcell", "columnheader", "rowheader", "listitem");

const INPUT_TYPES: Record<string, Role> = {
  email: "email field",
  password: "password field",
  tel: "telephone field",
  url: "URL field",
  number: "number field",
  file: "file field",
};

/** Roles that do not break a line of text, unless their layout says so. */
const INLINE = new Set(
  "none generic emphasis strong code mark time deletion insertion subscript superscript Abbr Ruby LabelText term".split(
    " ",
  ),
);

export function itemRoleOf(node: AxNode): Role | undefined {
  const role = ITEMS[node.role];
  // Readers pass over a drawing that has neither a name nor a role.
  if (node.element?.tag === "svg" && role === "image" && !node.name && !attributeOf(node, "role")) return undefined;
  if (role === "text field" || role === "spin button" || role === "button" || role === "search field") {
    const type = node.element?.tag === "input" ? attributeOf(node, "type")?.toLowerCase() : undefined;
    return (type && Object.hasOwn(INPUT_TYPES, type) && INPUT_TYPES[type]) || role;
  }
  const { editable, focusable } = node.properties;
  const isEditorRoot = editable && focusable && !node.parent?.properties.editable && node.role !== "RootWebArea";
  return role ?? (isEditorRoot ? "text field" : undefined);
}

export function containerRoleOf(node: AxNode): Role | undefined {
  if (node.role === "alert" && node.domId === undefined) return undefined;
  const named = node.name.trim()
    ? (NAMED_CONTAINERS[node.role] ?? (node.role.startsWith("doc-") && !ITEMS[node.role] ? "landmark" : undefined))
    : undefined;
  return CONTAINERS[node.role] ?? named;
}

export function roleOf(node: AxNode): Role | undefined {
  return itemRoleOf(node) ?? containerRoleOf(node) ?? PARTS[node.role];
}

export function isCell({ role }: AxNode): boolean {
  return role === "cell" || role === "gridcell" || role === "columnheader" || role === "rowheader";
}

export function isTable({ role }: AxNode): boolean {
  return role === "table" || role === "grid" || role === "treegrid";
}

export function isModal(node: AxNode): boolean {
  return node.properties.modal === true;
}

/** A date or time field has a part for each number. */
export function hasParts({ role }: AxNode): boolean {
  return role === "Date" || role === "DateTime" || role === "InputTime";
}

export function isInFieldWithParts(node: AxNode): boolean {
  return !!closest(node.parent, hasParts);
}

export function layoutOf(node: AxNode): "block" | "spaced" | "inline" {
  if (node.role === "image") return "spaced";
  if (!INLINE.has(node.role) || (node.role === "term" && node.parent?.role === "DescriptionList")) return "block";
  return node.element?.layout ?? "inline";
}

export function hasDatalist(node: AxNode | undefined): boolean {
  return node?.element?.tag === "input" && node.role === "combobox" && !!attributeOf(node, "list");
}
