// In a native program Orca leaves out many roles, and runs a name into its shortcut. The object that it spoke tells both.
import type { Announcement, Subject } from "../../../speech/announcement";
import { hasValue } from "../../../speech/dialects/kinds";
import type { Role } from "../../../speech/roles";
import { wordSubject } from "../../../speech/wording";
import type { WindowObject } from "./accelerator";

/** By AT-SPI's names, for the roles that the dialect cannot hear. */
const ROLES: Record<string, Role> = {
  text: "text field",
  entry: "text field",
  "password text": "password field",
  "combo box": "combo box",
  menu: "menu",
  "menu item": "menu item",
  "check menu item": "menu item checkbox",
  "radio menu item": "menu item radio",
  "list item": "option",
  "table column header": "column header",
  icon: "image",
  label: "text",
};

const trim = (text: string): string => text.replace(/^[\s.]+|[\s.]+$/g, "");

/** The name counts only if it was spoken. */
export function withNativeRole(announcement: Announcement, object: WindowObject | undefined): Announcement {
  const role = object && ROLES[object.role];
  const name = object?.name.trim() ?? "";
  const at = announcement.text.indexOf(name);
  if (!role || at < 0 || (role === "text" && !name)) return announcement;
  const after = announcement.text.slice(at + name.length);
  const [before, ...others] = after.split(new RegExp(`\\b${object.role}\\b`));
  // A field with no name is known only by its role.
  if (!name && !others.length) return announcement;
  const states = announcement.subjects.flatMap((subject) => subject.states);
  const said = trim(others.length ? others.join(object.role) : (before ?? ""));
  const rest = trim(said.replace(/\b(?:grayed|(?:not )?(?:checked|selected)|required)\b\.?/g, ""));
  const more = rest && (hasValue(role) ? { value: said.replace(/\.? selected$/, "") } : { description: rest });
  const subject: Subject = { role, name, states, ...more };
  return { ...announcement, neutral: wordSubject(subject), subjects: [subject] };
}
