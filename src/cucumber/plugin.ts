// Watches a run from Cucumber's main process, so that it is never green by accident and always leaves reports.
import { join, resolve } from "node:path";
import type { IFilterablePickle, Plugin } from "@cucumber/cucumber/api";
import type { GherkinDocument } from "@cucumber/messages";
import { openClaims } from "../comparing/claims";
import { explainError } from "../errors";
import { FILES } from "../reporting/files";
import { secretsIn } from "../settings/access";
import type { Settings } from "../settings/settings";
import { findFaults, remedyForParseError } from "./feature-faults";
import { describeMisnamed, findPathFaults, isFeatureFile } from "./feature-paths";
import { describeInterruption, handleInterruptions, interruption } from "./interruption";
import { isKnownIssueTag } from "./known-issues";
import { Masking } from "./masking";
import { standInFor } from "./named-readers";
import { describeRefusal, refuse } from "./refusal";
import { prepareReports, writeRefusal, writeReports } from "./reports-folder";
import { openRelay } from "./secret-relay";
import { shardMessage, shardOf } from "./shard";
import { Spool } from "./spool";
import { explainUndefinedSteps } from "./undefined-steps";
import { Vocabulary } from "./vocabulary";

const plugin: Plugin<Settings & { shard?: string }> = {
  type: "plugin",
  optionsKey: "earshot",
  coordinator({ operation, on, transform, options: settings, environment }) {
    if (operation !== "runCucumber") return undefined;
    const folder = resolve(environment.cwd, settings.reports);
    try {
      prepareReports(folder);
    } catch (error) {
      refuse(`Earshot cannot start. ${explainError(error)}`);
    }
    const masking = new Masking(environment.env);
    masking.secrets.addCredentialsOf(settings.baseUrl ?? "");
    for (const secret of secretsIn(settings)) masking.secrets.add(secret);
    openRelay();
    if (settings.update) openClaims();
    handleInterruptions();
    const shard = shardOf(settings.shard);
    const spool = new Spool();
    const vocabulary = new Vocabulary();
    const explainUndefined = explainUndefinedSteps(vocabulary);
    const documents: GherkinDocument[] = [];
    const sources = new Map<string, string>();
    const faults: string[] = [];
    let selected: IFilterablePickle[] = [];
    let paths: readonly string[] = [];

    on("paths:resolve", ({ unexpandedSourcePaths, sourcePaths }) => {
      paths = unexpandedSourcePaths;
      const misnamed = sourcePaths.find((path) => !isFeatureFile(path));
      if (misnamed) refuse(describeMisnamed(misnamed, environment.cwd));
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
      explainUndefined(envelope);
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
      // The first shard is empty only when the whole run is.
      if (!faults.length && !selected.length && !(documents.length && shard && shard.index > 1)) {
        faults.push(
          `No scenario matched, so nothing was tested. Looked in ${paths.join(", ")}. Check the paths, line numbers, --tags and --name.`,
        );
      }
      // A scenario that lost a step would stand in the reports as passed.
      if (faults.length) selected.length = 0;
      for (const { pickle } of selected) {
        for (const step of pickle.steps) step.text = vocabulary.mend(step.text);
        masking.restate(pickle);
        // Cucumber 13 would skip the undefined step in silence, if it came after an excused failure.
        if (pickle.steps.every(({ text }) => vocabulary.defines(text))) continue;
        pickle.tags = pickle.tags.filter(({ name }) => !isKnownIssueTag(name));
      }
    }

    let isSaved = false;
    function save(): void {
      if (isSaved) return;
      isSaved = true;
      masking.finish();
      const envelopes = shard ? masking.envelopes.toSpliced(1, 0, shardMessage(shard)) : masking.envelopes;
      writeReports(folder, envelopes, environment.env.GITHUB_STEP_SUMMARY);
    }

    // Cucumber prints its summary after plugins are cleaned up, and skips the clean-up when a BeforeAll hook fails.
    process.once("exit", () => {
      if (!masking.envelopes.length) return writeRefusal(folder, describeRefusal());
      save();
      if (faults.length) process.exitCode = 1;
      const texts = new Set(selected.flatMap(({ pickle }) => pickle.steps.map((step) => step.text)));
      const standIns = new Set([...texts].map((text) => standInFor(text, settings.reader)));
      const notes = [...standIns, `Report: ${join(settings.reports, FILES.transcript)}`];
      const fault = describeFault();
      const lines = [fault && `\n${fault}`, ...(faults.length ? [] : notes)];
      environment.stderr.write(masking.maskQuoted(`${lines.filter(Boolean).join("\n")}\n`));
    });
    return save;
  },
};

export default plugin;
