import { addressOf, contextOf } from "../../app/web/injected/audit/link-facts";
import { groupBy } from "../../group-by";
import { soundOf } from "../alike";
import type { Check } from "../check";
import type { RuleId } from "../rules/catalogue";
import type { Item, Sweep } from "../sweep";
import { faultInName } from "./names";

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
  const spot = await link.spot();
  if (!spot) {
    sweep.notes.add("This reader does not tell where links lead, so links that share a name were not compared.");
    return undefined;
  }
  const address = await sweep.ask(spot, addressOf);
  return address && destination(address);
}

/** A vague name breaks level A only when the words around the link do not help either. */
async function ruleForVague(sweep: Sweep, link: Item): Promise<RuleId> {
  const spot = !ADDRESS.test(link.subject.name.trim()) && (await link.spot());
  const context = spot && soundOf(await sweep.ask(spot, contextOf)).split(" ");
  const tells = (word: string): boolean =>
    /[\p{L}\p{N}]/u.test(word) && !POINTERS.includes(word) && !FILLERS.includes(word);
  return context && !context.some(tells) ? "link-purpose" : "link-purpose-alone";
}

/** A word such as "page" may be all that a link in a sentence says. A person must judge whether it is enough. */
export async function emptyLinkWords(sweep: Sweep): Promise<void> {
  for (const link of await sweep.items({ word: "link" })) {
    if (!/^(?:page|site|website|article|document|info|it)$/.test(soundOf(link.subject.name))) continue;
    await sweep.report("link-purpose-alone", "The link's name does not say where it leads.", link);
  }
}

/** `judgesMissingNames` is off where the check of names runs too. */
export function links(judgesMissingNames = true): Check {
  return {
    expectation: "every link to make sense out of context",
    subject: "link",
    async run(sweep) {
      const all = await sweep.items({ word: "link" });
      const problems = new Map<Item, [RuleId, string] | undefined>();
      for (const link of all) {
        const fault = faultInName(link.subject);
        const vague = !fault && faultInWords(link.subject.name);
        if (!fault) problems.set(link, vague ? [await ruleForVague(sweep, link), vague] : undefined);
        else if (judgesMissingNames) problems.set(link, ["link-purpose", `The link ${fault}.`]);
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
          problems.set(link, [
            "link-namesakes",
            `Links with this name lead to ${size} places. This one leads to ${place}.`,
          ]);
        }
      }
      for (const [link, problem] of problems) {
        if (problem) await sweep.report(...problem, link);
      }
      return all.length;
    },
  };
}
