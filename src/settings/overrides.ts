import { DEFINITIONS, type Options, resolveSettings, type Settings } from "./settings";

/** What is said on a command line or in a request wins over a variable, which wins over the options. */
export function overrideSettings(options: Options | undefined, overrides: Record<string, unknown>): Settings {
  const given = Object.entries(overrides).filter(([name, value]) => value !== undefined && name in DEFINITIONS);
  const env = { ...process.env };
  for (const [name] of given) delete env[DEFINITIONS[name as keyof Settings].variable ?? ""];
  return resolveSettings({ ...options, ...Object.fromEntries(given) }, env);
}
