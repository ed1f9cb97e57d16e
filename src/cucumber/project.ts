// A project's Cucumber configuration, for the commands that work outside a run.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { IConfiguration } from "@cucumber/cucumber/api";
import { CouldNotTest } from "../errors";
import type { Settings } from "../settings/settings";

export type Profile = Partial<IConfiguration>;

/** In the order in which Cucumber looks for them. */
const CONFIG_FILES = ["js", "cjs", "mjs", "json", "yaml", "yml", "ts", "cts", "mts"].map((type) => `cucumber.${type}`);

export function findConfigFile(): string | undefined {
  return CONFIG_FILES.find((file) => existsSync(file));
}

/** The default profile in the current folder, if Earshot's `profile` made it. Cucumber itself is slow to load. */
export async function projectProfile(): Promise<Profile | undefined> {
  const file = findConfigFile();
  if (!file || !/\.[cm]?[jt]s$/.test(file)) return undefined;
  if (file.endsWith("ts")) require("./typescript");
  let found = await import(pathToFileURL(resolve(file)).href).catch((cause) => {
    throw new CouldNotTest(`${file} could not be loaded. Correct it, or run this in another folder.`, { cause });
  });
  while (found?.default) found = typeof found.default === "function" ? await found.default() : found.default;
  return found?.worldParameters?.earshot ? found : undefined;
}

export function settingsIn(profile: Profile | undefined): Settings | undefined {
  return profile?.worldParameters?.earshot as Settings | undefined;
}
