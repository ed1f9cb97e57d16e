// Runs a feature as a whole process, on Earshot's compiled code or on the plain stack, with the same browser.
import { join } from "node:path";
import { findBrowser } from "../../src/app/web/find";
import { resolveSettings } from "../../src/settings/settings";
import { launch, ROOT, scratch } from "../../test/support/cucumber";

export type Stack = "earshot" | "plain";

const CONFIGS: Record<Stack, string> = {
  earshot: `require(${JSON.stringify(require.resolve("earshot/profile"))}).profile()`,
  plain: JSON.stringify({
    require: [join(__dirname, "plain-stack/steps.js")],
    format: ["progress", "html:reports/cucumber.html", "json:reports/cucumber.json"],
  }),
};

export function startRun(stack: Stack, feature: string, baseUrl: string): ReturnType<typeof launch> {
  const cwd = scratch({
    "features/bench.feature": feature,
    "cucumber.js": `module.exports = { default: ${CONFIGS[stack]} };`,
  });
  const browser = findBrowser(resolveSettings())?.executablePath;
  const env = { EARSHOT_BASE_URL: baseUrl, ...(browser && { EARSHOT_BROWSER_PATH: browser }) };
  return launch(process.execPath, [join(ROOT, "node_modules/@cucumber/cucumber/bin/cucumber.js")], { cwd, env });
}

/** In milliseconds. A run that fails has no time. */
export async function timeRun(stack: Stack, feature: string, baseUrl: string): Promise<number> {
  const start = performance.now();
  const { code, output } = await startRun(stack, feature, baseUrl).done;
  if (code !== 0) throw new Error(`The ${stack} run failed:\n${output.slice(0, 2000)}`);
  return performance.now() - start;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}
