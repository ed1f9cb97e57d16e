import { perform } from "../../src/actions/perform";
import { requireStep } from "../../src/cucumber/declared-steps";
import { Phrase } from "../../src/speech/phrase";
import { open } from "../../src/visit/opening";

/** Gives a line for each step that did not convey its words, or that should have been silent and was not. */
export async function missesOn(visit, [path, ...steps]) {
  const misses = [];
  await open(visit, path);
  for (const [step, ...texts] of steps) {
    await perform(visit, requireStep(step), { folder: ".", note: () => {} });
    await visit.rest("before focus verdict");
    const speech = visit.announcement;
    const isHeard = (text) => (text ? speech.some((each) => new Phrase(text).isHeardIn(each)) : !speech.length);
    if (!texts.every(isHeard)) misses.push(`${step}: ${speech.map(({ text }) => text).join(" | ")}`);
  }
  return misses;
}
