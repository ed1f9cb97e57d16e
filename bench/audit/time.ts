// Times each check on HTML files: npm run check-times -- [--only pattern] page.html ...
import { basename, dirname } from "node:path";
import { parseArgs } from "node:util";
import { runCheck } from "../../src/audit/check";
import { focusIndicator } from "../../src/audit/focus-indicator";
import { language } from "../../src/audit/language";
import { links } from "../../src/audit/links";
import { names } from "../../src/audit/names";
import { reach } from "../../src/audit/reach";
import { landmarks } from "../../src/audit/structure";
import { tabStopSpeech } from "../../src/audit/tab-speech";
import { traps } from "../../src/audit/traps";
import { stopHosts } from "../../src/readers/hosts";
import { onPage, serveOffline } from "./site";

const CHECKS = {
  names: names({ word: "control" }),
  links: links(),
  landmarks,
  language: language("English"),
  "tab stop speech": tabStopSpeech(),
  reach,
  traps,
  "focus indicator": focusIndicator,
};

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: "string" } } });
  for (const file of positionals) {
    await onPage(await serveOffline(dirname(file)), basename(file), async (visit) => {
      for (const [name, check] of Object.entries(CHECKS).filter(([each]) => new RegExp(values.only ?? "").test(each))) {
        const start = performance.now();
        const { checked, findings } = await runCheck(visit, check);
        const seconds = ((performance.now() - start) / 1000).toFixed(2);
        console.log(`${basename(file)}: ${name}: ${seconds} s, ${checked} checked, ${findings.length} findings`);
      }
    });
  }
}

main().finally(stopHosts);
