// Audits pages on several tabs at once, and follows their links if asked to.
import { type SiteLink, siteLinks } from "../../app/web/injected/audit/site-links";
import { CouldNotTest, explainError } from "../../errors";
import { Secrets } from "../../speech/secrets";
import { resolveAddress } from "../../visit/address";
import { openMasked } from "../../visit/output";
import type { Visit } from "../../visit/visit";
import { type AuditOptions, audit } from "../audit";
import { dangerIn, isFile, pageAddress, pathOf, sameness } from "./addresses";
import type { PageResult, Skipped } from "./result";
import { isSitemap, readSitemap } from "./sitemap";

export interface CrawlOptions {
  audit: AuditOptions;
  /** Without it, only the pages that are given are audited. */
  mostPages?: number;
  tabs: number;
  /** Runs work in a visit of its own, and gives it the address to open. */
  visiting<Result>(given: string, work: (visit: Visit, address: string) => Promise<Result>): Promise<Result>;
  /** Called in the order of the pages. */
  onPage(result: PageResult, done: number, known: number): void;
}

interface Page {
  given: string;
  /** It was found by the crawl, on this origin. */
  origin?: string;
  /** A local folder's address is new on every run, so its pages go by their paths. */
  isLocal?: boolean;
  /** The first page that was seen to link to it. */
  linkedFrom?: string;
}

const NOTHING = { checked: 0, findings: [], advice: [], excepted: [], unusedExceptions: [], notJudged: [], notes: [] };

export class Crawl {
  readonly results: PageResult[] = [];
  readonly skipped: Skipped[] = [];
  /** How many pages were known of, and left out because of the limit. */
  pastLimit = 0;
  private readonly queue: Page[] = [];
  private readonly known = new Set<string>();
  private readonly opened = new Set<string>();

  constructor(private readonly options: CrawlOptions) {}

  async run(given: string[]): Promise<void> {
    const { mostPages = Number.POSITIVE_INFINITY, tabs, onPage } = this.options;
    for (const each of given) {
      if (this.options.mostPages && isSitemap(each)) await this.addSitemap(each, mostPages);
      else this.queue.push({ given: each });
    }
    // Links join the queue in the order of their pages, so the same pages are audited whichever tab is quicker.
    const running: ReturnType<Crawl["auditPage"]>[] = [];
    const busy = new Set<Promise<unknown>>();
    while (this.queue.length || running.length) {
      while (this.queue.length && busy.size < tabs && this.results.length + running.length < mostPages) {
        const auditing = this.auditPage(this.queue.shift() as Page).finally(() => busy.delete(auditing));
        running.push(auditing);
        busy.add(auditing);
      }
      // A slow page holds up the results after it, but not the other tabs.
      if (running[0] && busy.has(running[0])) {
        await Promise.race(busy);
        continue;
      }
      const done = await running.shift();
      if (!done) break;
      if ("reason" in done) {
        if (done.reason) this.skipped.push(done);
        continue;
      }
      this.results.push(done.result);
      if (done.from) this.follow(done.links, done.from);
      onPage(
        done.result,
        this.results.length,
        Math.min(mostPages, this.results.length + running.length + this.queue.length),
      );
    }
    this.pastLimit = this.queue.length;
  }

  private async addSitemap(given: string, enough: number): Promise<void> {
    const { origin, isLocal, pages } = await this.options.visiting(given, async (visit, address) => {
      const url = await resolveAddress(visit.settings, address);
      return {
        origin: new URL(url).origin,
        isLocal: isServed(visit, url),
        pages: await readSitemap(visit, url, enough),
      };
    });
    this.follow(
      pages.map((url) => ({ url, words: "", acts: false })),
      { origin, isLocal },
    );
    if (this.queue.length) return;
    throw new CouldNotTest(`The sitemap ${given} lists no page on ${origin}. Pages on other origins are not opened.`);
  }

  private follow(links: SiteLink[], from: Omit<Page, "given">): void {
    const own = links.filter(({ url }) => URL.parse(url)?.origin === from.origin && /^http/.test(url) && !isFile(url));
    // One link's words may show what another to the same address would do.
    for (const link of [...own.filter(dangerIn), ...own]) {
      if (this.known.has(sameness(link.url))) continue;
      this.known.add(sameness(link.url));
      const [page, reason] = [{ ...from, given: pageAddress(link.url) }, dangerIn(link)];
      if (reason) this.skipped.push({ page: nameOf(page), reason });
      else this.queue.push(page);
    }
  }

  private async auditPage(
    page: Page,
  ): Promise<Skipped | { result: PageResult; links: SiteLink[]; from?: Omit<Page, "given"> }> {
    const name = nameOf(page);
    let links: SiteLink[] = [];
    let from: Omit<Page, "given"> | undefined;
    try {
      return await this.options.visiting(page.given, async (visit, address) => {
        await openMasked(visit, address);
        const { tabs } = visit.reader;
        const url = tabs.page.url();
        if (this.options.mostPages) {
          if (page.origin && new URL(url).origin !== page.origin)
            return { page: name, reason: "It leads to another site." };
          if (this.opened.has(sameness(url)))
            return { page: name, reason: `It leads to ${visit.secrets.mask(pathOf(url))}.` };
          for (const set of [this.opened, this.known]) set.add(sameness(url));
          const found = tabs.dialog ? [] : await tabs.answer(tabs.page.evaluate(siteLinks));
          if (!found && page.origin) return { page: name, reason: "It is no web page." };
          links = found ?? [];
          from = { origin: new URL(url).origin, isLocal: page.isLocal ?? isServed(visit, url), linkedFrom: name };
        }
        const found = await audit(visit, this.options.audit);
        const isUntested = !found.checked && found.notJudged.length > 0;
        const outcome = found.findings.length
          ? "failed"
          : isUntested
            ? "could not test"
            : found.checked
              ? "passed"
              : "failed";
        if (!found.checked && !isUntested)
          found.notes.unshift("The reader announced nothing on the page, so there was nothing to check.");
        const path = visit.secrets.mask(pathOf(url));
        return { result: { page: name, path, outcome, ...found, matrix: visit.matrix }, links, from };
      });
    } catch (cause) {
      // What follows the status is a remedy for a step.
      const told = explainError(cause).replace(/(answered with status \d+\.).*/, "$1");
      const error = page.linkedFrom ? `${told} The link is on ${page.linkedFrom}.` : told;
      if (page.origin && /is a download/.test(error)) return { page: name, reason: "It is a download." };
      return { result: { page: name, outcome: "could not test", error, ...NOTHING }, links, from };
    }
  }
}

const nameOf = ({ given, isLocal }: Page): string => new Secrets().mask(isLocal ? pathOf(given) : given);

function isServed({ settings: { site, baseUrl } }: Visit, url: string): boolean {
  return !!site && !baseUrl && new URL(url).hostname === "127.0.0.1";
}
