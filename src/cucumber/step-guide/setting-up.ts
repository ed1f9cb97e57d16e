import { entry, HOME, includes, SIGN_IN } from "./entry";

export const SETTING_UP = [
  entry(
    "a screen reader is running",
    "Starts the configured reader. It is optional: the first step that needs a reader starts it.",
    "Given a screen reader is running",
    'And I am on "/"',
    includes("Tool library"),
  ),
  ...["VoiceOver", "NVDA", "Orca"].map((name) =>
    entry(
      `${name} is running`,
      `Starts the configured reader. If that is not ${name}, the log and the summary say what stood in.`,
      `Given ${name} is running`,
      'And I am on "/"',
      includes("Tool library"),
    ),
  ),
  entry(
    "I am on {quoted}",
    "Opens a path under the base URL, or a whole address, and waits until the page is at rest. The announcement is the title and anything that takes focus. An HTTP error fails.",
    SIGN_IN,
    includes("Sign in - Tool library"),
  ),
  entry(
    "I am on {quoted} with status {int}",
    "Opens a page that must answer with this HTTP status.",
    'Given I am on "/no-such-tool" with status 404',
  ),
  entry(
    "I am on a page containing:",
    "Opens the HTML in an English UTF-8 page under the base URL. A whole document keeps its own head and language.",
    "Given I am on a page containing:",
    '  """',
    "  <button autofocus>Borrow</button>",
    '  """',
    includes("Borrow, button"),
  ),
  entry(
    "the window is {int} by {int} pixels",
    "Resizes the page, for a layout that changes with its width.",
    "Given the window is 320 by 640 pixels",
    'And I am on "/"',
    "Then there should be 1 level 1 heading",
  ),
  entry("I reload the page", "Loads the page again.", HOME, "When I reload the page", includes("Home")),
  entry(
    "I go back",
    "Goes back in the tab's history. It fails when there is no earlier page.",
    HOME,
    'When I activate the "Catalogue" link',
    "And I go back",
    includes("Home"),
  ),
];
