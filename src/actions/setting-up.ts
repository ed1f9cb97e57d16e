import { READERS } from "../readers/catalogue";
import type { ReaderName } from "../settings/settings";
import { goBack, open, openHtml, reload, resizeWindow } from "../visit/opening";
import { action, THE_PAGE_ONLY } from "./action";
import { HOME, includes, SIGN_IN } from "./examples";
import { block, fixed, optional, text, whole } from "./inputs";

/** Nothing when the reader that a step names is the one that ran. */
export function describeStandIn(named: ReaderName | undefined, configured: ReaderName): string | undefined {
  if (!named || named === configured) return undefined;
  const [absent, present] = [READERS[named].title, READERS[configured].title];
  return `${present} stood in for ${absent}, which did not run. To run ${absent}, set EARSHOT_READER=${named}.`;
}

export const SETTING_UP = {
  startReader: action({
    kind: "check",
    inputs: { reader: optional(fixed<ReaderName>("The reader that the step names")) },
    wordings: [
      "a screen reader is running",
      ["VoiceOver is running", { reader: "voiceover" }],
      ["NVDA is running", { reader: "nvda" }],
      ["Orca is running", { reader: "orca" }],
    ],
    meaning:
      "Starts the reader that your settings choose. If the step names another, the report says which one stood in. You can leave this step out.",
    example: [
      "Given a screen reader is running",
      "And VoiceOver is running",
      "And NVDA is running",
      "And Orca is running",
      'And I am on "/"',
      includes("Tool library"),
    ],
    reaches: THE_PAGE_ONLY,
    async run(visit, { reader }, { note }) {
      const standIn = describeStandIn(reader, visit.matrix.reader);
      if (standIn) note(standIn);
    },
  }),

  open: action({
    kind: "act",
    inputs: { url: text("Address to open"), status: optional(whole("The HTTP status that the page must answer with")) },
    wordings: ["I am on {url}", "I am on {url} with status {status}"],
    meaning:
      "Opens a path under the base URL, or a whole address, and waits until the page is at rest. The announcement is the title and anything that takes focus. An error page fails the step, unless you give its status.",
    example: [SIGN_IN, includes("Sign in - Tool library"), 'Given I am on "/no-such-tool" with status 404'],
    reaches: ({ url }) => ({ address: url }),
    mcp: { navigate: {} },
    explore: { keys: { o: {} }, help: "O: open an address." },
    run(visit, { url, status }) {
      for (const each of [visit.settings.baseUrl ?? "", url]) visit.secrets.addCredentialsOf(each);
      return open(visit, url, status);
    },
  }),

  openHtml: action({
    kind: "act",
    inputs: { html: block("A fragment or a whole document") },
    wordings: ["I am on a page containing:"],
    meaning:
      "Opens the HTML in an English UTF-8 page under the base URL. A whole document keeps its own head and language.",
    example: [
      "Given I am on a page containing:",
      '  """',
      "  <button autofocus>Borrow</button>",
      '  """',
      includes("Borrow, button"),
    ],
    reaches: THE_PAGE_ONLY,
    mcp: { openHtml: {} },
    run: (visit, { html }) => openHtml(visit, html),
  }),

  resize: action({
    kind: "act",
    inputs: { width: whole("Width in pixels"), height: whole("Height in pixels") },
    wordings: ["the window is {width} by {height} pixels"],
    meaning: "Resizes the page, for a layout that changes with its width.",
    example: ["Given the window is 320 by 640 pixels", 'And I am on "/"', "Then there should be 1 level 1 heading"],
    reaches: THE_PAGE_ONLY,
    mcp: { resize: {} },
    run: (visit, { width, height }) => resizeWindow(visit, width, height),
  }),

  reload: action({
    kind: "act",
    wordings: ["I reload the page"],
    meaning: "Loads the page again.",
    example: [HOME, "When I reload the page", includes("Home")],
    reaches: THE_PAGE_ONLY,
    mcp: { reload: {} },
    explore: { keys: { f5: {} }, help: "F5: load the page again." },
    run: (visit) => reload(visit),
  }),

  back: action({
    kind: "act",
    wordings: ["I go back"],
    meaning: "Goes back in the tab's history. It fails when there is no earlier page.",
    example: [HOME, 'When I activate the "Catalogue" link', "And I go back", includes("Home")],
    reaches: THE_PAGE_ONLY,
    mcp: { back: {} },
    explore: { keys: { backspace: {} }, help: "Backspace: go back." },
    run: (visit) => goBack(visit),
  }),
};
