// Decides which terms are the reader's own. The rest become the page's words.
import type { Role } from "../roles";
import type { Dialect } from "./dialect";
import { canHave, hasValue, isItem, shareName } from "./kinds";
import type { PageText } from "./page-text";
import { joinTokens, type Token } from "./tokens";

/** A name hardly ever ends in one of these, so a role word that follows is prose. */
const DETERMINERS = /^(?:the|an?|this|that|each|every|any|your|our|their|its|another)$/i;
/** How many words either side of a term are looked for in the page's text. */
const REACH = 40;

export const roleOf = (token: Token | undefined): Role | undefined => token?.term?.meaning.role;

function demote(token: Token): void {
  token.term = undefined;
}

/** Runs of tokens that have the same key. */
export function runsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  const runs: Item[][] = [];
  let last: unknown;
  for (const item of items) {
    const key = keyOf(item);
    if (runs.length && key === last) runs.at(-1)?.push(item);
    else runs.push([item]);
    last = key;
  }
  return runs;
}

/** Demotes terms that are in a text of the page, together with at least one other token. */
export function demoteByPage(tokens: Token[], page: PageText): void {
  const edges = (from: number, step: 1 | -1): number[] => {
    const found: number[] = [];
    for (let at = from; tokens[at] && Math.abs(at - from) < REACH; at += step) {
      const beyond = tokens[at + step];
      if (!beyond || beyond.term || beyond.clause !== tokens[at]?.clause) found.push(at);
    }
    return found.slice(0, 4);
  };
  const isPageText = (index: number): boolean =>
    edges(index, -1).some((from) =>
      edges(index, 1).some((to) => to > from && page.has(joinTokens(tokens.slice(from, to + 1)))),
    );
  tokens.filter((token, index) => token.term && isPageText(index)).forEach(demote);
}

/** In run-on speech, a role counts only where the reader would put one. */
export function demoteMisplacedRoles(tokens: Token[]): void {
  for (const clause of runsOf(tokens, (token) => token.clause)) {
    const firstWord = clause.findIndex(({ term }) => !term);
    const lastWord = clause.findLastIndex(({ term }) => !term);
    const placed = clause.filter((token, index) => {
      const { role, leads, details } = token.term?.meaning ?? {};
      if (!role) return false;
      const before = clause[index - 1];
      const opens = firstWord < 0 || index < firstWord;
      const hasFacts = !!(
        details ||
        clause[index + 1]?.term?.meaning.details ||
        clause[index + 1]?.term?.meaning.state
      );
      // Alone, such a word is a name: the "A" of an index.
      const isProse = firstWord !== lastWord || !/^\p{Lu}/u.test(before?.text ?? "");
      if (before && !before.term && isProse && DETERMINERS.test(before.text)) return false;
      if (leads === "always") return opens || hasFacts;
      return index > lastWord || (leads && opens) || hasValue(role) || hasFacts;
    });
    const kept = chooseRoles(placed, clause, firstWord);
    for (const token of clause) if (roleOf(token) && !kept.has(token)) demote(token);
  }
}

/** A clause is about one item: "Edit link link" has one role. Its containers and nested roles may stand beside it. */
function chooseRoles(placed: Token[], clause: Token[], firstWord: number): Set<Token> {
  const items = placed.filter((token) => isItem(roleOf(token) as Role));
  const leader = items.find(
    (token) => token.term?.meaning.leads && (firstWord < 0 ? token === clause[0] : clause.indexOf(token) < firstWord),
  );
  const main =
    leader ??
    items.findLast((token) => firstWord >= 0 && hasValue(roleOf(token) as Role)) ??
    items.at(-1) ??
    placed.at(-1);
  if (!main) return new Set();
  const at = clause.indexOf(main);
  const run = runsOf(clause, ({ term }) => !term).find((each) => each.includes(main)) ?? [];
  const isBeside = (token: Token): boolean => {
    const role = roleOf(token) as Role;
    if (isItem(role)) return run.includes(token) && shareName(role, roleOf(main) as Role);
    const index = clause.indexOf(token);
    if (token.term?.meaning.details || clause[index + 1]?.term?.meaning.details) return true;
    if (firstWord < 0 && !items.length) return true;
    return index > at ? !leader : token.term?.meaning.leads === "always" && index + 1 < at;
  };
  return new Set(placed.filter((token) => token === main || isBeside(token)));
}

/** Where one role opens the utterance and the reader's other terms close it. */
export function demoteByPlace(tokens: Token[]): void {
  const lastWord = tokens.findLastIndex((token, index) => !token.term || (index > 0 && roleOf(token)));
  tokens.slice(1, lastWord + 1).forEach(demote);
}

/** Of two roles with no name between them, one is the other's name: "link, edit". */
export function demoteNames(tokens: Token[], nameFirst: boolean): void {
  if (tokens.some(({ term }) => !term)) return;
  const [first, second] = tokens.filter(roleOf).slice(-2);
  const [a, b] = [roleOf(first), roleOf(second)];
  if (!first || !second || !a || !b || a === b || !isItem(a) || (nameFirst && !isItem(b))) return;
  if (!shareName(a, b)) demote(first.term?.meaning.leads && !nameFirst ? second : first);
}

function fits(token: Token, owner: Token | undefined): boolean {
  const { state, on } = token.term?.meaning ?? {};
  const { role, renames = {} } = owner?.term?.meaning ?? {};
  if (!role) return false;
  return on ? on.includes(role) : !state || state in renames || canHave(role, state);
}

/** Gives each term that is no role the role that it tells of, and demotes those that stand where none would. */
export function assignFacts(dialect: Dialect, tokens: Token[], isChange: boolean): Map<Token, Token | undefined> {
  const owners = new Map<Token, Token | undefined>();
  const hasPlace = tokens.some(({ term }) => term?.meaning.place || term?.match.groups?.index);
  const hasField = tokens.some((token) => hasValue(roleOf(token) ?? "text"));
  const runs = runsOf(tokens, ({ term }) => !term);
  let previous: Token | undefined;
  for (const [number, run] of runs.entries()) {
    const roles = run.filter(roleOf);
    const [before, after] = [runs[number - 1]?.at(-1), runs[number + 1]?.[0]];
    for (const token of run) {
      if (roleOf(token)) previous = token;
      if (!token.term || roleOf(token)) continue;
      const { state, noise, place, on, endsValue } = token.term.meaning;
      const [opens, closes] = [before?.clause !== token.clause, after?.clause !== token.clause];
      const upcoming = roles.find((role) => role !== previous && run.indexOf(role) > run.indexOf(token));
      const near = [previous && roles.includes(previous) ? previous : undefined, upcoming];
      const leadsName = dialect.valueLeads && !before ? runs[number + 2]?.find(roleOf) : undefined;
      const owner = [...near, closes && isItem(roleOf(previous) ?? "text") ? previous : undefined, leadsName].find(
        (role) => fits(token, role),
      );
      // With no role, "unavailable" is likelier to be text than a state. A word that needs no translating is safe.
      const isBare = !on && (state ? isChange || hasPlace || (opens && state === token.text) : true);
      const standsAlone = noise ? (opens && closes) || (endsValue && hasField) : closes || (opens && !!place);
      if (owner || (isBare && standsAlone && (!state || !roles.length))) owners.set(token, owner);
      else if (state && hasPlace && !on) owners.set(token, undefined);
      else demote(token);
    }
  }
  return owners;
}
