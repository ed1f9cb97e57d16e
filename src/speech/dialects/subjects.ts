// Gives each spoken role its name, value and states.
import type { Subject } from "../announcement";
import type { Role } from "../roles";
import { joinParts } from "../wording";
import type { Dialect } from "./dialect";
import { roleOf, runsOf } from "./disambiguate";
import { hasValue, isItem, shareName } from "./kinds";
import { joinTokens, type Token } from "./tokens";

/** A role, or a run of the page's words. */
interface Piece {
  subject: Subject;
  /** The role's token. Absent on words. */
  token?: Token;
  tokens: Token[];
  isUsed?: boolean;
}

export function fill(template: string, { term }: Token): string {
  const filled = template.replace(/\$(\d)/g, (_, group) => term?.match[Number(group)] ?? "");
  return filled.replace(/^1 (item|row|column)s$/, "1 $1");
}

function addFacts(subject: Subject, token: Token, role: Token | undefined): void {
  const { state, details } = token.term?.meaning ?? {};
  const { level, index, size, value } = token.term?.match.groups ?? {};
  const renamed = state && role?.term?.meaning.renames?.[state];
  const meant = renamed === undefined ? state : renamed;
  if (meant && !subject.states.includes(meant)) subject.states.push(meant);
  if (details) subject.details = [...(subject.details ?? []), ...details.map((detail) => fill(detail, token))];
  if (level) subject.level = Number(level);
  if (value) subject.value = value;
  if (index || size) {
    subject.position = {
      index: Number(index ?? subject.position?.index),
      size: Number(size ?? subject.position?.size),
    };
  }
}

function toPieces(tokens: Token[], owners: Map<Token, Token | undefined>): Piece[] {
  const pieces: Piece[] = [];
  const subjects = new Map(tokens.filter(roleOf).map((token) => [token, newSubject(roleOf(token) as Role)]));
  for (const run of runsOf(tokens, (token) => (token.term ? token : token.as))) {
    const token = run[0] as Token;
    const owner = roleOf(token) ? token : owners.get(token);
    const subject = owner && subjects.get(owner);
    if (!token.term) pieces.push({ subject: newSubject("text", joinTokens(run)), tokens: run });
    else if (subject) addFacts(subject, token, owner);
    else if (!token.term.meaning.noise && !token.term.meaning.place) {
      if (!pieces.length || pieces.at(-1)?.token) pieces.push({ subject: newSubject("text"), tokens: [] });
      addFacts(pieces.at(-1)?.subject as Subject, token, undefined);
    }
    if (subject && owner === token) pieces.push({ subject, token, tokens: run });
  }
  return pieces;
}

function newSubject(role: Role, name = ""): Subject {
  return { role, name, states: [] };
}

function isFree(piece: Piece | undefined): piece is Piece {
  if (!piece || piece.token || piece.isUsed) return false;
  return !piece.subject.states.length && !piece.subject.position;
}

function take(piece: Piece): string {
  piece.isUsed = true;
  return piece.subject.name;
}

function giveNames(pieces: Piece[], nameFirst: boolean): void {
  for (const [index, { token, subject }] of pieces.entries()) {
    if (!token) continue;
    const [previous, next] = [pieces[index - 1], pieces[index + 1]];
    const { leads } = token.term?.meaning ?? {};
    const before = leads !== "always" && isFree(previous) && !previous.tokens[0]?.as ? previous : undefined;
    // A container's name is in its own clause. What follows a pause is its content.
    const isOwn = isItem(subject.role) || next?.tokens[0]?.clause === token.clause;
    const after = leads && isOwn && isFree(next) && !next.tokens[0]?.as ? next : undefined;
    const name = nameFirst ? (before ?? after) : (after ?? before);
    if (name) subject.name = take(name);
  }
  const share = (ordered: Piece[]): void => {
    for (const [index, { token, subject }] of ordered.entries()) {
      const other = ordered[index - 1]?.subject;
      if (token && !subject.name && other && shareName(subject.role, other.role)) subject.name = other.name;
    }
  };
  share(pieces);
  share(pieces.toReversed());
}

/** Words that are left after an item are its value, then its description. */
function giveRest(dialect: Dialect, pieces: Piece[], nameFirst: boolean): void {
  let item: Subject | undefined;
  for (const [index, piece] of pieces.entries()) {
    if (piece.token) item = isItem(piece.subject.role) || dialect.roleOpens ? piece.subject : undefined;
    if (!isFree(piece)) continue;
    const as = piece.tokens[0]?.as;
    const field = dialect.valueLeads && pieces[index + 1]?.isUsed ? pieces[index + 2]?.subject : undefined;
    if (field && hasValue(field.role)) field.value = take(piece);
    else if (!item) continue;
    else if (as ? as === "value" : hasValue(item.role) && !item.value) item.value = take(piece);
    else if (as || nameFirst) item.description = joinParts([item.description, take(piece)]);
  }
}

export function toSubjects(
  dialect: Dialect,
  tokens: Token[],
  owners: Map<Token, Token | undefined>,
  prefersNameFirst: boolean,
): Subject[] {
  const pieces = toPieces(tokens, owners);
  const nameFirst = !dialect.roleOpens && (prefersNameFirst || !!pieces.at(-1)?.token);
  const [opening, name] = pieces;
  if (dialect.roleOpens && opening?.token && isFree(name) && !name.tokens[0]?.as) opening.subject.name = take(name);
  giveNames(pieces, nameFirst);
  giveRest(dialect, pieces, nameFirst);
  for (const { token, subject } of pieces) {
    const { otherwise, renames = {} } = token?.term?.meaning ?? {};
    const told = Object.values(renames).some((state) => state && subject.states.includes(state));
    if (otherwise && !told && !subject.states.includes(otherwise)) subject.states.unshift(otherwise);
    if (subject.position && Number.isNaN(subject.position.index + subject.position.size)) delete subject.position;
    if (subject.role === "password field") delete subject.value;
  }
  return pieces.filter(({ isUsed }) => !isUsed).map(({ subject }) => subject);
}
