import { setTimeout as pause } from "node:timers/promises";
import { staticRules } from "../markup/axe";
import { markupRules } from "../markup/own";
import type { Sweep } from "../sweep";
import { language } from "./language";
import { loadMisfit } from "./language-fit";
import { emptyLinkWords, links } from "./links";
import { genericNames, names } from "./names";
import { fieldsAlike, landmarks, stockTitle } from "./structure";

/** Every rule that needs no key pressed. axe-core comes first, so a fault that both find goes by its better-known id. */
export async function readingRules(sweep: Sweep): Promise<void> {
  const judgesLanguage = sweep.ledger.wants("language-of-page", "language-of-part");
  // The language detector loads here while axe-core runs in the browser.
  await Promise.all([staticRules(sweep), judgesLanguage && pause(20).then(loadMisfit)]);
  for (const check of [names({ word: "control" }), names({ word: "image" }), links(false), landmarks])
    await check.run(sweep);
  if (judgesLanguage) await language().run(sweep);
  for (const rules of [stockTitle, genericNames, emptyLinkWords, fieldsAlike, markupRules]) await rules(sweep);
}
