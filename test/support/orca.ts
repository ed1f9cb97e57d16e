// What a test needs to run on the real Orca. Each run has its own display and bus, so none needs a lock.
import which from "which";
import { missingPackages } from "../../src/readers/real/orca/packages";
import { runCucumber, runFeature } from "./cucumber";

function reasonToSkip(commands = []) {
  const absent = commands.filter((command) => !which.sync(command, { nothrow: true }));
  const missing = process.platform === "linux" ? [...missingPackages(), ...absent] : ["Linux"];
  if (!missing.length || process.env.CI) return false;
  const remedy = process.platform === "linux" ? ` To run them: sudo apt-get install ${missing.join(" ")}` : "";
  const reason = `ORCA WAS NOT TESTED: its tests need ${missing.join(", ")}.${remedy}`;
  console.error(reason);
  return reason;
}

/** Options for `test`. They skip it, loudly, where Orca cannot run, but never in CI. */
export const NEEDS_ORCA = { skip: reasonToSkip() };

/** The same for a test that also needs these commands, each from the Debian package of its name. */
export const needsOrcaAnd = (...commands) => ({ skip: reasonToSkip(commands) });

const ON_ORCA = { EARSHOT_READER: "orca", EARSHOT_TIMEOUT: "5000" };

export function runCucumberOnOrca(args, env = {}) {
  return runCucumber(args, { ...ON_ORCA, ...env });
}

export function runFeatureOnOrca(text, { args = [], env = {} } = {}) {
  return runFeature(text, { args, env: { ...ON_ORCA, ...env } });
}
