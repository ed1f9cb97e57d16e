import { entry, HOME, LOANS, WALK } from "./entry";

export const COMPARING = [
  entry(
    "the transcript should match the {quoted} baseline",
    "Compares all that the scenario has heard with a text file beside the feature. A missing file fails; EARSHOT_UPDATE=1 writes it.",
    HOME,
    WALK,
    'Then the transcript should match the "home page" baseline',
  ),
  entry(
    [
      "I capture the screen as {quoted}",
      "the {quoted} and {quoted} captures should look the same",
      "the {quoted} and {quoted} captures should differ",
    ],
    "Takes pictures of the window and compares them. A failure attaches both and their difference.",
    LOANS,
    'When I tab to the "Return the step ladder" button',
    'And I capture the screen as "before"',
    'And I press "Enter"',
    'And I capture the screen as "asking"',
    'And I press "Escape"',
    'And I capture the screen as "after"',
    'Then the "before" and "asking" captures should differ',
    'And the "before" and "after" captures should look the same',
  ),
];
