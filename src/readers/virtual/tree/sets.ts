// An item's position among its peers, which Chromium's protocol does not give.
import type { Subject } from "../../../speech/announcement";
import { type AxNode, attributeOf, closest, findWithin } from "./node";
import { roleOf } from "./roles";

const MENU_ITEMS = ["menuitem", "menuitemcheckbox", "menuitemradio"];
const SETS: { members: string[]; containers: string[] }[] = [
  { members: ["option"], containers: ["listbox", "MenuListPopup"] },
  { members: ["tab"], containers: ["tablist"] },
  { members: ["radio"], containers: ["radiogroup", "group"] },
  { members: MENU_ITEMS, containers: ["menu", "menubar"] },
  { members: ["treeitem"], containers: ["tree", "group"] },
  { members: ["listitem", "term"], containers: ["list", "directory", "DescriptionList"] },
  { members: ["article"], containers: ["feed"] },
];

/** Keyed by a container's children, which an older fetch of it can share. */
const positions = new WeakMap<AxNode[], Map<string, Subject["position"]>>();

export function isSetMember({ role }: AxNode): boolean {
  return SETS.some(({ members }) => members.includes(role));
}

/** The container whose content must be fetched before the node's position is known. */
export function setContainerOf(node: AxNode): AxNode | undefined {
  const set = SETS.find(({ members }) => members.includes(node.role));
  if (!set || (declaredPosition(node) && (attributeOf(node, "aria-setsize") || node.element?.radioPosition)))
    return undefined;
  return closest(node.parent, ({ role }) => set.containers.includes(role));
}

function membersOf(container: AxNode, role?: string): AxNode[] {
  const set = SETS.find(({ members, containers }) =>
    role ? members.includes(role) : containers.includes(container.role),
  );
  if (!set) return [];
  const isOpaque = (node: AxNode): boolean =>
    set.containers.includes(node.role) || (node.role !== "group" && !!roleOf(node) && node.role !== "listitem");
  return findWithin(container, (node) => set.members.includes(node.role), isOpaque);
}

export function positionOf(node: AxNode): Subject["position"] {
  const container = setContainerOf(node);
  if (!container) return declaredPosition(node);
  const known = positions.get(container.children) ?? countPositions(membersOf(container, node.role));
  positions.set(container.children, known);
  const counted = known.get(node.key);
  const { index = 0 } = declaredPosition(node) ?? {};
  if (attributeOf(node, "aria-setsize") === "-1") return counted && { index: counted.index, size: -1 };
  return counted && index ? { index, size: index <= counted.size ? counted.size : -1 } : counted;
}

function declaredPosition(node: AxNode): Subject["position"] {
  const [index, size] = ["aria-posinset", "aria-setsize"].map((name) => Number(attributeOf(node, name)));
  if (!index || index < 0) return node.element?.radioPosition;
  // -1 is a size that the page does not know. https://www.w3.org/TR/wai-aria-1.2/#aria-setsize
  return { index, size: size && size > 0 ? size : -1 };
}

/** Nothing when the page says that it does not know. */
export function sizeOfSet(container: AxNode): number | undefined {
  const members = membersOf(container);
  const declared = Number(members[0] && attributeOf(members[0], "aria-setsize"));
  return declared < 0 ? undefined : declared || members.length;
}

/** A flat tree gives its levels by attribute: a set is a run of one level, up to a shallower item. */
function countPositions(members: AxNode[]): Map<string, Subject["position"]> {
  const sets: AxNode[][] = [];
  const open: AxNode[][] = [];
  for (const member of members) {
    const level = member.role === "treeitem" ? Number(member.properties.level ?? 1) : 1;
    open.length = Math.min(open.length, level + 1);
    open[level] ??= [];
    if (open[level].push(member) === 1) sets.push(open[level]);
  }
  return new Map(sets.flatMap((set) => set.map(({ key }, index) => [key, { index: index + 1, size: set.length }])));
}
