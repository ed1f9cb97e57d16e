// Watches a run from Cucumber's main process, so that it is never green by accident and always leaves reports.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { IFilterablePickle, Plugin } from "@cucumber/cucumber/api";
import type { GherkinDocument } from "@cucumber/messages";
import { openClaims } from "../audit/claims";
import { explainError } from "../errors";
import { FILES } from "../reporting/files";
import { secretsIn } from "../settings/access";
import type { Settings } from "../settings/settings";
import { findFaults, remedyForParseError } from "./feature-faults";
import { describeMisnamed, findPathFaults, isFeatureFile } from "./feature-paths";
import { describeInterruption, handleInterruptions, interruption } from "./interruption";
import { Masking } from "./masking";
import { describeStandIn, namedReader } from "./named-readers";
import { prepareReports, writeReports } from "./reports-folder";
import { openRelay } from "./secret-relay";
import { Spool } from "./spool";
import { Vocabulary } from "./vocabulary";

const plugin: Plugin<Settings> = {
  type: "plugin",
  optionsKey: "earshot",
  coordinator({ operation, on, transform, options: settings, logger, environment }) {
    if (operation !== "runCucumber") return undefined;
    const folder = resolve(environment.cwd, settings.reports);
    try {
      prepareReports(folder);
    } catch (error) {
      // Cucumber would bury the message under a stack trace.
      logger.error(`Earshot cannot start. ${explainError(error)}`);
      process.exit(1);
    }
    const masking = new Masking(environment.env);
    masking.secrets.addCredentialsOf(settings.baseUrl ?? "");
    for (const secret of secretsIn(settings)) masking.secrets.add(secret);
    openRelay();
    if (settings.update) openClaims();
    handleInterruptions();
    const spool = new Spool();
    const vocabulary = new Vocabulary();
    const documents: GherkinDocument[] = [];
    const sources = new Map<string, string>();
    const faults: string[] = [];
    let selected: IFilterablePickle[] = [];
    let paths: readonly string[] = [];

    on("paths:resolve", ({ unexpandedSourcePaths, sourcePaths }) => {
      paths = unexpandedSourcePaths;
      const misnamed = sourcePaths.find((path) => !isFeatureFile(path));
      if (!misnamed) return;
      logger.error(describeMisnamed(misnamed, environment.cwd));
      process.exit(1);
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
      const fault = envelope.testRunFinished && describeFault();
      if (fault) Object.assign(envelope.testRunFinished ?? {}, { success: false, message: fault });
      masking.take(envelope);
      if (envelope.attachment) spool.take(envelope.attachment);
    });

    function describeFault(): string | undefined {
      if (faults.length) return `${faults.join("\n")}\nNo scenario was run.`;
      return interruption.aborted ? `${describeInterruption()} The remaining scenarios did not run.` : undefined;
    }

    function checkBeforeRunning(): void {
      for (const document of documents) {
        faults.push(...findFaults(document, sources.get(document.uri ?? "") ?? "", vocabulary));
      }
      faults.push(...findPathFaults(paths, environment.cwd));
      if (!faults.length && !selected.length && !(documents.length && isLaterShard())) {
        faults.push(
          `No scenario matched, so nothing was tested. Looked in ${paths.join(", ")}. Check the paths, line numbers, --tags and --name.`,
        );
      }
      // A scenario that lost a step would stand in the reports as passed.
      if (faults.length) selected.length = 0;
      for (const { pickle } of selected) {
        for (const step of pickle.steps) step.text = vocabulary.mend(step.text);
        masking.restate(pickle);
      }
    }

    let isSaved = false;
    function save(): void {
      if (isSaved) return;
      isSaved = true;
      masking.catchUp();
      writeReports(folder, masking.envelopes, environment.env.GITHUB_STEP_SUMMARY);
    }

    // Cucumber prints its summary after plugins are cleaned up, and skips the clean-up when a BeforeAll hook fails.
    process.once("exit", () => {
      if (!masking.envelopes.length) return;
      save();
      if (faults.length) process.exitCode = 1;
      const texts = new Set(selected.flatMap(({ pickle }) => pickle.steps.map((step) => step.text)));
      const standIns = new Set([...texts].map((text) => describeStandIn(namedReader(text), settings.reader)));
      const notes = [...vocabulary.suggest(texts), ...standIns, `Report: ${join(settings.reports, FILES.transcript)}`];
      const fault = describeFault();
      const lines = [fault && `\n${fault}`, ...(faults.length ? [] : notes)];
      environment.stderr.write(masking.secrets.mask(`${lines.filter(Boolean).join("\n")}\n`));
    });
    return save;
  },
};

/** The first shard is empty only when the whole run is. */
function isLaterShard(): boolean {
  const { shard } = parseArgs({ strict: false, options: { shard: { type: "string" } } }).values;
  return Number.parseInt(String(shard), 10) > 1;
}

export default plugin;
