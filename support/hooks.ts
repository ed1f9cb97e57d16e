import { After, AfterAll, AfterStep, Before } from "@cucumber/cucumber";
import {
  beforeForcedEnd,
  describeInterruption,
  handleInterruptions,
  interruption,
  unlessInterrupted,
} from "../src/cucumber/interruption";
import { reasonToSkip } from "../src/cucumber/named-readers";
import { READERS } from "../src/readers/catalogue";
import { stopHosts } from "../src/readers/hosts";
import type { Settings } from "../src/settings/settings";
import { protectFilledPasswords } from "../src/visit/secret-fields";
import { attachStep, saveTrace } from "./attachments";
import { sessionOf } from "./session";
import { asFailure, UNTIMED } from "./step";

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

AfterStep(UNTIMED, async function ({ pickleStep, result, error }) {
  const { visit } = sessionOf(this);
  let fault: Error | undefined;
  // A team's own Playwright calls may have made the page speak, or filled in a password.
  if (visit?.reader.tabs.wasLent && result?.status === "PASSED") {
    await unlessInterrupted(visit.rest("after action").then(() => protectFilledPasswords(visit))).catch((cause) => {
      fault = asFailure(cause, visit.secrets);
    });
  }
  await attachStep(this, pickleStep.text, result, fault ?? error);
  if (fault) throw fault;
});

After({ ...UNTIMED, name: "Earshot: end the visit" }, async function (scenario) {
  const { visit, settings } = sessionOf(this);
  if (!visit) return;
  // A step that gave way to the interruption is still at work.
  if (interruption.aborted) visit.reader.tabs.fail(describeInterruption());
  else if (settings.trace) await saveTrace(this, visit, scenario);
  await visit.close();
});

AfterAll(UNTIMED, async function () {
  const settings = this.parameters.earshot as Settings | undefined;
  const stopping = stopHosts();
  // A browser alone can close while the reports are written. Playwright ends it if the process exits first.
  if (settings && READERS[settings.reader].simulated) stopping.catch(() => {});
  else await stopping;
});
