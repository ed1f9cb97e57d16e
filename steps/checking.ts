import { type IWorld, Then } from "@cucumber/cucumber";
import { wholeAudit } from "../src/audit/audit";
import { type Check, expectToPass } from "../src/audit/check";
import { focusStaysIn } from "../src/audit/dialog-focus";
import { focusIndicator } from "../src/audit/focus-indicator";
import { language } from "../src/audit/language";
import { links } from "../src/audit/links";
import { names } from "../src/audit/names";
import { reach } from "../src/audit/reach";
import { count, landmarks } from "../src/audit/structure";
import { tabStopSpeech } from "../src/audit/tab-speech";
import { traps } from "../src/audit/traps";
import type { RoleQuery } from "../src/speech/roles";
import type { Visit } from "../src/visit/visit";
import { UNTIMED, withVisit } from "../support/step";

/** A step that runs a check, and logs what the check could not judge. */
function checking<Args extends unknown[]>(checkFor: (...args: Args) => Check): ReturnType<typeof withVisit<Args>> {
  async function run(this: IWorld, visit: Visit, ...args: Args): Promise<void> {
    for (const note of await expectToPass(visit, checkFor(...args))) this.log(note);
  }
  return withVisit<Args>(Object.defineProperty(run, "length", { value: checkFor.length + 1 }));
}

Then("every {spokenRole} should have a name", UNTIMED, checking(names));
Then(
  "every link should make sense out of context",
  UNTIMED,
  checking(() => links()),
);
Then(
  "every landmark should be distinguishable",
  UNTIMED,
  checking(() => landmarks),
);
Then(
  "there should be {int} {spokenRole}",
  UNTIMED,
  checking((number: number, role: RoleQuery) => count(number, role)),
);
Then(
  "the page should be announced in {spokenLanguage}",
  UNTIMED,
  checking((name: string) => language(name)),
);
Then(
  "every control should be reachable by keyboard",
  UNTIMED,
  checking(() => reach),
);
Then(
  "there should be no keyboard trap",
  UNTIMED,
  checking(() => traps),
);
Then(
  "every tab stop should be announced",
  UNTIMED,
  checking(() => tabStopSpeech()),
);
Then(
  "every tab stop should show its focus",
  UNTIMED,
  checking(() => focusIndicator),
);
Then("focus should stay inside the {quoted} dialog", UNTIMED, checking(focusStaysIn));
Then(
  "the page should pass the screen reader audit",
  UNTIMED,
  checking(() => wholeAudit),
);
