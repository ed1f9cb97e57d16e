// Finds a team's own steps. Cucumber stops looking for them once a profile names any support file.
import { existsSync, readdirSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { IConfiguration } from "@cucumber/cucumber/api";

type SupportCode = Pick<IConfiguration, "require" | "import">;

const SCRIPT = /(?<!\.d)\.[cm]?[jt]s$/;
/** Also in a pattern, such as `*.{js,ts}`. */
const TYPESCRIPT = /[.,{(|][cm]?tsx?(?:$|[,})|])/;
const TYPESCRIPT_LOADER = join(__dirname, `typescript${extname(__filename)}`);

/** What Cucumber is to load after Earshot's steps. `site` holds scripts for the browser, which are left out. */
export function ownSupportCode(own: Partial<IConfiguration>, site: string | undefined): SupportCode {
  const list = { type: "string", multiple: true } as const;
  const { values, positionals } = parseArgs({
    strict: false,
    options: {
      require: { ...list, short: "r" },
      import: { ...list, short: "i" },
      "require-module": list,
      loader: list,
    },
  });
  const named = [own.require, own.import, values.require, values.import].flat().filter(Boolean).map(String);
  const folders = named.length ? [] : featureFolders([...(own.paths ?? []), ...positionals]);
  const found = folders.flatMap((folder) => scriptsIn(folder, site)).map(literally);

  // A checkout has one already, or this file would not have loaded.
  const hasRequireHook = !!(own.requireModule?.length || values["require-module"]) || __filename.endsWith(".ts");
  const hasCompiler = hasRequireHook || own.loader?.length || values.loader;
  const needsCompiler = !hasCompiler && [...named, ...found].some((file) => TYPESCRIPT.test(file));
  const isRequired = (file: string): boolean => hasRequireHook && TYPESCRIPT.test(file);
  return {
    require: [
      ...(needsCompiler ? [literally(TYPESCRIPT_LOADER)] : []),
      ...(own.require ?? []),
      ...found.filter(isRequired),
    ],
    import: [...(own.import ?? []), ...found.filter((file) => !isRequired(file))],
  };
}

/** As Cucumber does, it takes the `features` folder that each path leads through. */
function featureFolders(paths: string[]): string[] {
  const named = paths.flatMap((path) => /^(?:[^*]*[\\/])?features(?=[\\/]|$)/.exec(path)?.[0] ?? []);
  return [...new Set((named.length ? named : ["features"]).map((folder) => resolve(folder)))].filter(existsSync);
}

function scriptsIn(folder: string, site: string | undefined): string[] {
  if (folder === site) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules" && !name.startsWith("."))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? scriptsIn(path, site) : SCRIPT.test(path) ? [path] : [];
    })
    .sort();
}

/** Cucumber takes each path for a pattern. */
export function literally(path: string): string {
  return path.replace(/[*?[(]/g, "[$&]");
}
