import type { Politeness } from "../speech/announcement";
import { expectAtMost } from "../visit/chatter";
import { expectErrorSummaryToList } from "../visit/error-summary";
import { expectFocusNotLost, expectFocusOn } from "../visit/focus";
import { expectFirstHeading, expectNoSkippedLevel } from "../visit/headings";
import * as hearing from "../visit/hearing";
import { action, THE_PAGE_ONLY } from "./action";
import { CATALOGUE, HOME, includes, LOANS, RETURN, SEARCH, SIGN_IN, WALK } from "./examples";
import { fixed, language, optional, table, target, text, textsOf, whole } from "./inputs";

const CHECK = { kind: "check", reaches: THE_PAGE_ONLY } as const;
const WORDS = { text: text("The words") };
const ROWS = { rows: table("One row for each announcement") };

export const HEARING = {
  heard: action({
    ...CHECK,
    inputs: WORDS,
    wordings: ["the announcement should include {text}", "{text} should be announced"],
    meaning: "Waits up to the timeout for these words.",
    example: [CATALOGUE, SEARCH, includes("3 tools"), 'And "tools found" should be announced'],
    run: (visit, { text }) => hearing.expectHeard(visit, text),
  }),

  without: action({
    ...CHECK,
    inputs: WORDS,
    wordings: ["the announcement should not include {text}"],
    meaning: "Something was announced, and these words were not. It fails on silence.",
    example: [HOME, WALK, 'Then the announcement should not include "at the side door"'],
    run: (visit, { text }) => hearing.expectAnnouncementWithout(visit, text),
  }),

  whole: action({
    ...CHECK,
    inputs: WORDS,
    wordings: ["the announcement should be {text}"],
    meaning: "These words were announced, and no others.",
    example: [
      HOME,
      'When I move the cursor to the "Finding us" heading',
      'Then the announcement should be "heading level 2, Finding us"',
    ],
    run: (visit, { text }) => hearing.expectAnnouncementToBe(visit, text),
  }),

  heardWith: action({
    ...CHECK,
    inputs: { ...WORDS, politeness: fixed<Politeness>("Whether it interrupts") },
    wordings: [
      ["{text} should be announced politely", { politeness: "polite" }],
      ["{text} should be announced assertively", { politeness: "assertive" }],
    ],
    meaning: "The words come from a live region that waits its turn, or from one that interrupts.",
    example: [
      LOANS,
      'When I activate the "Renew the step ladder" button',
      'Then "Renewed" should be announced politely',
      "When I activate the current item",
      'Then "only once" should be announced assertively',
    ],
    run: (visit, { text, politeness }) => hearing.expectHeardWith(visit, text, politeness),
  }),

  heardOnce: action({
    ...CHECK,
    inputs: WORDS,
    wordings: ["{text} should be announced once"],
    meaning: "The words were announced, and not repeated.",
    example: [CATALOGUE, SEARCH, 'Then "3 tools found" should be announced once'],
    run: (visit, { text }) => hearing.expectHeardOnce(visit, text),
  }),

  heardIn: action({
    ...CHECK,
    inputs: { ...WORDS, language: language("The language") },
    wordings: ["{text} should be announced in {language}"],
    meaning: "The words are spoken in this language's voice.",
    example: [HOME, WALK, 'Then "les bons outils" should be announced in French'],
    run: (visit, { text, language }) => hearing.expectHeardIn(visit, text, language),
  }),

  notHeard: action({
    ...CHECK,
    inputs: { text: optional(WORDS.text) },
    wordings: ["{text} should not be announced", "nothing should be announced"],
    meaning: "These words, or any words, were not announced. Both pass on silence.",
    example: [HOME, 'When I press "Escape"', 'Then "Error" should not be announced', "And nothing should be announced"],
    run: (visit, { text }) => (text === undefined ? hearing.expectSilence(visit) : hearing.expectNotHeard(visit, text)),
  }),

  atMost: action({
    ...CHECK,
    inputs: { number: whole("How many") },
    wordings: ["there should be at most {number} announcement(s)"],
    meaning: "Counts all that was said since the last action, to find a page that chatters.",
    example: [CATALOGUE, SEARCH, "Then there should be at most 1 announcement"],
    run: (visit, { number }) => expectAtMost(visit, number),
  }),

  inOrder: action({
    ...CHECK,
    inputs: ROWS,
    wordings: ["I should hear, in order:"],
    meaning: "Each row is heard after the one before. Other speech may come between.",
    example: [HOME, WALK, "Then I should hear, in order:", "  | Opening hours |", "  | Finding us    |"],
    run: (visit, { rows }) => hearing.expectHeardInOrder(visit, textsOf(rows)),
  }),

  exactly: action({
    ...CHECK,
    inputs: ROWS,
    wordings: ["I should hear exactly:"],
    meaning: "There is one row for each announcement, and no others. A failure shows the difference.",
    example: [HOME, "Then I should hear exactly:", "  | Home - Tool library |"],
    run: (visit, { rows }) => hearing.expectHeardExactly(visit, textsOf(rows)),
  }),

  firstHeading: action({
    ...CHECK,
    inputs: WORDS,
    wordings: ["the first heading announced should include {text}"],
    meaning: "Looks at the headings that were heard on this page. It fails when there was none.",
    example: [HOME, WALK, 'Then the first heading announced should include "Borrow a tool"'],
    run: (visit, { text }) => expectFirstHeading(visit, text),
  }),

  noSkippedLevel: action({
    ...CHECK,
    wordings: ["no heading level should be skipped", "heading levels should never skip"],
    meaning: "No heading that was heard is more than one level deeper than the one before.",
    example: [HOME, WALK, "Then no heading level should be skipped", "And heading levels should never skip"],
    run: (visit) => expectNoSkippedLevel(visit),
  }),

  errorSummary: action({
    ...CHECK,
    inputs: WORDS,
    wordings: ["the error summary should list {text}"],
    meaning: "Reads the summary that the last action announced, from its start to its end.",
    example: [
      SIGN_IN,
      'When I activate the "Sign in" button',
      'Then the error summary should list "Enter your password"',
    ],
    run: (visit, { text }) => expectErrorSummaryToList(visit, text),
  }),

  focusOn: action({
    ...CHECK,
    inputs: { target: target("The item") },
    wordings: ["focus should be on {target}"],
    meaning: "The item has keyboard focus, and the reader says so.",
    example: [LOANS, RETURN, 'Then focus should be on the "Yes, return it" button'],
    run: (visit, { target }) => expectFocusOn(visit, target),
  }),

  focusNotLost: action({
    ...CHECK,
    wordings: ["focus should not be lost"],
    meaning: "Something that the reader can announce has focus, or a new page has loaded.",
    example: [LOANS, RETURN, 'And I activate the "Yes, return it" button', "Then focus should not be lost"],
    run: (visit) => expectFocusNotLost(visit),
  }),
};
