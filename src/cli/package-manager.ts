// The project's package manager, which `init` follows in its workflow and in what it prints.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const CUCUMBER = "@cucumber/cucumber";
/** Yarn 1's `exec` drops a command's flags, such as `--install`. */
const EXEC: Record<string, string> = { npm: "npx", yarn: "yarn run" };

export interface PackageManager {
  /** The steps of a GitHub workflow that get it, once Node is there. */
  setUp: string[];
  installLocked: string;
  /** What goes before the name of an installed command. */
  exec: string;
  addDev: string;
}

export async function detectPackageManager(): Promise<PackageManager> {
  const { detect, getUserAgent, resolveCommand } = await import("package-manager-detector");
  const found = await detect();
  const agent = found?.agent ?? getUserAgent() ?? "npm";
  const spell = (kind: "frozen" | "add" | "execute-local", ...args: string[]): string => {
    const { command, args: all } = resolveCommand(agent, kind, args) ?? { command: "npm", args };
    return [command, ...all].join(" ");
  };
  // The action refuses a version when package.json names one too.
  const pnpmVersion = /^pnpm\/(\d+)/.exec(process.env.npm_config_user_agent ?? "")?.[1] ?? "latest";
  const setUp: Record<string, string> = {
    pnpm: `uses: pnpm/action-setup@v4${found?.version ? "" : `\n  with: { version: ${pnpmVersion} }`}`,
    yarn: "run: corepack enable",
    bun: "uses: oven-sh/setup-bun@v2",
  };
  return {
    setUp: [setUp[agent.replace(/@.*/, "")] ?? []].flat(),
    installLocked: spell("frozen"),
    exec: EXEC[agent] ?? spell("execute-local", "").trim(),
    addDev: spell("add", "-D"),
  };
}

/**
 * npm puts a peer dependency where a team's own steps can import it. pnpm hides it and Yarn leaves it out. pnpm and Bun
 * pick Cucumber 13 also on a Node that cannot run it. This gives the command that adds the right one, if that is needed.
 */
export function commandToAddCucumber({ addDev }: PackageManager): string | undefined {
  const manifest = existsSync("package.json") ? readFileSync("package.json", "utf8") : "";
  if (!manifest.includes('"earshot"') || manifest.includes(`"${CUCUMBER}"`)) return undefined;
  const needsTwelve = Number.parseInt(process.versions.node, 10) < 22;
  const inProject = cucumberVersionFrom(process.cwd());
  if (inProject && (!needsTwelve || inProject.startsWith("12."))) return undefined;
  // Two copies would not share their steps.
  return `${addDev} ${CUCUMBER}@${needsTwelve ? "12" : (cucumberVersionFrom(__dirname) ?? "13")}`;
}

/** Tells whether it worked. Standard output may be carrying JSON, so progress goes to standard error. */
export function runCommand(command: string): boolean {
  return spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] }).status === 0;
}

/** Of the copy that `import` would find. `require` also looks in NODE_PATH, which pnpm sets. */
function cucumberVersionFrom(folder: string): string | undefined {
  const manifest = join(folder, "node_modules", CUCUMBER, "package.json");
  if (existsSync(manifest)) return require(manifest).version;
  return dirname(folder) === folder ? undefined : cucumberVersionFrom(dirname(folder));
}
