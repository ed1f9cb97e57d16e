import { groupBy, soundOf } from "./alike";
import type { Check } from "./check";
import { WCAG } from "./criteria";
import { faultInName } from "./names";
import type { Item, Sweep } from "./sweep";

/** A name is vague when it has one of these words, and no word from outside the two lists. */
const POINTERS = [
  "click tap here this link more details read view",
  "ici cliquez suite plus détails",
  "hier klicken mehr weiterlesen klik meer",
  "aquí aqui clic clique más mais qui clicca più",
].flatMap((words) => words.split(" "));
const FILLERS = [
  "a the to for on of it me and now please go follow press see show get learn find out continue reading keep",
  "full further all info information page site website article about",
  "en savoir lire la voir erfahren lesen sie lees haz haga leer ver saber saiba leia leggi scopri di",
].flatMap((words) => words.split(" "));
const VAGUE_PHRASES = ["continue reading", "keep reading", "further information", "go"];
const CLEAR_PHRASE = /^(?:(?:about|on|link to) this|view(?: the)?(?: full)?) (?:page|site|website)$/;
const ADDRESS = /^(?:[a-z][a-z\d+.-]*:\/\/|www\.|(?:[a-z\d-]+\.)+[a-z]{2,}\/(?=\S))\S+$/i;

function faultInWords(name: string): string | undefined {
  if (ADDRESS.test(name.trim())) return "The link's name is a bare address.";
  const words = soundOf(name.replace(/\((?:opens|external)[^)]*\)/i, ""))
    .split(" ")
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  if (CLEAR_PHRASE.test(words.join(" "))) return undefined;
  const onlyPoints =
    words.some((word) => POINTERS.includes(word)) &&
    words.every((word) => POINTERS.includes(word) || FILLERS.includes(word));
  return onlyPoints || VAGUE_PHRASES.includes(words.join(" "))
    ? "The link's name does not say where it leads."
    : undefined;
}

/** The same for addresses that differ only in spelling or in tracking. */
function destination(address: string): string {
  if (!URL.canParse(address)) return address;
  const url = new URL(address);
  for (const name of [...url.searchParams.keys()]) if (name.startsWith("utm_")) url.searchParams.delete(name);
  url.searchParams.sort();
  url.pathname = url.pathname.replace(/\/(?:index\.html?)?$/, "");
  url.hash ||= "";
  return url.href;
}

/** A page and one part of it are one place. Two parts are two, and so are a page and one of its "#/" routes. */
function countPlaces(addresses: string[]): number {
  const places = new Set(addresses);
  for (const address of addresses) {
    const [, page] = /^([^#]*)#[^/!]/.exec(address) ?? [];
    if (page) places.delete(page);
  }
  return places.size;
}

async function destinationOf(sweep: Sweep, link: Item): Promise<string | undefined> {
  if (link.subject.url) return destination(link.subject.url);
  const element = await link.element();
  if (!element) {
    sweep.notes.add("This reader does not tell where links lead, so links that share a name were not compared.");
    return undefined;
  }
  const address = await sweep.ask(element, (each, { dom }) => {
    const href = (dom.closest(each, "[href]") ?? each.querySelector("[href]"))?.getAttribute("href");
    return typeof href === "string" ? (URL.parse(href, each.baseURI)?.href ?? href) : undefined;
  });
  return address && destination(address);
}

/** `judgesMissingNames` is off where the check of names runs too. */
export function links(judgesMissingNames = true): Check {
  return {
    expectation: "every link to make sense out of context",
    subject: "link",
    async run(sweep) {
      const all = await sweep.items({ word: "link" });
      const problems = new Map<Item, string | undefined>();
      for (const link of all) {
        const fault = faultInName(link.subject);
        if (!fault) problems.set(link, faultInWords(link.subject.name));
        else if (judgesMissingNames) problems.set(link, `The link ${fault}.`);
      }
      const sound = [...problems].flatMap(([link, problem]) => (problem ? [] : link));
      for (const namesakes of groupBy(sound, ({ subject }) => soundOf(subject.name)).values()) {
        if (namesakes.length < 2) continue;
        const places = new Map<Item, string>();
        for (const link of namesakes) {
          const place = await destinationOf(sweep, link);
          if (place) places.set(link, place);
        }
        const size = countPlaces([...places.values()]);
        if (size < 2) continue;
        for (const [link, place] of places) {
          problems.set(link, `Links with this name lead to ${size} places. This one leads to ${place}.`);
        }
      }
      for (const [link, problem] of problems) {
        if (problem) await sweep.report({ check: "links", problem, criterion: WCAG.linkAlone }, link);
      }
      return all.length;
    },
  };
}
