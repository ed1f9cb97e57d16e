import { dirname, resolve } from "node:path";
import { Then, When } from "@cucumber/cucumber";
import { expectBaseline } from "../src/audit/baselines";
import { capture, expectCaptures } from "../src/audit/captures";
import { sessionOf } from "../support/session";
import { UNTIMED, withVisit } from "../support/step";

Then(
  "the transcript should match the {quoted} baseline",
  UNTIMED,
  withVisit(async function (visit, name: string) {
    const note = await expectBaseline(visit, dirname(resolve(sessionOf(this).featurePath)), name);
    if (note) this.log(note);
  }),
);

When(
  "I capture the screen as {quoted}",
  UNTIMED,
  withVisit((visit, name: string) => capture(visit, name)),
);

Then(
  "the {quoted} and {quoted} captures should look the same",
  UNTIMED,
  withVisit((visit, first: string, second: string) => expectCaptures(visit, first, second, "look the same")),
);

Then(
  "the {quoted} and {quoted} captures should differ",
  UNTIMED,
  withVisit((visit, first: string, second: string) => expectCaptures(visit, first, second, "differ")),
);
