import { containersEntered } from "../speak";
import { type AxNode, closest } from "./node";
import { containerRoleOf, isCell, isTable, itemRoleOf } from "./roles";
import { isSetMember, setContainerOf } from "./sets";
import type { Snapshot } from "./snapshot";

/** Fetched tables and sets, kept while the document's structure stays the same. */
export class Surroundings {
  private structure = "";
  private readonly kept = new Map<string, AxNode[]>();

  keepFor(structure: string): void {
    if (structure !== this.structure) this.kept.clear();
    this.structure = structure;
  }

  /** Fetches what a node's position, headers and containers are counted from. */
  async fetch(snapshot: Snapshot, node: AxNode, from: AxNode | undefined): Promise<void> {
    const counted = [node, ...containersEntered(node, from)].filter(
      (each) => isTable(each) || containerRoleOf(each) === "list",
    );
    const containers = new Set([setContainerOf(node), closest(closest(node, isCell), isTable), ...counted]);
    const fetchOne = async (container: AxNode | undefined): Promise<void> => {
      if (container?.document !== snapshot.document) return;
      const kept = this.kept.get(container.key);
      if (!kept) await snapshot.expand(container, (each) => !isCell(each) && !isSetMember(each) && !itemRoleOf(each));
      container.children = kept ?? container.children;
      this.kept.set(container.key, container.children);
    };
    await Promise.all([...containers].map(fetchOne));
  }
}
