import { type DataTable, Then } from "@cucumber/cucumber";
import type { RoleQuery } from "../src/speech/roles";
import { expectErrorSummaryToList } from "../src/visit/error-summary";
import { expectFocusNotLost, expectFocusOn } from "../src/visit/focus";
import { expectFirstHeading, expectNoSkippedLevel } from "../src/visit/headings";
import {
  expectAnnouncementToBe,
  expectAnnouncementWithout,
  expectHeard,
  expectHeardExactly,
  expectHeardIn,
  expectHeardInOrder,
  expectHeardOnce,
  expectHeardWith,
  expectNotHeard,
  expectSilence,
} from "../src/visit/hearing";
import { UNTIMED, withVisit } from "../support/step";

/** A row with several cells is one announcement in parts. */
function rowsOf(table: DataTable): string[] {
  return table.raw().map((cells) => cells.join(", "));
}

Then(
  "the announcement should include {quoted}",
  UNTIMED,
  withVisit((visit, text: string) => expectHeard(visit, text)),
);

Then(
  "the announcement should not include {quoted}",
  UNTIMED,
  withVisit((visit, text: string) => expectAnnouncementWithout(visit, text)),
);

Then(
  "the announcement should be {quoted}",
  UNTIMED,
  withVisit((visit, text: string) => expectAnnouncementToBe(visit, text)),
);

Then(
  "{quoted} should be announced",
  UNTIMED,
  withVisit((visit, text: string) => expectHeard(visit, text)),
);

Then(
  "{quoted} should be announced politely",
  UNTIMED,
  withVisit((visit, text: string) => expectHeardWith(visit, text, "polite")),
);

Then(
  "{quoted} should be announced assertively",
  UNTIMED,
  withVisit((visit, text: string) => expectHeardWith(visit, text, "assertive")),
);

Then(
  "{quoted} should be announced once",
  UNTIMED,
  withVisit((visit, text: string) => expectHeardOnce(visit, text)),
);

Then(
  "{quoted} should be announced in {spokenLanguage}",
  UNTIMED,
  withVisit((visit, text: string, language: string) => expectHeardIn(visit, text, language)),
);

Then(
  "{quoted} should not be announced",
  UNTIMED,
  withVisit((visit, text: string) => expectNotHeard(visit, text)),
);

Then(
  "nothing should be announced",
  UNTIMED,
  withVisit((visit) => expectSilence(visit)),
);

Then(
  "I should hear, in order:",
  UNTIMED,
  withVisit((visit, table: DataTable) => expectHeardInOrder(visit, rowsOf(table))),
);

Then(
  "I should hear exactly:",
  UNTIMED,
  withVisit((visit, table: DataTable) => expectHeardExactly(visit, rowsOf(table))),
);

Then(
  "the first heading announced should include {quoted}",
  UNTIMED,
  withVisit((visit, text: string) => expectFirstHeading(visit, text)),
);

Then(
  "no heading level should be skipped",
  UNTIMED,
  withVisit((visit) => expectNoSkippedLevel(visit)),
);

Then(
  "heading levels should never skip",
  UNTIMED,
  withVisit((visit) => expectNoSkippedLevel(visit)),
);

Then(
  "the error summary should list {quoted}",
  UNTIMED,
  withVisit((visit, text: string) => expectErrorSummaryToList(visit, text)),
);

Then(
  "focus should be on the {quoted} {spokenRole}",
  UNTIMED,
  withVisit((visit, name: string, role: RoleQuery) => expectFocusOn(visit, { name, role })),
);

Then(
  "focus should not be lost",
  UNTIMED,
  withVisit((visit) => expectFocusNotLost(visit)),
);
