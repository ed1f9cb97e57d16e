// The folder that Orca reads in place of the user's own.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PYTHON = ["orca-customizations.py", "earshot_internals.py", "earshot_window.py"];
/** The compiler leaves those files in the source folder, which is published too. */
const SOURCE = __dirname.replace(/\/dist(?=\/src\/readers\/real\/orca$)/, "");

/** Where these differ from Orca's defaults. */
const GENERAL = {
  // A step says what to read.
  sayAllOnLoad: false,
  pageSummaryOnLoad: false,
  // These say nothing about the page.
  enableTutorialMessages: false,
  enableKeyEcho: false,
  enableBraille: false,
  enableSound: false,
  // A move is one item at any window size, and the cursor stops at the ends.
  layoutMode: false,
  wrappedStructuralNavigation: false,
  // The private display has no window manager to make the tab active.
  presentLiveRegionFromInactiveTab: true,
  // None: a secret that is spelt with "at" for "@" could not be masked.
  verbalizePunctuationStyle: 3,
};

/** Each is a key, the modifiers that count (Shift, Ctrl, Alt and Orca's), those that are held, and the presses. */
const KEYS = { formFieldGoNext: [["f", 269, 0, 1]], formFieldGoPrevious: [["f", 269, 1, 1]] };

/** The folder is also the start of Orca's PATH. */
export function writePreferences(folder: string): void {
  mkdirSync(folder, { recursive: true });
  const profiles = { default: { profile: ["Default", "default"], keybindings: KEYS } };
  const preferences = { general: GENERAL, profiles, pronunciations: {}, keybindings: KEYS };
  writeFileSync(join(folder, "user-settings.conf"), JSON.stringify(preferences));
  for (const file of PYTHON) copyFileSync(join(SOURCE, file), join(folder, file));
  // Orca looks for its rivals with pgrep. On a desktop of its own it has none, and must never find a person's.
  writeFileSync(join(folder, "pgrep"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
}
