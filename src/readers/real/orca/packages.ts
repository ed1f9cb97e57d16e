// What Orca needs from the distribution, and how to get what is missing.
import { existsSync } from "node:fs";
import which from "which";
import { CouldNotTest } from "../../../errors";

/** Each Debian or Ubuntu package, with the command or file that shows it is installed. */
const SIGNS = {
  orca: "orca",
  xvfb: "Xvfb",
  xdotool: "xdotool",
  "dbus-x11": "dbus-daemon",
  "at-spi2-core": "/usr/share/dbus-1/services/org.a11y.Bus.service",
};

/** Without a window manager, GTK 3's dialogs get no keys, and Qt is silent when one closes. */
const FOR_PROGRAMS = { openbox: "openbox" };

export function missingPackages({ forPrograms = false } = {}): string[] {
  const isThere = (sign: string): boolean =>
    sign.startsWith("/") ? existsSync(sign) : !!which.sync(sign, { nothrow: true });
  return Object.entries({ ...SIGNS, ...(forPrograms && FOR_PROGRAMS) }).flatMap(([name, sign]) =>
    isThere(sign) ? [] : name,
  );
}

export function requirePackages(use = {}): void {
  if (process.platform !== "linux") {
    throw new CouldNotTest(
      "Orca runs only on Linux. Run it in a Debian or Ubuntu container, or choose another reader.",
    );
  }
  const missing = missingPackages(use);
  if (!missing.length) return;
  throw new CouldNotTest(
    `Orca cannot start without ${missing.join(", ")}. On Debian or Ubuntu, run: sudo apt-get install ${missing.join(" ")}`,
  );
}
