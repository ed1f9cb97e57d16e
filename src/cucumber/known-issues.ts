// The tags that mark a scenario as expected to fail on wrong speech.
import type { KnownIssue } from "../reporting/record";
import { READER_NAMES, type ReaderName } from "../settings/settings";

const TAG = /^@known-issue(?<isForReader>-on)?(?::(?<value>.*))?$/i;

/** A scenario that is tagged as a known issue has passed. Reports know it by the name of this class. */
export class KnownIssueGone extends Error {
  override readonly name = "KnownIssueGone";

  constructor({ tags }: KnownIssue) {
    super(`This scenario is tagged as a known issue, but it passed. Take the tag off: ${tags.join(" ")}`);
    this.stack = "";
  }
}

export function isKnownIssueTag(tag: string): boolean {
  return TAG.test(tag);
}

/** Beside `@known-issue-on`, the other forms only give the ticket: they excuse nothing on another reader. */
export function knownIssueIn(tags: readonly { name: string }[], reader: ReaderName): KnownIssue | undefined {
  const found = [...new Set(tags.map(({ name }) => name))].filter(isKnownIssueTag).map(parse);
  const general = found.filter(({ isForReader }) => !isForReader);
  const forReader = found.filter(({ isForReader, value }) => isForReader && value.toLowerCase() === reader);
  if (!forReader.length && (!general.length || general.length < found.length)) return undefined;
  const isLastReader = general.length + forReader.length === found.length;
  return {
    tags: [...forReader, ...(isLastReader ? general : [])].map(({ tag }) => tag),
    tickets: general.flatMap(({ value }) => value || []),
  };
}

/** What is wrong with a tag, and the remedy. */
export function describeBadTag(tag: string): string | undefined {
  const { isForReader, value } = parse(tag);
  if (!isForReader || READER_NAMES.includes(value.toLowerCase() as ReaderName)) return undefined;
  return `${tag} names no reader. Write @known-issue-on:<reader>, once for each, with one of ${READER_NAMES.join(", ")}.`;
}

function parse(tag: string): { tag: string; isForReader: boolean; value: string } {
  const { isForReader, value = "" } = TAG.exec(tag)?.groups ?? {};
  return { tag, isForReader: !!isForReader, value };
}
