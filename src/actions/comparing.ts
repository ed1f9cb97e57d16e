import { expectBaseline } from "../comparing/baselines";
import { capture, expectCaptures } from "../comparing/captures";
import { action, THE_PAGE_ONLY } from "./action";
import { HOME, LOANS, WALK } from "./examples";
import { fixed, text } from "./inputs";

const OPENING = [LOANS, 'When I tab to the "Return the step ladder" button', 'And I capture the screen as "before"'];

export const COMPARING = {
  baseline: action({
    kind: "check",
    inputs: { name: text("The baseline's name") },
    wordings: ["the transcript should match the {name} baseline"],
    meaning:
      "Compares all that the scenario has heard with a text file beside the feature. A missing file fails; EARSHOT_UPDATE=1 writes it.",
    example: [HOME, WALK, 'Then the transcript should match the "home page" baseline'],
    reaches: ({ name }) => ({ file: name }),
    async run(visit, { name }, { folder, note }) {
      const written = await expectBaseline(visit, folder, name);
      if (written) note(written);
    },
  }),

  capture: action({
    kind: "check",
    inputs: { name: text("The picture's name") },
    wordings: ["I capture the screen as {name}"],
    meaning: "Takes a picture of the window at rest, with no caret or animation, to compare later in the scenario.",
    example: OPENING,
    reaches: THE_PAGE_ONLY,
    run: (visit, { name }) => capture(visit, name),
  }),

  captures: action({
    kind: "check",
    inputs: {
      first: text("One picture"),
      second: text("The other"),
      should: fixed<"look the same" | "differ">("What is expected"),
    },
    wordings: [
      ["the {first} and {second} captures should look the same", { should: "look the same" }],
      ["the {first} and {second} captures should differ", { should: "differ" }],
    ],
    meaning:
      "Compares two pictures. One visibly changed pixel is a difference. A failure attaches both and their difference.",
    example: [
      ...OPENING,
      'And I press "Enter"',
      'And I capture the screen as "asking"',
      'And I press "Escape"',
      'And I capture the screen as "after"',
      'Then the "before" and "asking" captures should differ',
      'And the "before" and "after" captures should look the same',
    ],
    reaches: THE_PAGE_ONLY,
    run: async (visit, { first, second, should }) => expectCaptures(visit, first, second, should),
  }),
};
