// Reads the message streams that runs have saved.
import { createReadStream, existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { CouldNotTest } from "../errors";
import { FILES } from "./files";
import type { Run } from "./run";
import { RunReader } from "./run-reader";
import { mergeShards } from "./shards";

/** Each path is a message stream or a reports folder. Shards come back merged. */
export async function loadRuns(paths: string[]): Promise<Run[]> {
  if (!paths.length) throw new CouldNotTest(`No run was given. Name a reports folder, or the ${FILES.run} in one.`);
  const runs: Run[] = [];
  for (const file of new Set(paths.map((path) => resolve(streamAt(path))))) {
    const label = basename(file) === FILES.run ? basename(dirname(file)) : basename(file, ".ndjson");
    const found = await readRuns(file, label).catch((cause) => {
      throw new CouldNotTest(`${file} cannot be read as a saved run.`, { cause });
    });
    runs.push(...found);
  }
  return mergeShards(runs);
}

function streamAt(path: string): string {
  const file = existsSync(path) && statSync(path).isDirectory() ? join(path, FILES.run) : path;
  if (existsSync(file)) return file;
  throw new CouldNotTest(`There is no ${file}. Name a reports folder, or the ${FILES.run} in one.`);
}

/** A file holds several runs when streams were joined end to end. */
async function readRuns(file: string, label: string): Promise<Run[]> {
  const readers: RunReader[] = [];
  let [number, broken] = [0, 0];
  for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Number.POSITIVE_INFINITY })) {
    number++;
    // Trimming drops a byte order mark too.
    const text = line.trim();
    if (!text) continue;
    // A run that was killed may leave half of its last line.
    if (broken) throw notMessages(broken);
    const envelope = parse(text);
    if (envelope?.meta) readers.push(new RunReader());
    if (!readers.length) throw notMessages(number);
    if (envelope) readers.at(-1)?.take(envelope);
    else broken = number;
  }
  if (!readers.length) throw new CouldNotTest("It is empty. The run may still be going, or was killed.");
  return readers.map((reader) => reader.run(label));
}

function parse(line: string): Parameters<RunReader["take"]>[0] | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function notMessages(line: number): Error {
  return new CouldNotTest(
    `Line ${line} is not a Cucumber message in UTF-8. Give ${FILES.run}, or the output of --format message.`,
  );
}
