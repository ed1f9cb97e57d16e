// What the sources' verdicts say of roles and states, in neutral words. Verdicts on anything else are left out.
import type { State, Subject } from "../../src/speech/announcement";
import { fitsRole, parseRole, type Role } from "../../src/speech/roles";

export interface Claim {
  label: string;
  holds(subject: Subject): boolean;
}

/** The ARIA role or HTML element, and the role or role word that must be recognised. */
const ROLES: Record<string, string> = {
  "button|summary|input\\(type-(?:button|submit|reset|image|file)\\)": "button",
  "link|a\\(href\\)": "link",
  "checkbox|input\\(type-checkbox\\)": "checkbox",
  "radio|radio button|input\\(type-radio\\)": "radio button",
  "slider|input\\(type-range\\)": "slider",
  "combobox|select": "combo box",
  "textarea|textbox|input\\(type-(?:text|email|tel|url|search|number|date|datetime-local|month|week|time)\\)": "field",
  "input\\(type-password\\)": "password field",
  "input\\(type-color\\)": "control",
  "group|fieldset|radiogroup|optgroup": "group",
  "list|ul|ol|dl": "list",
  "table|grid": "table",
  "dialog|alertdialog": "dialog",
  banner: "banner landmark",
  complementary: "complementary landmark",
  contentinfo: "content information landmark",
  main: "main landmark",
  navigation: "navigation landmark",
  listbox: "list box",
  menu: "menu",
  menuitem: "menu item",
  option: "option",
  tab: "tab",
  "columnheader|th": "column header",
  figure: "figure",
  note: "note",
  tooltip: "tooltip",
};

const STATES: Record<string, State[]> = {
  "aria-checked_attribute#convey_value_true|radio\\)_element#convey_state_checked|checkbox \\(checked\\)": ["checked"],
  "radio\\)_element#convey_state_unchecked|checkbox \\(not checked\\)": ["not checked"],
  "checkbox\\)_element#convey_checked_state": ["checked", "not checked"],
  "aria-pressed_attribute#convey_value_true": ["pressed"],
  "aria-pressed_attribute#convey_value_false": ["not pressed"],
  "aria-pressed_attribute#convey_value_mixed": ["mixed"],
  "aria-expanded_attribute#convey_value_true": ["expanded"],
  "aria-expanded_attribute#convey_value_false|select_element#convey_collapsed_state": ["collapsed"],
  "summary_element#convey_expanded_state": ["expanded", "collapsed"],
  "aria-selected_attribute#convey_value_false": ["not selected"],
  "aria-disabled_attribute#convey_value_true|disabled_attribute#convey_disabled": ["disabled"],
  "aria-required_attribute#convey_value_true|required_attribute#convey_boolean_property": ["required"],
  "aria-invalid_attribute#convey_value_(?:true|grammar|spelling)|#convey_invalid_state": ["invalid"],
  "aria-sort_attribute#convey_value_ascending": ["sorted ascending"],
  "aria-sort_attribute#convey_value_descending": ["sorted descending"],
  "aria-sort_attribute#convey_value_other": ["sorted"],
  "aria-current_attribute#convey_value_true": ["current item"],
  ...Object.fromEntries(
    (["page", "step", "location", "date", "time"] as const).map((kind) => [
      `aria-current_attribute#convey_value_${kind}`,
      [`current ${kind}`],
    ]),
  ),
};

/** A pass on one of these says that the state was rightly left unsaid. */
const ABSENT: Record<string, State[]> = {
  "aria-required_attribute#convey_value_false": ["required"],
  "aria-invalid_attribute#convey_value_false": ["invalid"],
  "aria-pressed_attribute#convey_value_undefined": ["pressed", "not pressed"],
  "aria-selected_attribute#convey_value_undefined": ["selected", "not selected"],
  "aria-sort_attribute#convey_value_none": ["sorted", "sorted ascending", "sorted descending"],
};

function lookUp<Value>(table: Record<string, Value>, text: string, whole = false): Value | undefined {
  return Object.entries(table).find(([source]) => new RegExp(whole ? `^(?:${source})$` : source).test(text))?.[1];
}

function stateClaim(states: State[] | undefined): Claim[] {
  return states
    ? [{ label: states.join(" or "), holds: (subject) => subject.states.some((state) => states.includes(state)) }]
    : [];
}

export function claimsIn(verdict: string): Claim[] {
  const [, feature, quoted] = /\/(.+)_(?:role|element)#convey_role$|^Role '(.+?)' is conveyed/.exec(verdict) ?? [];
  const label = lookUp(ROLES, feature ?? quoted ?? "", true);
  if (!label) return stateClaim(lookUp(STATES, verdict));
  const word = parseRole(label);
  const alike: Role[] = label === "group" ? ["radio group"] : [];
  return [{ label, holds: (subject) => (word ? fitsRole(subject, word) : [label, ...alike].includes(subject.role)) }];
}

export function absencesIn(verdict: string): Claim[] {
  return stateClaim(lookUp(ABSENT, verdict));
}
