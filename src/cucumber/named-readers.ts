// Readers that a feature names, in a step or a tag, which need not be the one that is configured.
import { describeStandIn } from "../actions/setting-up";
import { READERS } from "../readers/catalogue";
import { READER_NAMES, type ReaderName } from "../settings/settings";
import { readStep } from "./declared-steps";

/** For a step such as "NVDA is running", when another reader ran. */
export function standInFor(stepText: string, configured: ReaderName): string | undefined {
  const call = stepText.endsWith("running") ? readStep(stepText) : undefined;
  return describeStandIn(call?.given.reader as ReaderName | undefined, configured);
}

/** Why a scenario with these tags is skipped, if it is. */
export function reasonToSkip(tags: string[], configured: ReaderName): string | undefined {
  const wanted = READER_NAMES.filter((name) => tags.some((tag) => tag.toLowerCase() === `@${name}`));
  if (!wanted.length || wanted.includes(configured)) return undefined;
  const titles = wanted.map((name) => READERS[name].title.replace(/^The/, "the")).join(" or ");
  return `Skipped: this scenario is tagged for ${titles}, and EARSHOT_READER is ${configured}.`;
}
