// Joins the trees of a tab's frames.
import { CouldNotTest } from "../../../errors";
import { LIMITS } from "../../../limits";
import type { Connection } from "../connection";
import type { PageDocument } from "../document";
import { type AxNode, closest, findWithin } from "./node";
import { Snapshot } from "./snapshot";

export interface PageTree {
  root: AxNode | undefined;
  /** Each document's version when it was fetched. */
  versions: Map<PageDocument, number>;
}

export async function fetchPageTree(connection: Connection): Promise<PageTree> {
  const versions = new Map<PageDocument, number>();
  const fetchFrom = async (document: PageDocument, depth: number): Promise<AxNode | undefined> => {
    if (depth > LIMITS.frameDepth) throw new CouldNotTest(`The page nests frames more than ${LIMITS.frameDepth} deep.`);
    const { root, version = -1 } = (await document.unlessGone(Snapshot.whole(document))) ?? {};
    versions.set(document, version);
    const inner = [...connection.documents.values()].filter((each) => connection.parentOf(each) === document);
    if (!root || !inner.length) return root;
    const ownerIds = await Promise.all(inner.map((each) => ownerIdOf(document, each)));
    const owners = findWithin(root, ({ domId }) => domId !== undefined && ownerIds.includes(domId));
    await Promise.all(
      owners.filter(isExposedOwner).map(async (owner) => {
        const content = await fetchFrom(inner[ownerIds.indexOf(owner.domId)] as PageDocument, depth + 1);
        if (!content) return;
        owner.children = [content];
        content.parent = owner;
      }),
    );
    return root;
  };
  return { root: connection.main && (await fetchFrom(connection.main, 0)), versions };
}

/** Continues a node's ancestors through the frames around it. Tells whether they all let the reader in. */
export async function joinToPage(connection: Connection, node: AxNode): Promise<boolean> {
  const { document } = node;
  if (!document || document === connection.main) return true;
  const root = closest(node, (each) => each.role === "RootWebArea" || !each.parent) as AxNode;
  const parent = connection.parentOf(document);
  const ownerId = parent && (await ownerIdOf(parent, document));
  if (!parent || !ownerId) return false;
  root.parent = await parent.unlessGone(new Snapshot(parent, new Map()).lineage(ownerId));
  return !!root.parent && isExposedOwner(root.parent) && joinToPage(connection, root.parent);
}

function isExposedOwner({ ignoredBecause }: AxNode): boolean {
  return !ignoredBecause || ignoredBecause.every((reason) => reason === "presentationalRole");
}

async function ownerIdOf(parent: PageDocument, { frameId }: PageDocument): Promise<number | undefined> {
  return (await parent.unlessGone(parent.session.send("DOM.getFrameOwner", { frameId })))?.backendNodeId;
}
