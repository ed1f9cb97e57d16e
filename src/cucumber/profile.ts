// The Cucumber profile. It imports no steps: Cucumber must load those itself.
import Module from "node:module";
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import type { IConfiguration } from "@cucumber/cucumber/api";
import { DEFINITIONS, type Options, resolveSettings, type Settings } from "../settings/settings";
import { formats } from "./formats";
import { importable } from "./importable";
import { literally, ownSupportCode } from "./own-steps";
import { refuse } from "./refusal";

// Most of a short run is spent compiling Playwright. Node 22 and later can keep the result for the next run.
(Module as { enableCompileCache?(): unknown }).enableCompileCache?.();

const ROOT = join(__dirname, "..", "..");
const EXTENSION = extname(__filename);

/** `own` is the rest of a team's Cucumber configuration. Its lists and objects are added to Earshot's. */
export function profile(options: Options = {}, own: Partial<IConfiguration> = {}): Partial<IConfiguration> {
  const settings = settingsOrRefusal(options);
  const earshot = JSON.parse(JSON.stringify(settings));
  const ours = ["plugin", ...(settings.serverCommand ? ["server-plugin"] : [])];
  const { format, formatOptions } = formats(settings);
  const support = ownSupportCode(own, settings.site);
  return {
    ...own,
    // Ours come first, so that a team's own World replaces ours.
    require: [literally(join(ROOT, "steps", `index${EXTENSION}`)), ...support.require],
    import: support.import,
    format: [...format, ...(own.format ?? [])],
    formatOptions: { ...formatOptions, ...own.formatOptions },
    plugin: [
      ...pluginsOnCommandLine(),
      ...ours.map((name) => importable(join(__dirname, name))),
      ...(own.plugin ?? []),
    ],
    pluginOptions: { ...own.pluginOptions, earshot: { ...earshot, shard: own.shard } },
    worldParameters: { ...own.worldParameters, earshot },
  };
}

/** Cucumber merges lists of plugins by index, so one given with `--plugin` would take the place of ours. */
function pluginsOnCommandLine(): string[] {
  const { plugin = [] } = parseArgs({ strict: false, options: { plugin: { type: "string", multiple: true } } }).values;
  return plugin.map(String);
}

function settingsOrRefusal(options: Options): Settings {
  try {
    return resolveSettings(options);
  } catch (error) {
    const message = `Earshot cannot start. ${(error as Error).message}`;
    const folder = process.env.EARSHOT_REPORTS?.trim() || options.reports || DEFINITIONS.reports.fallback;
    // The `earshot` command loads the profile too, and must leave the last run's reports alone.
    if (/cucumber(?:-js|\.js)$/.test(process.argv[1] ?? "")) {
      process.once("exit", () => require("./reports-folder").writeRefusal(String(folder), message));
    }
    return refuse(message);
  }
}
