import { expectHeardInFull } from "../visit/hearing";
import { passTime, type TimeUnit } from "../visit/time";
import { action, THE_PAGE_ONLY } from "./action";
import { CATALOGUE, HOME, SEARCH } from "./examples";
import { fixed, number, text } from "./inputs";

export const TIME = {
  pass: action({
    kind: "act",
    inputs: { amount: number("How many"), unit: fixed<TimeUnit>("The unit") },
    wordings: [
      ["{amount} second(s) pass(es)", { unit: "seconds" }],
      ["{amount} minute(s) pass(es)", { unit: "minutes" }],
      ["{amount} hour(s) pass(es)", { unit: "hours" }],
    ],
    meaning:
      "Puts the page's timers and clock forward, with no waiting, as for a session that times out. What the page says meanwhile is the announcement. The server's clock does not move.",
    example: [
      HOME,
      "When 30 seconds pass",
      "And 15 minutes pass",
      "And 1 hour passes",
      "Then nothing should be announced",
    ],
    reaches: THE_PAGE_ONLY,
    mcp: { passSeconds: { unit: "seconds" }, passMinutes: { unit: "minutes" } },
    run: (visit, { amount, unit }) => passTime(visit, amount, unit),
  }),

  heardInFull: action({
    kind: "check",
    inputs: { text: text("Expected speech") },
    wordings: ["{text} should be heard in full"],
    meaning:
      "The text is announced, and nothing that the page does could cut it short at a common speaking rate: no move of focus, no assertive message and no new page.",
    example: [CATALOGUE, SEARCH, 'Then "3 tools found" should be heard in full'],
    reaches: THE_PAGE_ONLY,
    run: (visit, { text }) => expectHeardInFull(visit, text),
  }),
};
