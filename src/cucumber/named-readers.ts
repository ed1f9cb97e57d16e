// Readers that a feature names, in a step or a tag, which need not be the one that is configured.
import { READERS } from "../readers/catalogue";
import { READER_NAMES, type ReaderName } from "../settings/settings";

const REAL_READERS = READER_NAMES.filter((name) => !READERS[name].simulated);

/** The reader in a step such as "NVDA is running". */
export function namedReader(stepText: string): ReaderName | undefined {
  return REAL_READERS.find((name) => stepText === `${READERS[name].title} is running`);
}

export function describeStandIn(named: ReaderName | undefined, configured: ReaderName): string | undefined {
  if (!named || named === configured) return undefined;
  const [absent, present] = [READERS[named].title, READERS[configured].title];
  return `${present} stood in for ${absent}, which did not run. To run ${absent}, set EARSHOT_READER=${named}.`;
}

/** Why a scenario with these tags is skipped, if it is. */
export function reasonToSkip(tags: string[], configured: ReaderName): string | undefined {
  const wanted = REAL_READERS.filter((name) => tags.some((tag) => tag.toLowerCase() === `@${name}`));
  if (!wanted.length || wanted.includes(configured)) return undefined;
  const titles = wanted.map((name) => READERS[name].title).join(" or ");
  return `Skipped: this scenario is tagged for ${titles}, and EARSHOT_READER is ${configured}.`;
}
