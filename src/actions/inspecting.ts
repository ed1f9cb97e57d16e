import { expectAnnouncedAs, expectHeadings, expectTabOrder } from "../visit/inspecting";
import { action, THE_PAGE_ONLY } from "./action";
import { CATALOGUE, LOANS, RETURN } from "./examples";
import { table, target, text, textsOf } from "./inputs";

const CHECK = { kind: "check", reaches: THE_PAGE_ONLY } as const;

export const INSPECTING = {
  announcedAs: action({
    ...CHECK,
    inputs: { target: target("The item"), text: text("The words") },
    wordings: ["{target} should be announced as {text}"],
    meaning:
      "Looks for the words in the item's role, states, value and description, but not in its name. It moves nothing.",
    example: [
      CATALOGUE,
      'Then the "Saturday" radio button in the "Collection day" group should be announced as "not checked"',
    ],
    async run(visit, { target, text }, { note }) {
      for (const said of await expectAnnouncedAs(visit, target, text))
        note(`Heard "${visit.secrets.maskSpeech(said).text}".`);
    },
  }),

  tabOrder: action({
    ...CHECK,
    inputs: { rows: table("One row for each tab stop") },
    wordings: ["the tab order should be:"],
    meaning:
      "Tabs from the top, and wants one row for each stop, in order. A row has the stop's whole name. After commas it may add the role and any states. Focus is then put back.",
    example: [
      LOANS,
      RETURN,
      "Then the tab order should be:",
      "  | Yes, return it, button |",
      "  | Keep it                |",
    ],
    run: (visit, { rows }) => expectTabOrder(visit, textsOf(rows)),
  }),

  headings: action({
    ...CHECK,
    inputs: { rows: table("One row for each heading: its level, and its name") },
    wordings: ["the headings should be:"],
    meaning: "Wants one row for each heading, in order, with its level and its whole name. It moves nothing.",
    example: [
      CATALOGUE,
      "Then the headings should be:",
      "  | 1 | Catalogue  |",
      "  | 2 | Tools      |",
      "  | 2 | Collection |",
    ],
    run: (visit, { rows }) => expectHeadings(visit, rows),
  }),
};
