// Fetches only the part of the tree around one item, which on a long page costs a fraction of the whole.
// It gives nothing wherever the whole tree might give another answer.
import type { RoleWord } from "../../../speech/roles";
import type { Sought } from "../../reader";
import type { Connection } from "../connection";
import type { PageDocument } from "../document";
import { Items } from "./items";
import { type AxNode, ancestorsOf } from "./node";
import type { PageTree } from "./page-tree";
import { isModal, itemRoleOf } from "./roles";
import { Snapshot } from "./snapshot";
import { subjectOf } from "./subject";
import { Surroundings } from "./surroundings";
import { isText } from "./text";

const [LINKS, FIELDS] = ["a,area", "input,select,textarea,[contenteditable]"];
const BUTTONS = "button,input,select,summary";

/** The elements that can have a role without a `role` attribute. */
const TAGS: Partial<Record<RoleWord, string>> = {
  heading: "h1,h2,h3,h4,h5,h6",
  link: LINKS,
  button: BUTTONS,
  field: FIELDS,
  checkbox: "input",
  "radio button": "input",
  switch: "input",
  "combo box": FIELDS,
  slider: "input",
  control: [LINKS, BUTTONS, FIELDS, "option"].join(),
};

/** How far back to look for the item before. */
const MOST_NODES_BACK = 40;

export async function fetchExcerpt(
  connection: Connection,
  word: RoleWord,
  sought: Sought,
): Promise<PageTree | undefined> {
  const tags = TAGS[word];
  if (!tags) return undefined;
  const documents = [...connection.documents.values()];
  const surveys = await Promise.all(documents.map((document) => document.unlessGone(survey(document, tags))));
  if (!surveys.every((each) => !!each)) return undefined;
  const candidates = surveys.flatMap(({ nodes }) => nodes);
  // Of several, the first in reading order is meant, and only the whole tree gives that order.
  const [match, ...others] = candidates.filter((node) => sought.isIt(subjectOf(node)));
  const main = surveys.find(({ snapshot }) => snapshot.document === connection.main);
  if (!match?.domId || others.length || !main || match.document !== connection.main) return undefined;

  const { snapshot } = main;
  const root = await snapshot.document.unlessGone(
    fetchAround(snapshot, match.domId, candidates.filter(isModal), sought.isHeard),
  );
  return root && { root, versions: new Map(surveys.map((each) => [each.snapshot.document, each.version])) };
}

async function survey(
  document: PageDocument,
  tags: string,
): Promise<{ nodes: AxNode[]; snapshot: Snapshot; version: number } | undefined> {
  const { data, ids, facts } = await document.fetchSheet<{ version: number; candidates?: number[] }>("survey", tags);
  if (!data.candidates) return undefined;
  const apart = new Snapshot(document, facts);
  const nodes = await Promise.all(data.candidates.map((index) => apart.alone(ids[index] as number)));
  return { nodes: nodes.filter((node) => !!node), snapshot: new Snapshot(document, facts), version: data.version };
}

async function fetchAround(
  snapshot: Snapshot,
  domId: number,
  modals: AxNode[],
  isHeard: boolean,
): Promise<AxNode | undefined> {
  // An item that is sought unheard is about to be operated.
  const [node] = await Promise.all([snapshot.lineage(domId), isHeard || snapshot.document.resolve(domId)]);
  if (!node || !itemRoleOf(node)) return undefined;
  const path = [node, ...ancestorsOf(node)];
  const root = path.at(-1);
  const mayBeBehindModal = modals.some((modal) => !path.some(({ key }) => key === modal.key));
  if (root?.role !== "RootWebArea" || mayBeBehindModal) return undefined;

  const outermostItem = path.findLast(itemRoleOf) as AxNode;
  const [, isKnown] = await Promise.all([
    snapshot.expand(outermostItem),
    !isHeard || fetchItemBefore(snapshot, outermostItem),
  ]);
  if (!isKnown) return undefined;
  await new Surroundings().fetch(snapshot, node, isHeard ? undefined : node);
  snapshot.joinFetched();
  return root;
}

/** What is said on arrival depends on the item before. Tells whether it has fetched that far, or to the top. */
async function fetchItemBefore(snapshot: Snapshot, node: AxNode): Promise<boolean> {
  let left = MOST_NODES_BACK;
  const reachesItem = async (earlier: AxNode[]): Promise<boolean> => {
    for (const each of earlier.toReversed()) {
      if (--left < 0) return true;
      // These are passed over when they repeat their container's name.
      const isCaption = each.role === "Legend" || each.role === "caption";
      const isWhole = isCaption || isText(each) || !!itemRoleOf(each);
      await snapshot.expand(each, () => isWhole);
      if (isWhole ? !isCaption && new Items(each).list.length : await reachesItem(each.children)) return true;
    }
    return false;
  };
  for (let each = node; each.parent; each = each.parent) {
    const { parent } = each;
    if (parent.childIds[0] === each.id) continue;
    await snapshot.expand(parent, () => false);
    if (await reachesItem(parent.children.slice(0, parent.children.indexOf(each)))) break;
  }
  return left >= 0;
}
