// Real readers' words leave some roles unsaid. What has focus supplies the role. A name counts only if it was spoken.
import type { FocusFacts } from "../../app/application";
import type { Announcement, Subject } from "../../speech/announcement";
import type { Role } from "../../speech/roles";
import { isField } from "./subjects";

export interface Correction {
  /** Whether the item is worth asking the application about. */
  concerns(item: Subject, announcement: Announcement): boolean;
  /** What stands in its place, if anything. `label` is the focused element's, if that was spoken. */
  correct(item: Subject, facts: FocusFacts, label: string | undefined): Subject[] | undefined;
  /** The neutral wording changes too. */
  rewords?: boolean;
}

const FIELDS_WITH_PARTS: Record<string, Role> = {
  date: "date field",
  "datetime-local": "date field",
  month: "date field",
  week: "date field",
  time: "time field",
};

export const CORRECTIONS: Correction[] = [
  // A reader names the list that focus enters, and then says no role for its options.
  {
    concerns: ({ role, name }, { cause }) => cause === "focus" && role === "text" && !!name,
    correct: (item, { role }) => (role === "option" ? [{ ...item, role }] : undefined),
  },
  // A radio button that has just been chosen is only said to be "selected".
  {
    concerns: ({ role, states }, { cause }) => cause === "change" && role === "text" && states.includes("selected"),
    correct: (item, { role, inputType }) =>
      (role ?? inputType) === "radio" ? [{ ...item, states: ["checked"] }] : undefined,
    rewords: true,
  },
  // A list box is called a list.
  {
    concerns: ({ role }) => role === "list",
    correct: (item, { role }, name) => (role === "listbox" && name ? [{ ...item, role: "list box", name }] : undefined),
  },
  // Chromium makes a file field a button called "Photo: No file chosen". Orca may say the label before that too.
  {
    concerns: ({ role, name }) => role === "button" && name.includes(": "),
    correct(item, { inputType }, name) {
      const value = name && item.name.slice(item.name.lastIndexOf(name) + name.length).replace(/^[\s:]+/, "");
      return inputType === "file" && name ? [{ ...item, role: "file field", name, value }] : undefined;
    },
  },
  // A date or time field is heard only as its parts, each named with the field's label: "Month Sown spin button".
  {
    concerns: ({ role }) => role === "spin button",
    correct(part, { inputType = "" }, name) {
      const role = FIELDS_WITH_PARTS[inputType];
      return role && name ? [{ role, name, states: part.states }, part] : undefined;
    },
  },
];

/** Orca reads nearby text with a field that has no label (label_inference.py). It was heard, but it is no name. */
export const GUESSED_NAME: Correction = {
  concerns: (item) => isField(item) && !!item.name,
  correct: (field, { isUnnamedField }) =>
    isUnnamedField
      ? [
          { role: "text", name: field.name, states: [] },
          { ...field, name: "" },
        ]
      : undefined,
};
