// Neutral roles, and the wider words by which a step may ask for them.

const FIELDS = [
  "text field",
  "email field",
  "password field",
  "search field",
  "telephone field",
  "URL field",
  "number field",
  "date field",
  "time field",
  "colour field",
  "file field",
  "spin button",
  "combo box",
  "list box",
  "slider",
] as const;
const TOGGLES = ["checkbox", "radio button", "switch"] as const;
const MENU_ITEMS = ["menu item", "menu item checkbox", "menu item radio"] as const;
const LANDMARKS = [
  "banner landmark",
  "navigation landmark",
  "main landmark",
  "complementary landmark",
  "content information landmark",
  "search landmark",
  "form landmark",
  "region landmark",
  "landmark",
] as const;

/** The word that the default reader says for a role. `text` is the one role that is never spoken. */
export type Role =
  | (typeof FIELDS | typeof TOGGLES | typeof MENU_ITEMS | typeof LANDMARKS)[number]
  | "text"
  | "heading"
  | "link"
  | "button"
  | "option"
  | "tab"
  | "tree item"
  | "image"
  | "math"
  | "separator"
  | "scroll bar"
  | "progress bar"
  | "meter"
  | "dialog"
  | "alert dialog"
  | "alert"
  | "status"
  | "log"
  | "timer"
  | "marquee"
  | "tooltip"
  | "list"
  | "list item"
  | "table"
  | "grid"
  | "tree grid"
  | "row"
  | "cell"
  | "column header"
  | "row header"
  | "menu"
  | "menu bar"
  | "tab list"
  | "tab panel"
  | "toolbar"
  | "tree"
  | "group"
  | "radio group"
  | "article"
  | "feed"
  | "figure"
  | "note"
  | "block quote"
  | "application"
  | "document"
  | "frame"
  | "audio"
  | "video";

/** Parts of a page that hold items. A reader's cursor passes through most of them with no stop of their own. */
const PARTS_BY_WORD = {
  cell: ["cell", "row header"],
  row: ["row"],
  "column header": ["column header"],
  "list item": ["list item"],
  group: ["group", "radio group"],
  form: ["form landmark"],
  region: ["region landmark"],
  frame: ["frame"],
  toolbar: ["toolbar"],
  "tab panel": ["tab panel"],
  alert: ["alert"],
  status: ["status"],
} as const;

const ROLES_BY_WORD = {
  heading: ["heading"],
  link: ["link"],
  button: ["button", "file field"],
  field: [...FIELDS, ...TOGGLES],
  checkbox: ["checkbox", "menu item checkbox"],
  "radio button": ["radio button", "menu item radio"],
  switch: ["switch"],
  "combo box": ["combo box"],
  "list box": ["list box"],
  option: ["option"],
  slider: ["slider"],
  tab: ["tab"],
  menu: ["menu", "menu bar"],
  "menu item": MENU_ITEMS,
  dialog: ["dialog", "alert dialog"],
  image: ["image"],
  table: ["table", "grid", "tree grid"],
  list: ["list"],
  landmark: LANDMARKS,
  control: [...FIELDS, ...TOGGLES, ...MENU_ITEMS, "link", "button", "option", "tab", "tree item"],
  "tree item": ["tree item"],
  "spin button": ["spin button", "number field"],
  "progress bar": ["progress bar"],
  ...PARTS_BY_WORD,
} as const satisfies Record<string, readonly Role[]>;

export type RoleWord = keyof typeof ROLES_BY_WORD;
export const ROLE_WORDS = Object.keys(ROLES_BY_WORD) as RoleWord[];

/** What a step means by `<role>`. */
export interface RoleQuery {
  word: RoleWord;
  level?: number;
}

export function fitsRole(subject: { role: Role; level?: number }, query: RoleQuery): boolean {
  const roles: readonly Role[] = ROLES_BY_WORD[query.word];
  return roles.includes(subject.role) && (query.level === undefined || query.level === subject.level);
}

export function isPartRole({ word }: RoleQuery): boolean {
  return word in PARTS_BY_WORD;
}

/** The narrowest word by which a step can ask for a role. Every kind of box that takes text is a field. */
export function wordFor(role: Role): RoleWord | undefined {
  if (role.endsWith(" field")) return "field";
  const size = (word: RoleWord): number => ROLES_BY_WORD[word].length;
  return ROLE_WORDS.filter((word) => fitsRole({ role }, { word })).sort((a, b) => size(a) - size(b))[0];
}

/** Reads a role as people type it: in any case, singular or plural, "checkbox" or "check box". */
export function parseRole(text: string): RoleQuery | undefined {
  const squeezed = text.toLowerCase().replace(/[\s-]+/g, "");
  const heading = /^(?:level([1-9])headings?|headings?level([1-9]))$/.exec(squeezed);
  if (heading) return { word: "heading", level: Number(heading[1] ?? heading[2]) };
  const word = ROLE_WORDS.find((known) => new RegExp(`^${known.replace(" ", "")}(e?s)?$`).test(squeezed));
  return word && { word };
}

/** Every way to write a role in a step. */
export const ROLE_PATTERN = `heading level [1-9]|(?:(?:level [1-9] )?${ROLE_WORDS.map((word) =>
  word.replace(/ (?=box|item|header|panel)|(?<=check)(?=box)/, " ?"),
).join("|")})(?:e?s)?`;

export function describeRole({ word, level }: RoleQuery): string {
  return level === undefined ? word : `level ${level} ${word}`;
}
