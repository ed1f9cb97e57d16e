import { idOf } from "../elements";
import { Content, type Report, type Suspect } from "./content";
import { formRules } from "./forms";
import { linkRules } from "./links";
import { pointerRules } from "./pointer";
import { tableRules } from "./tables";
import { textRules } from "./text";
import { visualRules } from "./visual";

/** Runs our own rules on the markup of this document, or of those elements of the scope that are in it. */
export function inspectMarkup({ scope, isVisual }: { scope: number[]; isVisual: boolean }): Suspect[] {
  const content = new Content(scope);
  const suspects: Suspect[] = [];
  const report: Report = (rule, element, problem, kind) =>
    void suspects.push({ rule, id: idOf(element), problem, kind });
  for (const rules of [formRules, tableRules, linkRules, textRules, pointerRules]) rules(content, report);
  if (isVisual) visualRules(content, report);
  return suspects;
}
