import { After, AfterAll, AfterStep, Before } from "@cucumber/cucumber";
import { reasonToSkip } from "../src/cucumber/named-readers";
import { stopHosts } from "../src/readers/hosts";
import { sessionOf } from "./session";
import { UNTIMED } from "./step";

Before({ name: "Earshot: check the scenario's reader" }, function ({ pickle }) {
  const session = sessionOf(this);
  session.scenarioId = pickle.id;
  const tags = pickle.tags.map((tag) => tag.name);
  const reason = reasonToSkip(tags, session.settings.reader);
  if (!reason) return undefined;
  this.log(reason);
  return "skipped";
});

AfterStep(UNTIMED, async function ({ result }) {
  const session = sessionOf(this);
  const { visit } = session;
  if (!visit) return;
  // A team's own Playwright calls may have made the page speak.
  if (visit.reader.tabs.wasLent && result.status === "PASSED") await visit.rest("after action");
  const speech = visit.log.all.slice(session.reported);
  session.reported += speech.length;
  if (speech.length) this.log(speech.map(({ text }) => text).join("\n"));
});

After({ ...UNTIMED, name: "Earshot: end the visit" }, async function () {
  await sessionOf(this).visit?.close();
});

AfterAll(UNTIMED, stopHosts);
