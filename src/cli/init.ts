import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { findBrowser } from "../app/web/find";
import { ensureBrowser } from "../app/web/install";
import { findConfigFile } from "../cucumber/project";
import { resolveSettings } from "../settings/settings";
import { writeNew } from "./new-file";
import { print, printJson, warn } from "./output";
import { commandToAddCucumber, detectPackageManager, runCommand } from "./package-manager";
import { CONFIG_FILE, EDITOR_FILE, STARTER_FILES, WORKFLOW_FILE, workflowFor } from "./starter-files";

export async function run(flags: { json?: boolean }): Promise<void> {
  const config = findConfigFile();
  const manager = await detectPackageManager();
  const [created, kept]: [string[], string[]] = [[], []];
  for (const [file, content] of Object.entries({ ...STARTER_FILES, [WORKFLOW_FILE]: workflowFor(manager) })) {
    // A folder of reports that is there already may be one that the team commits.
    if (file.startsWith("reports/") && existsSync("reports")) continue;
    if (file === CONFIG_FILE && config) kept.push(config);
    else (writeNew(file, content) ? created : kept).push(file);
  }
  const next = [
    config &&
      !mentionsEarshot(config) &&
      `Add Earshot to ${config}, which must be JavaScript. Pass your own profile as the second argument:\n` +
        STARTER_FILES[CONFIG_FILE].replace(" }) }", " }, yourProfile) }").trim(),
    !mentionsEarshot(EDITOR_FILE) &&
      `For step completion, add these to ${EDITOR_FILE}:\n${STARTER_FILES[EDITOR_FILE].trim()}`,
  ].filter((line) => typeof line === "string");

  if (!flags.json) print([...created.map((file) => `Created ${file}.`), ...kept.map((file) => `Kept your ${file}.`)]);
  const addCucumber = commandToAddCucumber(manager);
  if (addCucumber) warn(`Adding Cucumber to the project: ${addCucumber}`);
  if (addCucumber && !runCommand(addCucumber)) next.push(`Add Cucumber with "${addCucumber}".`);
  if (!(await hasBrowser(!flags.json))) next.push(`Get a browser with "${manager.exec} earshot doctor --install".`);
  next.push(`Run the first feature with "${manager.exec} cucumber-js".`);
  if (flags.json) printJson({ created, kept, next });
  else print(next);
}

function mentionsEarshot(file: string): boolean {
  return readFileSync(file, "utf8").includes("earshot");
}

/** In a terminal, it offers to install one. */
async function hasBrowser(mayAsk: boolean): Promise<boolean> {
  const settings = resolveSettings();
  if (settings.browserEndpoint || findBrowser(settings)) return true;
  if (!mayAsk || !process.stdin.isTTY || !process.stdout.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question("No browser was found. Download one now? Yes or no: ").catch(() => "no");
  terminal.close();
  if (!/^\s*y/i.test(answer)) return false;
  ensureBrowser(settings, print);
  return true;
}
