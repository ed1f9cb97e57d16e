import { wholeAudit } from "../audit/audit";
import { type Check, expectToPass } from "../audit/check";
import { focusStaysIn } from "../audit/keyboard/dialog-focus";
import { focusIndicator } from "../audit/keyboard/focus-indicator";
import { reach } from "../audit/keyboard/reach";
import { tabStopSpeech } from "../audit/keyboard/tab-speech";
import { traps } from "../audit/keyboard/traps";
import { language } from "../audit/reading/language";
import { links } from "../audit/reading/links";
import { names } from "../audit/reading/names";
import { count, landmarks } from "../audit/reading/structure";
import type { Visit } from "../visit/visit";
import { type Action, action, type Context, THE_PAGE_ONLY } from "./action";
import { CATALOGUE, HOME, LOANS, RETURN, SIGN_IN } from "./examples";
import * as input from "./inputs";

const CHECK = { kind: "check", reaches: THE_PAGE_ONLY } as const;

/** Passes on what the check could not judge. */
async function judge(visit: Visit, check: Check, { note }: Context): Promise<void> {
  for (const each of await expectToPass(visit, check)) note(each);
}

function plain(wording: string, check: Check, page: string, meaning: string): Action {
  return {
    ...CHECK,
    wordings: [wording],
    meaning,
    example: [page, `Then ${wording}`],
    run: (visit, _, context) => judge(visit, check, context),
  };
}

export const CHECKING = {
  names: action({
    ...CHECK,
    inputs: { role: input.role("The role") },
    wordings: ["every {role} should have a name"],
    meaning: "Finds items with no name, or with only symbols or a file name.",
    example: [HOME, "Then every image should have a name"],
    run: (visit, { role }, context) => judge(visit, names(role), context),
  }),
  links: plain(
    "every link should make sense out of context",
    links(),
    HOME,
    "Finds vague names, bare addresses, and one name for two destinations.",
  ),
  landmarks: plain(
    "every landmark should be distinguishable",
    landmarks,
    HOME,
    "Finds landmarks with the same role and the same name.",
  ),
  count: action({
    ...CHECK,
    inputs: { number: input.whole("How many"), role: input.role("The role") },
    wordings: ["there should be {number} {role}"],
    meaning: "Counts the items that are announced with the role.",
    example: [CATALOGUE, "Then there should be 2 radio buttons"],
    run: (visit, { number, role }, context) => judge(visit, count(number, role), context),
  }),
  language: action({
    ...CHECK,
    inputs: { language: input.language("The language") },
    wordings: ["the page should be announced in {language}"],
    meaning: "Finds a missing or different page language, and passages whose lang plainly does not fit their words.",
    example: [HOME, "Then the page should be announced in English"],
    run: (visit, given, context) => judge(visit, language(given.language), context),
  }),
  reach: plain(
    "every control should be reachable by keyboard",
    reach,
    LOANS,
    "Finds enabled controls that neither Tab nor a composite widget's arrow keys reach.",
  ),
  traps: plain(
    "there should be no keyboard trap",
    traps,
    SIGN_IN,
    "Finds places that Tab or Shift+Tab does not leave, even after Escape.",
  ),
  tabStopSpeech: plain(
    "every tab stop should be announced",
    tabStopSpeech(),
    SIGN_IN,
    "Finds stops with no role or no name, or under aria-hidden.",
  ),
  focusIndicator: plain(
    "every tab stop should show its focus",
    focusIndicator,
    SIGN_IN,
    "Finds stops that look the same with focus and without.",
  ),
  dialogFocus: action({
    ...CHECK,
    inputs: { name: input.text("The dialog's name") },
    wordings: ["focus should stay inside the {name} dialog"],
    meaning: "Tabs both ways, and finds where focus comes out into the page.",
    example: [LOANS, RETURN, 'Then focus should stay inside the "Confirm the return" dialog'],
    run: (visit, { name }, context) => judge(visit, focusStaysIn(name), context),
  }),
  audit: {
    ...plain(
      "the page should pass the screen reader audit",
      wholeAudit,
      HOME,
      "Checks the title, language, heading levels, names of controls and images, links, landmarks and keyboard, each where the page has something to check.",
    ),
    mcp: { audit: {} },
  },
};
