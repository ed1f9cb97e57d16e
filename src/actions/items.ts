// Roles and targets as a program gives them, to the library or in an MCP batch.
import { CouldNotTest } from "../errors";
import { parseRole, ROLE_WORDS, type RoleQuery, type RoleWord } from "../speech/roles";
import type { Target } from "../visit/target";

export type RoleName = RoleWord | `level ${1 | 2 | 3 | 4 | 5 | 6} heading`;

/** What a step writes as `the 2nd "Remove" button in the "Invoice 2" row`. */
export interface Item {
  /** The whole name, with `{*}` for a part that varies. */
  name: string;
  role?: RoleName;
  /** Which of those with this name, from 1. */
  number?: number;
  in?: Item & { role: RoleName };
}

export function roleOf(name: string): RoleQuery {
  const role = parseRole(String(name));
  if (role) return role;
  throw new CouldNotTest(`"${name}" is not a role. The roles are ${ROLE_WORDS.join(", ")} and level 1 to 6 heading.`);
}

export function targetOf(item: Item | string, usualRole?: RoleName): Target {
  const { name, role = usualRole, number, in: scope, ...unknown } = typeof item === "string" ? { name: item } : item;
  const [ignored] = Object.keys(unknown);
  if (ignored) throw new CouldNotTest(`An item has no "${ignored}". It has a name, role, number and "in".`);
  if (typeof name !== "string") throw new CouldNotTest("An item needs a name.");
  if (!role) throw new CouldNotTest(`Give the role of "${name}", such as row or group.`);
  return { name, role: roleOf(role), number, scope: scope && targetOf(scope) };
}
