import { existsSync } from "node:fs";
import { join } from "node:path";
import { perform } from "../actions/perform";
import { pageFacts } from "../app/web/injected/audit/elements";
import { audit } from "../audit/audit";
import type { Operated } from "../audit/operating/exploration";
import { guarded } from "../audit/operating/operate";
import { requireStep } from "../cucumber/declared-steps";
import { CouldNotTest, explainError, WrongSpeech } from "../errors";
import { countOf } from "../reporting/run";
import type { Settings } from "../settings/settings";
import { Secrets } from "../speech/secrets";
import { openMasked } from "../visit/output";
import { featureText, type Rehearse, scenariosFor } from "./generated-feature";
import { writeNew } from "./new-file";
import { EXIT, print, warn } from "./output";
import { cleaningUp, type Flags, settingsFor, visiting } from "./pages";

export async function run(pages: string[], flags: Flags & { out?: string }): Promise<number> {
  const settings = await settingsFor(flags);
  const { out = "features" } = flags;
  const isFile = /\.feature$/i.test(out);
  if (isFile && pages.length > 1) throw new CouldNotTest("Each page gets a feature of its own. Give --out a folder.");
  const files = pages.map((page) => (isFile ? out : join(out, `${stemOf(page)}.feature`)));
  const taken = files.find((file, at) => existsSync(file) || files.indexOf(file) < at);
  if (taken) throw new CouldNotTest(`${taken} is taken, and no file is replaced. Move it, or give --out another name.`);

  let code: number = EXIT.ok;
  await cleaningUp(async () => {
    for (const [at, page] of pages.entries()) {
      try {
        print(await generate(page, files[at] as string, settings));
      } catch (error) {
        warn(new Secrets().mask(`${page}: ${explainError(error)}`));
        code = EXIT.couldNot;
      }
    }
  });
  return code;
}

/** From the path alone, as the rest of an address may hold a secret. */
function stemOf(page: string): string {
  const path = page.replace(/^(?:[a-z]+:\/\/[^/]*|[\w.-]+:\d+)|\?.*$/gi, "").replace(/(?:index)?\.html?$/i, "");
  return (path.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["home"]).slice(-6).join("-").slice(0, 80);
}

function rehearsal(page: string, settings: Settings): Rehearse {
  return (steps) =>
    visiting(
      page,
      settings,
      async (visit, address) => {
        await openMasked(visit, address);
        let passed = 0;
        const rehearse = async (): ReturnType<Rehearse> => {
          try {
            for (const step of steps) {
              await perform(visit, requireStep(step.replace(/^\w+ /, "")), { folder: ".", note() {} });
              passed++;
            }
            await visit.rest("before verdict");
          } catch (error) {
            if (!(error instanceof WrongSpeech)) return undefined;
          }
          // Speech with a secret in it cannot be written down.
          return {
            passed,
            speech: visit.announcement.filter(({ neutral }) => visit.secrets.mask(neutral) === neutral),
          };
        };
        // The audit's own step brings its own guard.
        return steps.at(-1)?.endsWith(" should announce what it does") ? rehearse() : guarded(visit, rehearse);
      },
      true,
    );
}

function generate(page: string, file: string, settings: Settings): Promise<string> {
  const operated: Operated[] = [];
  const explore = visiting(
    page,
    settings,
    async (visit, address) => {
      await openMasked(visit, address);
      const { title = "" } = (await visit.reader.tabs.answer(visit.reader.tabs.page.evaluate(pageFacts))) ?? {};
      const { notJudged } = await audit(visit, { audit: "controls", operated });
      return { title, address, notJudged, secrets: visit.secrets };
    },
    true,
  );
  return explore.then(async ({ title, address, notJudged, secrets }) => {
    const { scenarios, left } = await scenariosFor(operated, rehearsal(page, settings));
    left.push(...notJudged.map(({ item, reason }) => `"${item}": ${reason}`));
    if (!scenarios.length)
      throw new CouldNotTest(["No control gave a scenario, so no file was written.", ...left].join("\n"));
    const base = settings.baseUrl?.replace(/\/*$/, "/");
    const path = base && address.startsWith(base) ? address.slice(base.length - 1) : address;
    if (!writeNew(file, secrets.mask(featureText(title || path, path, scenarios, left)))) {
      throw new CouldNotTest(`${file} is taken, and no file is replaced.`);
    }
    const known = countOf(scenarios.filter(({ problem }) => problem).length, "known issue");
    return `Wrote ${file}: ${countOf(scenarios.length, "scenario")}, with ${known}. Read it before you commit it.`;
  });
}
