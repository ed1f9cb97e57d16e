import type { Measured } from "../../app/web/injected/virtual/facts";
import type { Observer } from "../../app/web/injected/virtual/observer";
import type { Session } from "../../app/web/playwright/session";

export interface ElementFacts extends Measured {
  tag: string;
  attributes: Record<string, string | undefined>;
}

/** Data from the page, whose elements are indexes into `ids`. */
export interface Sheet<Data> {
  data: Data;
  ids: number[];
  facts: Map<number, ElementFacts>;
}

type Method = keyof Observer;
interface SerialisedElement {
  value: { backendNodeId: number; localName: string; attributes?: ElementFacts["attributes"] };
}

interface ResolvedNode {
  objectId: string | undefined;
  isPseudoElement: boolean;
}

const DEEP = { serialization: "deep", additionalParameters: { maxNodeDepth: 0 } } as const;
const [NODES, SHEETS] = ["nodes", "sheets"];
/** The browser holds on to each sheet until it is told, which is not worth a call each time. */
const SHEETS_KEPT = 20;
let documents = 0;

/** The document in one frame, and calls to the reader's code inside it. */
export class PageDocument {
  /** Node ids are unique only within one process, so keys start with this. */
  readonly serial = ++documents;
  isGone = false;
  private sheets = 0;
  private lastResolved: { backendNodeId: number; node: ResolvedNode } | undefined;

  constructor(
    readonly session: Session,
    readonly frameId: string,
    readonly contextId: number,
  ) {}

  async call<Name extends Method>(
    name: Name,
    ...args: Parameters<Observer[Name]>
  ): Promise<Awaited<ReturnType<Observer[Name]>>> {
    return (await this.invoke(name, args, { returnByValue: true })).value;
  }

  /** Calls a method whose first argument is a DOM node, as a person's gesture would. */
  async callOn(
    name: "focus" | "arm" | "startTabbingAt" | "adopt" | "offer" | "present" | "show",
    backendNodeId: number,
    ...args: string[]
  ): Promise<unknown> {
    const options = { returnByValue: true, userGesture: name === "arm" };
    return (await this.invoke(name, args, options, (await this.resolve(backendNodeId)).objectId)).value;
  }

  /** Gets a node ready for `callOn`. */
  async resolve(backendNodeId: number): Promise<ResolvedNode> {
    if (this.lastResolved?.backendNodeId === backendNodeId) return this.lastResolved.node;
    const request = { backendNodeId, executionContextId: this.contextId, objectGroup: NODES };
    const { objectId, description = "" } = (await this.session.send("DOM.resolveNode", request)).object;
    const node = { objectId, isPseudoElement: /^(::|CSSPseudoElement)/.test(description) };
    this.lastResolved = { backendNodeId, node };
    return node;
  }

  async fetchSheet<Data>(
    name: "take" | "describeAll" | "survey" | "diagnose",
    ...args: string[]
  ): Promise<Sheet<Data>> {
    const result = await this.invoke(name, args, { serializationOptions: DEEP, objectGroup: SHEETS });
    if (++this.sheets % SHEETS_KEPT === 0)
      this.session.send("Runtime.releaseObjectGroup", { objectGroup: SHEETS }).catch(() => {});
    const [json, ...elements] = (result.deepSerializedValue?.value ?? []) as [
      { value: string },
      ...SerialisedElement[],
    ];
    const { data, measured } = JSON.parse(json.value) as { data: Data; measured: Measured[] };
    const facts = new Map<number, ElementFacts>(
      elements.map(({ value }, index) => [
        value.backendNodeId,
        { ...measured[index], tag: value.localName, attributes: value.attributes ?? {} },
      ]),
    );
    return { data, ids: [...facts.keys()], facts };
  }

  /** Gives nothing, instead of failing, when the document goes away meanwhile. */
  async unlessGone<Result>(work: Promise<Result>): Promise<Result | undefined> {
    try {
      return await work;
    } catch (error) {
      const signs =
        /context|navigated|closed|crashed|detached|frame.*not found|no node|not find|not belong|Invalid ID|collected/i;
      if (this.isGone || (/Protocol error|closed|crashed/.test(String(error)) && signs.test(String(error))))
        return undefined;
      throw error;
    }
  }

  private async invoke(name: Method, args: unknown[], options: object, objectId?: string) {
    const { result, exceptionDetails } = await this.session.send("Runtime.callFunctionOn", {
      functionDeclaration: `(...args) => earshot.${name}(...args)`,
      executionContextId: this.contextId,
      arguments: [...(objectId ? [{ objectId }] : []), ...args.map((value) => ({ value }))],
      awaitPromise: true,
      ...options,
    });
    if (exceptionDetails)
      throw new Error(`The reader's "${name}" failed in the page: ${exceptionDetails.exception?.description}`);
    return result;
  }
}
