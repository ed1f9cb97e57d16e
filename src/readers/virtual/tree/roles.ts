// What each of Chromium's roles is to the reader.
import type { Role } from "../../../speech/roles";
import { type AxNode, attributeOf, closest } from "./node";

/** Read in one go, as one item. */
const ITEMS: Record<string, Role> = {
  heading: "heading",
  link: "link",
  "doc-backlink": "link",
  "doc-biblioref": "link",
  "doc-glossref": "link",
  "doc-noteref": "link",
  button: "button",
  DisclosureTriangle: "button",
  DisclosureTriangleGrouped: "button",
  checkbox: "checkbox",
  radio: "radio button",
  switch: "switch",
  textbox: "text field",
  searchbox: "search field",
  spinbutton: "spin button",
  combobox: "combo box",
  slider: "slider",
  ColorWell: "colour field",
  Date: "date field",
  DateTime: "date field",
  InputTime: "time field",
  option: "option",
  tab: "tab",
  treeitem: "tree item",
  menuitem: "menu item",
  menuitemcheckbox: "menu item checkbox",
  menuitemradio: "menu item radio",
  image: "image",
  "doc-cover": "image",
  "graphics-symbol": "image",
  math: "math",
  MathMLMath: "math",
  separator: "separator",
  "doc-pagebreak": "separator",
  scrollbar: "scroll bar",
  progressbar: "progress bar",
  meter: "meter",
};

/** Announced on the way in. */
const CONTAINERS: Record<string, Role> = {
  banner: "banner landmark",
  navigation: "navigation landmark",
  "doc-toc": "navigation landmark",
  "doc-index": "navigation landmark",
  "doc-pagelist": "navigation landmark",
  main: "main landmark",
  complementary: "complementary landmark",
  contentinfo: "content information landmark",
  search: "search landmark",
  dialog: "dialog",
  alertdialog: "alert dialog",
  list: "list",
  directory: "list",
  DescriptionList: "list",
  table: "table",
  grid: "grid",
  treegrid: "tree grid",
  listbox: "list box",
  menu: "menu",
  menubar: "menu bar",
  tablist: "tab list",
  tabpanel: "tab panel",
  toolbar: "toolbar",
  tree: "tree",
  radiogroup: "radio group",
  article: "article",
  feed: "feed",
  figure: "figure",
  note: "note",
  blockquote: "block quote",
  application: "application",
  tooltip: "tooltip",
  Iframe: "frame",
  Audio: "audio",
  Video: "video",
};

/** Containers that are announced only when they have a name. */
const NAMED_CONTAINERS: Record<string, Role> = {
  form: "form landmark",
  region: "region landmark",
  group: "group",
  document: "document",
  "graphics-document": "group",
  "graphics-object": "group",
  SvgRoot: "image",
  Canvas: "image",
  alert: "alert",
  status: "status",
  log: "log",
  timer: "timer",
  marquee: "marquee",
};

/** Announced when they take focus, and otherwise passed through. */
const PARTS: Record<string, Role> = {
  row: "row",
  cell: "cell",
  gridcell: "cell",
  columnheader: "column header",
  rowheader: "row header",
  listitem: "list item",
};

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
