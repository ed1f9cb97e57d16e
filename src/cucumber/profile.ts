// The Cucumber profile. It imports no steps: Cucumber must load those itself.
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import type { IConfiguration } from "@cucumber/cucumber/api";
import { type Options, resolveSettings, type Settings } from "../settings/settings";
import { formats } from "./formats";
import { importable } from "./importable";

const ROOT = join(__dirname, "..", "..");
const EXTENSION = extname(__filename);

export function profile(options: Options = {}): Partial<IConfiguration> {
  const settings = settingsOrExit(options);
  const earshot = JSON.parse(JSON.stringify(settings));
  const plugins = ["plugin", ...(settings.serverCommand ? ["server-plugin"] : [])];
  return {
    require: [join(ROOT, "steps", `index${EXTENSION}`)],
    ...formats(settings),
    plugin: [...pluginsOnCommandLine(), ...plugins.map((name) => importable(join(__dirname, name)))],
    pluginOptions: { earshot },
    worldParameters: { earshot },
  };
}

/** Cucumber merges lists of plugins by index, so one given with `--plugin` would take the place of ours. */
function pluginsOnCommandLine(): string[] {
  const { plugin = [] } = parseArgs({ strict: false, options: { plugin: { type: "string", multiple: true } } }).values;
  return plugin.map(String);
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
