import type { Criterion } from "./finding";

/** The success criteria of WCAG 2.2 that the checks cite. */
export const WCAG = {
  nonText: { number: "1.1.1", name: "Non-text Content" },
  relationships: { number: "1.3.1", name: "Info and Relationships" },
  keyboard: { number: "2.1.1", name: "Keyboard" },
  noTrap: { number: "2.1.2", name: "No Keyboard Trap" },
  titled: { number: "2.4.2", name: "Page Titled" },
  focusOrder: { number: "2.4.3", name: "Focus Order" },
  linkInContext: { number: "2.4.4", name: "Link Purpose (In Context)" },
  headingsAndLabels: { number: "2.4.6", name: "Headings and Labels" },
  focusVisible: { number: "2.4.7", name: "Focus Visible" },
  linkAlone: { number: "2.4.9", name: "Link Purpose (Link Only)" },
  pageLanguage: { number: "3.1.1", name: "Language of Page" },
  partLanguage: { number: "3.1.2", name: "Language of Parts" },
  nameRoleValue: { number: "4.1.2", name: "Name, Role, Value" },
} as const satisfies Record<string, Criterion>;
