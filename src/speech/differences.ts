// Where screen readers differ, with the source of each. Failures quote it, and the comparison with Orca counts by it.

export interface Difference {
  fact: string;
  /** Orca's files are those of version 43.1. */
  source: string;
  /** A failure on this reader quotes the fact, when such text was expected. */
  explains?: { reader: string; expected: RegExp };
}

const orca = (expected: RegExp): Difference["explains"] => ({ reader: "orca", expected });

export const DIFFERENCES = {
  "region with its text": {
    fact: "Readers differ on that: Orca speaks it, and NVDA usually stays silent.",
    source: "Orca, liveregions.py, handleEvent; NVDA, nvdaHelper/remote/ia2LiveRegions.cpp",
  },
  "same text": {
    fact: "Readers differ on repeating it, and Orca drops a message that equals the last.",
    source: "Orca, scripts/web/script_utilities.py, handleAsLiveRegion",
  },
  "new title": {
    fact: "Readers differ on a title that changes without a page load.",
    source: "Orca, scripts/default.py, onNameChanged, which speaks only for what has focus",
  },
  "atomic region": {
    fact: "Orca speaks only the part of an atomic region that changed.",
    source: 'Orca, liveregions.py, _findContainer, which takes atomic="false" on the changed part for true',
  },
  "collapsed select": {
    fact: 'Orca does not say that a select is collapsed. It says "opens menu".',
    source: "Orca, formatting.py, ROLE_COMBO_BOX",
    explains: orca(/\bcollapsed\b/i),
  },
  "current item": {
    fact: "Orca 43 does not speak aria-current.",
    source: "Orca, formatting.py, which has no such part",
    explains: orca(/\bcurrent (page|step|location|date|time|item)\b/i),
  },
  "invalid state": {
    fact: "Orca says that a text field is invalid on coming to it, but not that an item has become so.",
    source: "Orca, scripts/default.py, getListeners",
    explains: orca(/^invalid$/i),
  },
  "whole text area": {
    fact: "With Chromium, Orca reads all of a text area for each of its lines, if the area follows text on one line.",
    source: "Orca, generator.py, _generateCurrentLineText, which asks Chromium for one line and is given all",
  },
  "rich editor": {
    fact: "Orca does not read a rich editor's line when it takes focus.",
    source: "Orca, generator.py, _generateCurrentLineText, which leaves out a line that holds an embedded object",
  },
  "keys, not a click": {
    fact: "Orca sends Enter and Space to a focusable control, where NVDA clicks it, so one that handles only clicks does nothing.",
    source: "Orca, scripts/web/script.py, getKeyBindings, which binds neither key",
  },
  "radio buttons": {
    fact: "Orca stays in browse mode on a radio button, so an arrow key reads the next one and does not choose it.",
    source:
      "Orca, scripts/web/script_utilities.py, isFocusModeWidget; NVDA, browseMode.py, SWITCH_TO_PASS_THROUGH_ON_FOCUS_ROLES",
  },
  "native dialog": {
    fact: "Orca opens and closes a native modal dialog in silence, or without its name.",
    source: "Orca, scripts/web/script.py, onFocusedChanged",
    explains: orca(/\bdialog\b/i),
  },
} satisfies Record<string, Difference>;

export type DifferenceName = keyof typeof DIFFERENCES;

export function differenceFor(reader: string, expected: string): string | undefined {
  const all: Difference[] = Object.values(DIFFERENCES);
  return all.find(({ explains }) => explains?.reader === reader && explains.expected.test(expected))?.fact;
}
