import { openApplication } from "../visit/applications";
import { action } from "./action";
import { text } from "./inputs";

export const APPLICATIONS = {
  openApplication: action({
    kind: "act",
    inputs: { name: text("Its name in the applications setting") },
    wordings: ["I open the {name} application"],
    meaning:
      "Starts a native program from the `applications` setting, and reads it in place of a page for the rest of the scenario. The announcement is its window and what has focus. It needs a real reader.",
    example: ['Given I open the "editor" application', 'Then the announcement should include "Untitled"'],
    isOffSite: true,
    reaches: ({ name }) => ({ program: name }),
    mcp: { openApplication: {} },
    run: (visit, { name }) => openApplication(visit, name),
  }),
};
