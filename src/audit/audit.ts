import type { Visit } from "../visit/visit";
import { type Check, type CheckResult, runCheck } from "./check";
import { focusIndicator } from "./focus-indicator";
import { language } from "./language";
import { links } from "./links";
import { names } from "./names";
import { reach } from "./reach";
import { headingLevels, landmarks, title } from "./structure";
import { tabStopSpeech } from "./tab-speech";
import { traps } from "./traps";

/** Those that only read come first. The search for traps is last, because its Escape may close a dialog. */
const PARTS = [
  title,
  language(),
  headingLevels,
  names({ word: "control" }),
  names({ word: "image" }),
  links(false),
  landmarks,
  reach,
  tabStopSpeech(false),
  focusIndicator,
  traps,
];

/** Every check, each where the page has something for it. */
export const wholeAudit: Check = {
  expectation: "the page to pass the screen reader audit",
  subject: "item",
  async run(sweep) {
    const isEmpty = !(await sweep.visit.reader.move({ to: "first" }));
    let checked = 0;
    for (const part of PARTS) checked += await part.run(sweep);
    return isEmpty ? 0 : checked;
  },
};

/** `checked` is 0 when the reader announced nothing on the page, which is no pass. */
export function audit(visit: Visit): Promise<CheckResult> {
  return runCheck(visit, wholeAudit);
}
