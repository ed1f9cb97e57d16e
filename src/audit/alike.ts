import { toWords } from "../speech/words";

/** The same for names that sound the same. */
export function soundOf(name: string): string {
  return toWords(name)
    .map(({ text }) => text)
    .join(" ");
}

export function groupBy<Member>(members: Member[], keyOf: (member: Member) => string): Map<string, Member[]> {
  const groups = new Map<string, Member[]>();
  for (const member of members) {
    const key = keyOf(member);
    if (!groups.get(key)?.push(member)) groups.set(key, [member]);
  }
  return groups;
}
