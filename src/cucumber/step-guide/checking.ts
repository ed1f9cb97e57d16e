import { CATALOGUE, entry, HOME, LOANS, RETURN, SIGN_IN, type StepEntry } from "./entry";

const check = (step: string, meaning: string, page = HOME): StepEntry => entry(step, meaning, page, `Then ${step}`);

export const CHECKING = [
  entry(
    "every {spokenRole} should have a name",
    "Finds items with no name, or with only symbols or a file name.",
    HOME,
    "Then every image should have a name",
  ),
  check(
    "every link should make sense out of context",
    "Finds vague names, bare addresses, and one name for two destinations.",
  ),
  check("every landmark should be distinguishable", "Finds landmarks with the same role and the same name."),
  entry(
    "there should be {int} {spokenRole}",
    "Counts the items that are announced with the role.",
    CATALOGUE,
    "Then there should be 2 radio buttons",
  ),
  entry(
    "the page should be announced in {spokenLanguage}",
    "Finds a missing or different page language, and passages whose lang plainly does not fit their words.",
    HOME,
    "Then the page should be announced in English",
  ),
  check(
    "every control should be reachable by keyboard",
    "Finds enabled controls that neither Tab nor a composite widget's arrow keys reach.",
    LOANS,
  ),
  check(
    "there should be no keyboard trap",
    "Finds places that Tab or Shift+Tab does not leave, even after Escape.",
    SIGN_IN,
  ),
  check("every tab stop should be announced", "Finds stops with no role or no name, or under aria-hidden.", SIGN_IN),
  check("every tab stop should show its focus", "Finds stops that look the same with focus and without.", SIGN_IN),
  entry(
    "focus should stay inside the {quoted} dialog",
    "Tabs both ways, and finds where focus comes out into the page.",
    LOANS,
    RETURN,
    'Then focus should stay inside the "Confirm the return" dialog',
  ),
  check(
    "the page should pass the screen reader audit",
    "Checks the title, language, heading levels, names of controls and images, links, landmarks and keyboard, each where the page has something to check.",
  ),
];
