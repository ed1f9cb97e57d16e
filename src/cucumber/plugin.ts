// Watches a run from Cucumber's main process, so that it is never green by accident.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { IFilterablePickle, Plugin } from "@cucumber/cucumber/api";
import type { GherkinDocument } from "@cucumber/messages";
import type { Settings } from "../settings/settings";
import { findFaults, remedyForParseError } from "./feature-faults";
import { describeStandIn, namedReader } from "./named-readers";
import { Vocabulary } from "./vocabulary";

const plugin: Plugin<Settings> = {
  type: "plugin",
  optionsKey: "earshot",
  coordinator({ operation, on, transform, options: settings, logger, environment }) {
    if (operation !== "runCucumber") return undefined;
    const vocabulary = new Vocabulary();
    const documents: GherkinDocument[] = [];
    const sources = new Map<string, string>();
    const faults: string[] = [];
    let selected: IFilterablePickle[] = [];
    let paths: readonly string[] = [];

    on("paths:resolve", ({ unexpandedSourcePaths }) => {
      paths = unexpandedSourcePaths;
    });
    transform("pickles:order", (pickles) => {
      selected = [...pickles];
      return selected;
    });
    on("message", (envelope) => {
      vocabulary.learn(envelope);
      if (envelope.source) sources.set(envelope.source.uri, envelope.source.data);
      if (envelope.gherkinDocument) documents.push(envelope.gherkinDocument);
      if (envelope.parseError) faults.push(...remedyForParseError(envelope.parseError));
      // Only now are the step definitions known, and Cucumber has not yet matched steps to them.
      if (envelope.testRunStarted) checkBeforeRunning();
    });

    function checkBeforeRunning(): void {
      for (const document of documents) {
        faults.push(...findFaults(document, sources.get(document.uri ?? "") ?? "", vocabulary));
      }
      faults.push(...missingPaths(paths, environment.cwd));
      if (!faults.length && !selected.length && !(documents.length && isLaterShard())) {
        faults.push(
          `No scenario matched, so nothing was tested. Looked in ${paths.join(", ")}. Check the paths, line numbers, --tags and --name.`,
        );
      }
      // A scenario that lost a step would stand in the reports as passed.
      if (faults.length) selected.length = 0;
      for (const { pickle } of selected) for (const step of pickle.steps) step.text = vocabulary.mend(step.text);
    }

    // Cucumber's own summary is printed after plugins are cleaned up.
    return () => {
      const texts = new Set(selected.flatMap(({ pickle }) => pickle.steps.map((step) => step.text)));
      const standIns = new Set([...texts].map((text) => describeStandIn(namedReader(text), settings.reader)));
      process.once("exit", () => {
        if (faults.length) {
          logger.error(`\n${faults.join("\n")}\nNo scenario was run.`);
          process.exitCode = 1;
          return;
        }
        const lines = [...vocabulary.suggest(texts), ...standIns, `Report: ${join(settings.reports, "cucumber.html")}`];
        environment.stderr.write(`${lines.filter(Boolean).join("\n")}\n`);
      });
    };
  },
};

/** Cucumber passes over a path that does not exist. */
function missingPaths(paths: readonly string[], cwd: string): string[] {
  return paths
    .map((path) => path.replace(/(:\d+)+$/, ""))
    .filter((path) => !/[*?{[(]/.test(path) && !existsSync(resolve(cwd, path)))
    .map((path) => `${path}: There is no such file or folder. Correct the path.`);
}

/** The first shard is empty only when the whole run is. */
function isLaterShard(): boolean {
  const { shard } = parseArgs({ strict: false, options: { shard: { type: "string" } } }).values;
  return Number.parseInt(String(shard), 10) > 1;
}

export default plugin;
