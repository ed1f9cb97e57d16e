// The words of @guidepup/virtual-screen-reader: an ARIA role, the name, the value, the description, then attributes.
import { ARIA_ROLES } from "../aria-roles";
import type { Role } from "../roles";
import { CURRENT, type Dialect, NOISE, plainStates, type Terms } from "./dialect";

const ROLES: Record<string, Role> = {
  ...ARIA_ROLES,
  "graphics-document": "image",
  "paragraph|generic|emphasis|strong|code|term|definition|caption|time|mark": "text",
  "deletion|insertion|subscript|superscript|rowgroup|sectionheader|sectionfooter": "text",
};

const roles: Terms = Object.fromEntries(Object.entries(ROLES).map(([word, role]) => [word, { role, leads: "always" }]));

export const GUIDEPUP_VIRTUAL: Dialect = {
  terms: {
    ...roles,
    ...plainStates("checked", "not checked", "pressed", "not pressed", "selected", "not selected", "busy"),
    ...plainStates("expanded", "disabled", "required", "invalid", "read only", "current item"),
    ...CURRENT,
    "not expanded": { state: "collapsed" },
    "partially (?:checked|pressed)": { state: "mixed" },
    "(?:grammatical|spelling) error detected": { state: "invalid" },
    "sorted in ascending order": { state: "sorted ascending" },
    "sorted in descending order": { state: "sorted descending" },
    "non ascending / descending sort order applied": { state: "sorted" },
    "level (?<level>\\d+)": {},
    "position (?<index>\\d+)": {},
    "set size (?<size>\\d+)": {},
    "current value (?<value>.+)": {},
    "has popup (menu|tree|grid|dialog)": { details: ["has $1"] },
    "has popup listbox": { details: ["has list box"] },
    "autocomplete (?:inlined and in list|inlined|in list)": { details: ["has autocomplete"] },
    "multi-selectable": { details: ["multiple selection"] },
    "orientated vertically": { details: ["vertical"] },
    "placeholder (.+)": { details: ["$1"] },
    "active descendant (.+)": { details: ["$1"] },

    "not (?:busy|disabled|required|invalid|read only|modal|multi-selectable|current item)": NOISE,
    "modal|no autocomplete|no defined sort order|orientated horizontally|set size unknown|linked details": NOISE,
    "(?:max|min) value \\S+|(?:row|column) (?:count|index|span) .+|key shortcuts .+": NOISE,
    "\\d+ (?:controls?|error messages?|(?:previous )?alternate reading orders?)": NOISE,
  },
  hints: /^end of [a-z-]+(?:, .*)?$/g,
  liveMarks: /^(?:polite|assertive): /,
  roleOpens: true,
};
