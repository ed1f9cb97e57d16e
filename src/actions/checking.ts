import { type AuditName, type AuditOptions, auditCheck } from "../audit/audit";
import { type Check, expectToPass } from "../audit/check";
import { parseExceptions } from "../audit/exceptions";
import { focusStaysIn } from "../audit/keyboard/dialog-focus";
import { focusIndicator } from "../audit/keyboard/focus-indicator";
import { reach } from "../audit/keyboard/reach";
import { tabStopSpeech } from "../audit/keyboard/tab-speech";
import { traps } from "../audit/keyboard/traps";
import { language } from "../audit/reading/language";
import { links } from "../audit/reading/links";
import { names } from "../audit/reading/names";
import { count, landmarks } from "../audit/reading/structure";
import { parseScope } from "../audit/scope";
import type { Target } from "../visit/target";
import type { Visit } from "../visit/visit";
import { type Action, action, type Context, THE_PAGE_ONLY } from "./action";
import { CATALOGUE, HOME, LOANS, RETURN, SIGN_IN } from "./examples";
import * as input from "./inputs";
import { replayOf } from "./perform";

const CHECK = { kind: "check", reaches: THE_PAGE_ONLY } as const;

/** Passes on what the check could not judge. */
async function judge(visit: Visit, check: Check, { note }: Context): Promise<void> {
  for (const each of await expectToPass(visit, check)) note(each);
}

const AUDIT_INPUTS = {
  target: input.optional(input.target("The part of the page")),
  except: input.optional(input.table("Exceptions, each with a rule, an item and a reason")),
};

const FAULTY = [
  "Given I am on a page containing:",
  '  """',
  '  <form aria-label="Search"><button type="button">Find</button></form>',
  '  <form aria-label="Basket">',
  '    <button type="button">×</button>',
  `    <button type="button" onclick="this.after('1 item')">Add</button>`,
  "  </form>",
  '  """',
];

function auditFor(visit: Visit, audit: AuditName, { target, except }: { target?: Target; except?: string[][] }): Check {
  return auditCheck({ audit, target, except: except && parseExceptions(except), replay: replayOf(visit) });
}

/** What the library's `audit` takes. */
export interface AuditChoices extends Pick<AuditOptions, "rules" | "skip" | "except" | "allowRequests"> {
  /** Also operates each control, and runs the visual rules. */
  full?: boolean;
  /** Only operates each control. */
  controls?: boolean;
  /** A part of the page, as a step names it: `the "Booking" form`. */
  in?: string;
}

export function chosenAudit(visit: Visit, { full, controls, in: part, ...rest }: AuditChoices = {}): Check {
  const audit = full ? "full" : controls ? "controls" : "screen reader";
  return auditCheck({
    ...rest,
    audit,
    target: part === undefined ? undefined : parseScope(part),
    replay: replayOf(visit),
  });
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
  audit: action({
    ...CHECK,
    inputs: { ...AUDIT_INPUTS, audit: input.fixed<AuditName>("Which audit") },
    wordings: (["screen reader", "full"] as const).flatMap((audit) =>
      ["the page", "{target}"].flatMap((what) =>
        ["", ", except:"].map((ending): [string, { audit: AuditName }] => [
          `${what} should pass the ${audit} audit${ending}`,
          { audit },
        ]),
      ),
    ),
    meaning:
      "The screen reader audit runs the rules of WCAG levels A and AA on what is heard and on the keyboard, and activates nothing. The full audit also operates each control, and adds the visual rules. Advice fails nothing. The table has a rule, an item and a reason in each row, and an exception that matches nothing fails.",
    example: [
      HOME,
      "Then the page should pass the screen reader audit",
      "And the page should pass the full audit",
      FAULTY,
      'Then the "Search" form should pass the screen reader audit',
      'And the "Search" form should pass the full audit',
      ...["the page", 'the "Basket" form'].flatMap((what) =>
        ["screen reader", "full"].flatMap((audit) => [
          `And ${what} should pass the ${audit} audit, except:`,
          "  | rule         | item | reason               |",
          "  | name-symbols | ×    | The supplier's widget |",
          ...(audit === "full" ? ["  | change-unheard | Add | Mended in the next release |"] : []),
        ]),
      ),
    ].flat(),
    mcp: { audit: { audit: "screen reader" }, fullAudit: { audit: "full" } },
    run: (visit, given, context) => judge(visit, auditFor(visit, given.audit, given), context),
  }),
  controls: action({
    ...CHECK,
    inputs: { ...AUDIT_INPUTS },
    wordings: ["every control", "every control in {target}", "{target}"].flatMap((what) =>
      ["", ", except:"].map((ending) => `${what} should announce what it does${ending}`),
    ),
    meaning:
      "Operates each control from a fresh state, sends each form empty, and goes into what opens. No request but GET or HEAD leaves the page, and a control that sends one is not judged. The page is loaded again, and the scenario's steps on it are done again.",
    example: [
      LOANS,
      "Then every control should announce what it does",
      FAULTY,
      'Then every control in the "Search" form should announce what it does',
      'And the "Find" button should announce what it does',
      ...["every control", 'every control in the "Basket" form', 'the "Add" button'].flatMap((what) => [
        `And ${what} should announce what it does, except:`,
        "  | change-unheard | Add | Mended in the next release |",
      ]),
    ].flat(),
    mcp: { operateControls: {} },
    run: (visit, given, context) => judge(visit, auditFor(visit, "controls", given), context),
  }),
};
