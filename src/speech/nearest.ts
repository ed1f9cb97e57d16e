import { distance } from "fastest-levenshtein";

/** The candidates that look most like the wanted text, best first. */
export function nearest(wanted: string, candidates: Iterable<string>, count: number): string[] {
  const target = wanted.toLowerCase();
  const score = (candidate: string): number => {
    const text = candidate.toLowerCase().slice(0, 200);
    // A long candidate that holds the wanted text is nearer than its length suggests.
    return distance(target, text) - 0.9 * Math.max(0, text.length - target.length);
  };
  return [...new Set(candidates)]
    .map((candidate) => ({ candidate, score: score(candidate) }))
    .sort((a, b) => a.score - b.score)
    .slice(0, count)
    .map(({ candidate }) => candidate);
}
