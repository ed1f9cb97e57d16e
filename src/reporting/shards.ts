// Puts the shards of a run together again.
import { countOf, type Run, type Scenario } from "./run";

/** Runs on one reader and browser are shards if they say so, or else if they have no scenario in common. */
export function mergeShards(runs: Run[]): Run[] {
  const setUpOf = ({ matrices: [matrix] }: Run): string | undefined => matrix && `${matrix.reader} ${matrix.browser}`;
  const groups: Run[][] = [];
  for (const run of runs) {
    const keys = new Set(run.scenarios.map(({ key }) => key));
    const files = new Map(run.scenarios.map(({ feature, name, uri }) => [`${feature}\n${name}`, uri]));
    // A feature may have been moved, or run from another folder.
    const isShared = ({ key, feature, name, uri }: Scenario): boolean =>
      keys.has(key) || (files.get(`${feature}\n${name}`) ?? uri) !== uri;
    const isSibling = (other: Run): boolean =>
      (!setUpOf(run) || !setUpOf(other) || setUpOf(run) === setUpOf(other)) &&
      run.shard?.total === other.shard?.total &&
      (run.shard ? run.shard.index !== other.shard?.index : !other.scenarios.some(isShared));
    // A whole run that was refused has no scenario, and is no shard of another.
    const mayMerge = (each: Run): boolean => !!each.shard || each.scenarios.length > 0 || !each.problems.length;
    const group = groups.find((shards) => mayMerge(run) && shards.every((each) => mayMerge(each) && isSibling(each)));
    if (group) group.push(run);
    else groups.push([run]);
  }
  const merged = groups.map(merge);
  const isRepeated = (label: string): boolean => merged.filter((run) => run.label === label).length > 1;
  return merged.map((run, index) => ({
    ...run,
    label: isRepeated(run.label) ? `${run.label} ${index + 1}` : run.label,
  }));
}

function merge(shards: Run[]): Run {
  const distinct = <Item>(pick: (shard: Run) => Item[]): Item[] => [
    ...new Map(shards.flatMap(pick).map((item) => [JSON.stringify(item), item])).values(),
  ];
  const times = shards.flatMap(({ started, finished }) => [started ?? [], finished ?? []].flat());
  const total = shards[0]?.shard?.total ?? 0;
  const given = new Set(shards.map(({ shard }) => shard?.index));
  const missing = Array.from({ length: total }, (_, index) => index + 1).filter((index) => !given.has(index));
  return {
    label: distinct(({ label }) => [label]).join(" + "),
    scenarios: shards
      .flatMap(({ scenarios }) => scenarios)
      .sort((a, b) => a.uri.localeCompare(b.uri, "en") || a.line - b.line),
    matrices: distinct(({ matrices }) => matrices),
    standIns: distinct(({ standIns }) => standIns),
    problems: [...(missing.length ? [describeMissing(missing, total)] : []), ...distinct(({ problems }) => problems)],
    lacksShards: missing.length > 0,
    started: times.length ? Math.min(...times) : undefined,
    finished: times.length ? Math.max(...times) : undefined,
  };
}

function describeMissing(missing: number[], total: number): string {
  const list = new Intl.ListFormat("en-GB").format(missing.map(String));
  const subject = missing.length > 1 ? `Shards ${list} of ${total} are` : `Shard ${list} of ${total} is`;
  return `${subject} missing, so this is only part of the run. Give the reports of all ${countOf(total, "shard")}.`;
}
