// Keeps the reader in step with the browser: follows the tabs, takes each moment in turn, and knows when
// everything so far has been heard.
import type { Page } from "playwright";
import { installHooks } from "../../app/web/injected/main-world/hooks";
import type { Outlook, Question } from "../../app/web/injected/outlook";
import { BUSY, type Tabs } from "../../app/web/tabs";
import { explainError } from "../../errors";
import { LIMITS } from "../../limits";
import type { RoleWord } from "../../speech/roles";
import type { Sought } from "../reader";
import { Connection, type ConnectionEvents } from "./connection";
import type { PageDocument } from "./document";
import type { Moments } from "./events/moments";
import { fetchExcerpt } from "./tree/excerpt";
import { Items } from "./tree/items";
import type { AxNode } from "./tree/node";
import { fetchPageTree, type PageTree } from "./tree/page-tree";

type Versions = Map<PageDocument, number | undefined>;

export class Listening {
  /** A script would notice if the page, or a part of it, were scrolled. */
  watchesScrolling = false;
  private readonly connections = new Map<Page, Connection>();
  private hearing = Promise.resolve();
  private isSettled = false;
  private versions: Versions = new Map();
  private fetched:
    | { items: Items; versions: Versions; documents: string; isWhole: boolean; wasTouched(): boolean }
    | undefined;

  private readonly events: ConnectionEvents = {
    onTabOpening: () => this.tabs.expectTab(),
    onLeaving: (document, origin) => this.moments.noteLeaving(document, origin),
    onMoment: (connection, document) => {
      const isCurrent = (): boolean => connection.page === this.tabs.page;
      this.hearing = this.hearing
        .then(() => document.unlessGone(this.moments.take(connection, document, isCurrent)))
        .catch((error) => this.tabs.fail(`The reader lost track of the page: ${explainError(error)}`))
        .then(() => void document.call("release").catch(() => {}));
    },
  };

  constructor(
    private readonly tabs: Tabs,
    private readonly moments: Moments,
  ) {
    tabs.askDocuments = (question) => this.askDocuments(question);
    tabs.onSwitch = (page) => this.switchTo(page);
    tabs.intercept = (url, body) => this.connection.interception.serve(url, body);
  }

  /** `ready` is a connection that was made to this page beforehand. */
  async start(ready: Connection | undefined): Promise<void> {
    if (ready) {
      ready.events = this.events;
      this.connections.set(this.tabs.page, ready);
    } else await Promise.all([this.tabs.addScript(installHooks), this.switchTo(this.tabs.page)]);
  }

  /** Leaves the pages as they were found. */
  async disconnect(): Promise<void> {
    await Promise.all([...this.connections.values()].map((connection) => connection.close()));
  }

  get connection(): Connection {
    return this.connections.get(this.tabs.page) ?? ([...this.connections.values()].at(-1) as Connection);
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    this.isSettled = false;
    const result = await work();
    if (!this.isSettled) await this.settle();
    return result;
  }

  /** Sends the page input, and hears the result. The input may close its own tab, which is no fault. */
  async input(send: () => Promise<unknown>): Promise<void> {
    this.fetched = undefined;
    const sent = (): Promise<unknown> => send().catch((error) => /closed/.test(error.message) || Promise.reject(error));
    await this.during(() => this.tabs.answer(sent()));
  }

  /** As `input`, for a call that waits in the page until its effects have been heard. */
  settledInput<Result>(call: Promise<Result>): Promise<Result | undefined> {
    this.fetched = undefined;
    return this.tabs.answer(call);
  }

  /** All the items as last fetched, if the page cannot have changed since. */
  get freshItems(): Items | undefined {
    return this.fetched?.isWhole && this.isUnchanged ? this.fetched.items : undefined;
  }

  isFresh(node: AxNode): boolean {
    return this.isUnchanged && this.fetched?.items.placeOf(node.key)?.node === node;
  }

  /** The whole tree is dear on a large page, so it is fetched only for a move. */
  fetchItems(): Promise<Items | undefined> {
    return this.keep(fetchPageTree(this.connection), true);
  }

  fetchExcerpt(word: RoleWord, sought: Sought): Promise<Items | undefined> {
    return this.keep(fetchExcerpt(this.connection, word, sought), false);
  }

  private async keep(fetching: Promise<PageTree | undefined>, isWhole: boolean): Promise<Items | undefined> {
    const wasTouched = this.tabs.watchBorrowers();
    const documents = this.documentSerials;
    const tree = await this.tabs.answer(fetching, LIMITS.treeMs);
    this.fetched = tree && { items: new Items(tree.root), versions: tree.versions, documents, isWhole, wasTouched };
    this.versions = new Map(tree?.versions);
    return this.fetched?.items;
  }

  /** A frame can get its document with no sign in the page around it. */
  private get documentSerials(): string {
    return [...this.connection.documents.values()].map(({ serial }) => serial).join();
  }

  private get isUnchanged(): boolean {
    const versions = this.fetched?.versions;
    // A team's own code can change a page in ways that leave no sign, such as setting a checkbox's state.
    return (
      !this.fetched?.wasTouched() &&
      this.fetched?.documents === this.documentSerials &&
      !!versions?.has(this.connection.main as PageDocument) &&
      [...versions].every(([document, version]) => this.versions.get(document) === version)
    );
  }

  private async switchTo(page: Page): Promise<void> {
    const known = this.connections.get(page)?.main;
    if (known) return known.unlessGone(known.call("comeToFront"));
    this.connections.set(page, await Connection.open(page, this.events));
  }

  private async settle(): Promise<void> {
    if (this.tabs.dialog) return;
    const documents = [...this.connection.documents.values()];
    const versions = await this.tabs.answer(Promise.all(documents.map((each) => each.unlessGone(each.call("settle")))));
    this.versions = new Map(documents.map((document, index) => [document, versions?.[index]]));
    await this.tabs.answer(this.hearing, LIMITS.treeMs);
  }

  private async askDocuments(question: Question): Promise<Outlook[]> {
    const { connection } = this;
    const documents = [...connection.documents.values()];
    if (question.skip) connection.carryTime(this.tabs.time.skipped + question.skip);
    const answers = await Promise.all(documents.map((each) => each.unlessGone(each.call("askPage", question))));
    this.versions = new Map(documents.map((document, index) => [document, answers[index]?.version]));
    this.watchesScrolling = answers.some((answer) => answer?.watchesScrolling);
    await this.hearing;
    this.isSettled = true;
    const hasChanged = documents.length !== connection.documents.size || connection.connecting > 0 || !connection.main;
    return [...answers.map((answer) => answer ?? BUSY), ...(hasChanged ? [BUSY] : [])];
  }
}
