// The Cucumber profile. It imports no steps: Cucumber must load those itself.
import { extname, join } from "node:path";
import type { IConfiguration } from "@cucumber/cucumber/api";
import { type Options, resolveSettings, type Settings } from "../settings/settings";
import { formats } from "./formats";
import { importable } from "./importable";

const ROOT = join(__dirname, "..", "..");
const EXTENSION = extname(__filename);

export function profile(options: Options = {}): Partial<IConfiguration> {
  const settings = settingsOrExit(options);
  const earshot = JSON.parse(JSON.stringify(settings));
  return {
    require: [join(ROOT, "steps", `index${EXTENSION}`)],
    ...formats(settings),
    plugin: [importable(join(__dirname, "plugin"))],
    pluginOptions: { earshot },
    worldParameters: { earshot },
  };
}

/** Cucumber would bury the message under a stack trace. */
function settingsOrExit(options: Options): Settings {
  try {
    return resolveSettings(options);
  } catch (error) {
    console.error(`Earshot cannot start. ${(error as Error).message}`);
    process.exit(1);
  }
}
