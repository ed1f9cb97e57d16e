import { isMainThread } from "node:worker_threads";
import { After, AfterAll, AfterStep, Before, Status } from "@cucumber/cucumber";
import {
  beforeForcedEnd,
  describeInterruption,
  handleInterruptions,
  interruption,
  unlessInterrupted,
} from "../src/cucumber/interruption";
import { KnownIssueGone, knownIssueIn } from "../src/cucumber/known-issues";
import { maskTexts } from "../src/cucumber/masking";
import { reasonToSkip } from "../src/cucumber/named-readers";
import { WrongSpeech } from "../src/errors";
import { READERS } from "../src/readers/catalogue";
import { stopHosts } from "../src/readers/hosts";
import type { Settings } from "../src/settings/settings";
import { hasTypedSecret, protectFilledPasswords } from "../src/visit/secret-fields";
import { attachStep, saveTrace } from "./attachments";
import { sessionOf } from "./session";
import { asFailure, originOf, UNTIMED } from "./step";

handleInterruptions();
beforeForcedEnd(stopHosts);

Before({ name: "Earshot: check the scenario's reader" }, function ({ pickle }) {
  const session = sessionOf(this);
  session.scenarioId = pickle.id;
  session.featurePath = pickle.uri;
  const tags = pickle.tags.map((tag) => tag.name);
  const reason = interruption.aborted
    ? `Skipped: ${describeInterruption()}`
    : reasonToSkip(tags, session.settings.reader);
  if (!reason) return undefined;
  this.log(reason);
  return "skipped";
});

AfterStep(UNTIMED, async function ({ pickle, pickleStep, result, error }) {
  const { visit, settings } = sessionOf(this);
  let fault: Error | undefined;
  // A team's own Playwright calls may have made the page speak, or filled in a password.
  if (visit?.reader.tabs.wasLent && result?.status === "PASSED") {
    await unlessInterrupted(visit.rest("after action").then(() => protectFilledPasswords(visit))).catch((cause) => {
      fault = asFailure(cause, visit.secrets);
    });
  } else if (visit && hasTypedSecret(visit) && !error) {
    // Any step may have made the page show the secret in pieces. A page that is stuck fails the next step.
    await unlessInterrupted(protectFilledPasswords(visit)).catch(() => {});
  }
  const knownIssue = originOf(error) instanceof WrongSpeech ? knownIssueIn(pickle.tags, settings.reader) : undefined;
  // Cucumber has no status for an expected failure. This one ends the scenario, is not retried and fails no run.
  if (knownIssue) result.status = Status.SKIPPED;
  await attachStep(this, pickleStep.text, fault ?? error, knownIssue);
  // The evidence may have shown the secret in pieces that the message quotes.
  if (visit && error) maskTexts(result, visit.secrets);
  if (fault) throw fault;
});

After({ ...UNTIMED, name: "Earshot: end the visit" }, async function (scenario) {
  const { visit, settings } = sessionOf(this);
  // A step that gave way to the interruption is still at work.
  if (interruption.aborted) visit?.reader.tabs.fail(describeInterruption());
  else if (visit && settings.trace) await saveTrace(this, visit, scenario);
  await visit?.close();
  const knownIssue = knownIssueIn(scenario.pickle.tags, settings.reader);
  if (knownIssue && scenario.result?.status === Status.PASSED) throw new KnownIssueGone(knownIssue);
});

AfterAll(UNTIMED, async function () {
  const settings = this.parameters.earshot as Settings | undefined;
  const stopping = stopHosts();
  // A browser alone can close while the reports are written. Playwright ends it if the process exits first,
  // but not if Cucumber ends a thread.
  if (isMainThread && settings && READERS[settings.reader].simulated) stopping.catch(() => {});
  else await stopping;
});
