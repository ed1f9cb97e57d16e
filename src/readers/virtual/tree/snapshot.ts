// Fetches one document's accessibility tree: whole, or only the parts that a moment needs.
import type { ElementFacts, PageDocument } from "../document";
import { type AxNode, keyOf } from "./node";

interface ProtocolValue {
  value?: unknown;
  relatedNodes?: { backendDOMNodeId: number }[];
}

interface ProtocolNode {
  nodeId: string;
  ignored: boolean;
  ignoredReasons?: { name: string }[];
  role?: ProtocolValue;
  name?: ProtocolValue;
  description?: ProtocolValue;
  value?: ProtocolValue;
  properties?: { name: string; value: ProtocolValue }[];
  parentId?: string;
  childIds?: string[];
  backendDOMNodeId?: number;
}

type Fetched = Promise<{ nodes: ProtocolNode[] }>;

const TEXT_ROLES = new Set(["StaticText", "LineBreak", "ListMarker"]);

export class Snapshot {
  private readonly nodes = new Map<string, AxNode>();
  /** The nodes whose children have not all been fetched. */
  private readonly unexpanded = new Set<AxNode>();
  private readonly asked = new Map<string, Fetched>();

  constructor(
    readonly document: PageDocument,
    private readonly facts: Map<number, ElementFacts>,
  ) {}

  static async whole(document: PageDocument): Promise<{ root: AxNode | undefined; version: number }> {
    // The browser answers these in order.
    const [sheet, { nodes }] = await Promise.all([
      document.fetchSheet<number>("describeAll"),
      document.session.send("Accessibility.getFullAXTree", { frameId: document.frameId }),
      document.call("conceal"),
    ]);
    return { root: new Snapshot(document, sheet.facts).add(nodes, true)[0], version: sheet.data };
  }

  async root(): Promise<AxNode | undefined> {
    const { session, frameId } = this.document;
    return this.add([(await session.send("Accessibility.getRootAXNode", { frameId })).node])[0];
  }

  /** An element's node with its ancestors. */
  async lineage(backendNodeId: number): Promise<AxNode | undefined> {
    const { nodes } = await this.once(`lineage ${backendNodeId}`, () =>
      this.document.session.send("Accessibility.getPartialAXTree", { backendNodeId }),
    );
    return this.add(nodes)[0];
  }

  /** An element's node, and none around it. */
  async alone(backendNodeId: number): Promise<AxNode | undefined> {
    const request = { backendNodeId, fetchRelatives: false };
    return this.add((await this.document.session.send("Accessibility.getPartialAXTree", request)).nodes)[0];
  }

  /** As `lineage`, for an element that may be beside a node whose ancestors have not changed. Their children are not listed again. */
  async lineageBeside(backendNodeId: number, { parent }: AxNode): Promise<AxNode | undefined> {
    const node = await this.alone(backendNodeId);
    if (!node || !parent?.childIds.includes(node.id)) return this.lineage(backendNodeId);
    node.parent = parent;
    await this.expand(node, () => false);
    return node;
  }

  /** Makes one tree of what has been fetched, as if the rest were not there. */
  joinFetched(): void {
    for (const node of this.unexpanded) this.link(node, true);
  }

  /** Fetches a node's descendants, a level at a time, going into those that `enters` accepts. */
  async expand(node: AxNode, enters: (node: AxNode) => boolean = () => true): Promise<void> {
    if (this.unexpanded.has(node)) {
      const { session, frameId } = this.document;
      const { nodes } = await this.once(`children ${node.id}`, () =>
        session.send("Accessibility.getChildAXNodes", { id: node.id, frameId }),
      );
      this.add(nodes);
      this.link(node, true);
    }
    await Promise.all(node.children.filter(enters).map((child) => this.expand(child, enters)));
  }

  /** Focus and a live region are often the same nodes, and are fetched side by side. */
  private once(name: string, fetch: () => Fetched): Fetched {
    const fetched = this.asked.get(name) ?? fetch();
    this.asked.set(name, fetched);
    return fetched;
  }

  private add(fetched: ProtocolNode[], isWhole = false): AxNode[] {
    const wanted = fetched.filter(({ role }) => role?.value !== "InlineTextBox");
    const nodes = wanted.map((each) => this.nodes.get(each.nodeId) ?? this.create(each));
    for (const [index, node] of nodes.entries()) {
      node.parent ??= this.nodes.get(wanted[index]?.parentId ?? "");
      this.link(node, isWhole);
    }
    return nodes;
  }

  private link(node: AxNode, isFetched: boolean): void {
    if (!this.unexpanded.has(node) || !(isFetched || node.childIds.every((id) => this.nodes.has(id)))) return;
    node.children = node.childIds.map((id) => this.nodes.get(id)).filter((child) => !!child);
    for (const child of node.children) child.parent = node;
    this.unexpanded.delete(node);
  }

  private create(fetched: ProtocolNode): AxNode {
    const properties: AxNode["properties"] = {};
    for (const { name, value } of fetched.properties ?? []) properties[name] = value.value;
    const role = fetched.ignored ? "none" : String(fetched.role?.value);
    const node: AxNode = {
      key: keyOf(this.document, fetched.nodeId),
      id: fetched.nodeId,
      document: this.document,
      domId: fetched.backendDOMNodeId,
      role,
      name: String(fetched.name?.value ?? ""),
      description: String(fetched.description?.value ?? ""),
      value: String(fetched.value?.value ?? ""),
      properties,
      activeDescendantId: fetched.properties?.find(({ name }) => name === "activedescendant")?.value.relatedNodes?.[0]
        ?.backendDOMNodeId,
      ignoredBecause: fetched.ignored ? (fetched.ignoredReasons ?? []).map(({ name }) => name) : undefined,
      element: this.facts.get(fetched.backendDOMNodeId ?? 0),
      parent: undefined,
      children: [],
      // A text node's children only say where its lines break.
      childIds: TEXT_ROLES.has(role) ? [] : (fetched.childIds ?? []),
    };
    this.nodes.set(node.id, node);
    if (node.childIds.length) this.unexpanded.add(node);
    return node;
  }
}
