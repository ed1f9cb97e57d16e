// Journeys through the applications. Each passes, and fails with its fault planted.
import { materialRoutes, radixRoutes, reactiveRoutes } from "./applications";

/** A page, the fault that breaks the journey, and its steps. */
export const JOURNEYS = {
  "Material UI: a debounced search": [
    "material",
    "no status",
    `When I type "s" into the "Search" field
    Then "4 tools found" should be announced once`,
  ],
  "Material UI: a dialog gives focus back": [
    "material",
    "lost focus",
    `When I activate the "Delete" button
    Then the announcement should include "Empty the shed?, dialog"
    When I activate the "Keep" button
    Then focus should be on the "Delete" button`,
  ],
  "Material UI: a snackbar, an autocomplete and a menu": [
    "material",
    "late error",
    `When I choose "Saw" from the "Favourite" field
    And I activate the "More" button
    And I press "Down"
    Then the announcement should be "Move, menu item, 2 of 2"
    When I press "Escape"
    And I activate the "Save" button
    Then "Changes saved" should be announced assertively
    And "Error" should not be announced`,
  ],
  "Radix: a toast": [
    "radix",
    "silent toast",
    `When I activate the "Schedule" button
    Then "Scheduled for Friday" should be announced once`,
  ],
  "Radix: a menu and a dialog": [
    "radix",
    "lost focus",
    `When I activate the "Actions" button
    Then the announcement should include "menu"
    When I press "Escape"
    And I activate the "Edit" button
    Then the announcement should include "Edit the plot, dialog"
    And focus should be on the "Name" field
    When I press "Escape"
    Then focus should be on the "Edit" button`,
  ],
  "React Router: the title": ["radix", "no title", `Then the announcement should be "Diary - Plots"`],
  "RxJS and zone.js: a loading shell and a search": [
    "reactive",
    "no results",
    `When I move through the page
    Then the announcement should include "Welcome"
    When I type "hoe" into the "Search" field
    Then "3 results" should be announced once`,
  ],
  "RxJS and zone.js: saving": [
    "reactive",
    "late error",
    `When I activate the "Save" button
    Then "Saved" should be announced
    And "Error" should not be announced`,
  ],
};

export const journeyRoutes = () => ({ ...materialRoutes(), ...radixRoutes(), ...reactiveRoutes() });

export function journeyFeature({ copies = 1, withFaults = false } = {}) {
  const scenarios = Object.entries(JOURNEYS).map(
    ([name, [page, fault, steps]]) =>
      `Scenario: ${name}\nGiven I am on "/${page}${withFaults ? `?fault=${fault}` : ""}"\n${steps}\n`,
  );
  return `Feature: Journeys\n${scenarios.join("").repeat(copies)}`;
}
