// The `run_feature` tool. A feature that comes as text runs with Earshot's steps alone, in an empty folder.
import { mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { runInChild } from "../cucumber/child-run";
import { formats } from "../cucumber/formats";
import { literally } from "../cucumber/own-steps";
import { profile } from "../cucumber/profile";
import { projectProfile, settingsIn } from "../cucumber/project";
import { CouldNotTest } from "../errors";
import { OUTCOME_WORDS, type Run, verdictOf } from "../reporting/run";
import { loadRuns } from "../reporting/saved-runs";
import { overrideSettings } from "../settings/overrides";
import { FILES_REMEDY, type Permissions } from "./confinement";
import type { Outcome } from "./results";

const GUARD = literally(join(__dirname, "..", "..", "support", `mcp-guard${extname(__filename)}`));

/** What a browser or reader needs of the environment. */
const SYSTEM_VARIABLES =
  /^(?:PATH(?:EXT)?|HOME|USER\w*|TE?MP(?:DIR)?|LANG|LC_\w+|TZ|(?:WAYLAND_)?DISPLAY|XAUTHORITY|XDG_\w+|LD_LIBRARY_PATH|SYSTEM(?:ROOT|DRIVE)|WINDIR|COMSPEC|PROGRAM.*|(?:LOCAL)?APPDATA|\w+_PROXY|PLAYWRIGHT_BROWSERS_PATH|GUIDEPUP_\w+|EARSHOT_ORCA_\w+)$/i;

export interface FeatureRequest {
  text?: string;
  path?: string;
  /** Settings that win over the project's. */
  overrides: Record<string, unknown>;
  /** Passwords that the client typed in its session, by the variables that its recorded feature names. */
  typed: Record<string, string>;
}

export async function runFeature(
  { text, path, overrides, typed }: FeatureRequest,
  allowed: Permissions,
  signal: AbortSignal,
): Promise<Outcome> {
  if ((text === undefined) === (path === undefined)) throw new CouldNotTest('Give either "text" or "path".');
  if (path !== undefined && !allowed.allowFiles) throw new CouldNotTest(`Give the feature as "text". ${FILES_REMEDY}`);
  const project = path === undefined ? undefined : await projectProfile();
  const folder = await realpath(await mkdtemp(join(tmpdir(), "earshot-run-")));
  try {
    const settings = {
      ...overrideSettings(settingsIn(project), overrides),
      reports: join(folder, "reports"),
      update: false,
    };
    const feature = path === undefined ? join(folder, "given.feature") : resolve(path);
    if (text !== undefined) await writeFile(feature, text);
    // Naming a support file keeps the profile from looking for the project's own.
    const base = project ?? profile({}, { require: [GUARD] });
    const named = allowed.allowSecret ?? [];
    const earshot = JSON.parse(JSON.stringify(settings));
    const earshotPermissions = { allowFiles: !!allowed.allowFiles, allowSecret: [...named, ...Object.keys(typed)] };
    const inherited = Object.entries(process.env).filter(
      ([name]) => project || SYSTEM_VARIABLES.test(name) || named.includes(name),
    );
    const { passed, errors } = await runInChild(
      {
        ...base,
        ...formats(settings),
        paths: [feature],
        require: [...(base.require ?? []), GUARD],
        pluginOptions: { ...base.pluginOptions, earshot },
        worldParameters: { ...base.worldParameters, earshot, earshotPermissions },
      },
      { folder, cwd: project ? process.cwd() : folder, env: { ...Object.fromEntries(inherited), ...typed }, signal },
    );
    const [run] = await loadRuns([settings.reports]).catch(() => []);
    if (!run) throw new CouldNotTest(`The feature did not run. ${errors}`);
    return outcomeOf(run, passed, errors.replace(/^Report: .*/m, "").trim());
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function outcomeOf(run: Run, exitedWell: boolean, notes: string): Outcome {
  const verdict = verdictOf(run);
  const scenarios = run.scenarios.map(({ name, outcome, steps }) => ({
    name,
    outcome,
    steps: steps.map(({ keyword, text, outcome, speech, problem }) => ({
      step: `${keyword.trim()} ${text}`,
      outcome,
      announcements: speech.map((each) => each.text),
      error: problem?.message,
    })),
  }));
  const failures = scenarios.flatMap(({ name, outcome, steps }) => [
    `${OUTCOME_WORDS[outcome]}: ${name}`,
    ...steps.flatMap(({ step, error }) => (error ? [`    ${step}`, error.replace(/^/gm, "    ")] : [])),
  ]);
  const passed = exitedWell && verdict.outcome === "passed";
  return {
    lines: [
      `${verdict.text}.`,
      ...failures,
      ...run.problems.filter((each) => !notes.includes(each)),
      ...(notes ? [notes] : []),
    ],
    data: { passed, verdict: verdict.text, scenarios, problems: run.problems },
    matrix: run.matrices[0],
    isError: !passed && verdict.outcome !== "failed",
  };
}
