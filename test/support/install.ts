import which from "which";
import { installSystemPackages } from "../../src/app/web/install";
import { missingPackages } from "../../src/readers/real/orca/packages";

/** A command, and the Debian packages that the tests which use it need. */
const PACKAGES = {
  // Unlike the headless shell, it puts frames from other sites in their own processes.
  chromium: ["chromium"],
  tmux: ["tmux"],
  git: ["git"],
  // Real GTK 3 and Qt programs, and a second browser.
  mousepad: ["mousepad"],
  featherpad: ["featherpad"],
  "firefox-esr": ["firefox-esr"],
};

export function installTestPackages(say) {
  const missing = Object.entries(PACKAGES).flatMap(([command, packages]) =>
    which.sync(command, { nothrow: true }) ? [] : packages,
  );
  if (process.platform === "linux") missing.push(...missingPackages({ forPrograms: true }));
  if (missing.length && !installSystemPackages(missing, say)) {
    say(`Some tests will be skipped. To run them: sudo apt-get install ${missing.join(" ")}`);
  }
}
