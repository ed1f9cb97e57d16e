import { Phrase } from "../../../src/speech/phrase";
import { fitsRole } from "../../../src/speech/roles";

const WORDS = ["heading", "link", "button", "field", "checkbox", "radio button", "combo box", "slider", "control"];

async function firstExact(reader, role, isIt, sought?) {
  for await (const stop of reader.stops(role, sought)) {
    if (stop.speech.some(({ subjects }) => subjects.some(isIt))) {
      const speech = await stop.land();
      return { key: reader.cursor.node.key, speech: sought?.isHeard === false ? undefined : speech };
    }
  }
  return undefined;
}

/** Searches for every name on the page, by an excerpt and by the whole tree, and gives where the two differ. */
export async function compareSearches(visit, names = []) {
  const { reader } = visit;
  const [differences, searches] = [[], []];
  for (const word of WORDS) {
    const role = { word };
    const found = new Set(names);
    for await (const { speech } of reader.stops(role)) for (const { name } of speech[0].subjects) found.add(name);
    for (const name of [...found].filter((each) => /\p{L}/u.test(each))) {
      const isIt = (subject) => fitsRole(subject, role) && new Phrase(name).equals(subject.name);
      searches.push({ role, name, isIt, whole: await firstExact(reader, role, isIt) });
    }
  }
  let excerpts = 0;
  for (const { role, name, isIt, whole } of searches) {
    for (const isHeard of [true, false]) {
      reader.listening.fetched = undefined;
      const part = await firstExact(reader, role, isIt, { isIt, isHeard });
      if (!reader.listening.freshItems) excerpts++;
      const expected = whole && { key: whole.key, speech: isHeard ? whole.speech : undefined };
      if (JSON.stringify(part) !== JSON.stringify(expected)) differences.push({ role, name, part, expected });
    }
  }
  return { differences, excerpts, searches: 2 * searches.length };
}
