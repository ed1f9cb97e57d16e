// axe-core's rules as ours: their criteria come from its tags, and the rest from the tables here.
import type { RuleMetadata } from "axe-core";
import { type CriterionNumber, isCriterion, levelOf } from "./criteria";
import { HURTS, type Rule, type RuleData, type Topic, toRule } from "./rule";

/** Our own rules judge these by what is heard, or by pressing keys. */
const REPLACED = /^(?:identical-links-same-purpose|focus-order-semantics|frame-tested|hidden-content|aria-text)$/;
/** It reads every style sheet over the network again. */
const SLOW = /^css-orientation-lock$/;
/**
 * Chromium and Firefox let the keyboard scroll any box. A small target is allowed if the browser sized it, or another
 * control does the same, which axe-core cannot tell: https://www.w3.org/TR/WCAG22/#target-size-minimum
 */
const UNSURE = /^(?:scrollable-region-focusable|target-size)$/;
const VISUAL = /^(?:color-contrast|link-in-text-block|target-size|meta-viewport|avoid-inline-spacing)/;

/** By the first pattern that fits. The criterion is for a best practice, which axe-core ties to none. */
const FAMILIES: [RegExp, Topic, CriterionNumber, RuleData["hurts"], remedy: string][] = [
  [/^color-contrast/, "appearance", "1.4.3", HURTS.lowVision, "Change the colour of the text or of its background."],
  [/^link-in-text-block/, "appearance", "1.4.1", HURTS.lowVision, "Underline the link."],
  [/^target-size/, "appearance", "2.5.8", HURTS.pointer, "Make it 24 pixels each way, or leave room around it."],
  [/^meta-viewport/, "appearance", "1.4.4", HURTS.lowVision, "Remove user-scalable and maximum-scale."],
  [/^avoid-inline/, "appearance", "1.4.12", HURTS.reading, "Remove !important from the spacing."],
  [/^(?:blink|marquee|meta-refresh)/, "media", "2.2.2", HURTS.reading, "Remove the element."],
  [/caption$(?<!fake-caption)/, "media", "1.2.2", HURTS.deaf, "Add a track of captions."],
  [/autoplay/, "media", "1.4.2", HURTS.listeners, "Remove autoplay, or give the player controls."],
  [/^label-content/, "names", "2.5.3", HURTS.voice, "Start the name with the visible text, or remove aria-label."],
  [/^document-title/, "title", "2.4.2", HURTS.listeners, "Add a title element that says what the page is."],
  [/lang/, "language", "3.1.1", HURTS.listeners, 'Set lang to a valid tag, such as "en".'],
  [/^frame-title/, "names", "4.1.2", HURTS.listeners, "Give each frame a title that says what it holds."],
  [/redundant-alt/, "names", "1.1.1", HURTS.listeners, 'Give the image alt="".'],
  [/-alt$/, "names", "1.1.1", HURTS.listeners, 'Give it a text alternative, or alt="" if it is decoration.'],
  [/table|^t[dh]-|^scope/, "tables", "1.3.1", HURTS.listeners, "Use caption, th and scope to match what is shown."],
  [/-name$|^label/, "names", "4.1.2", HURTS.listeners, "Give it visible text, a label element or aria-label."],
  [/multiple-labels/, "forms", "3.3.2", HURTS.listeners, "Keep one label. Use a legend for the question."],
  [/autocomplete/, "forms", "1.3.5", HURTS.pointer, "Use one of HTML's autocomplete values."],
  [/heading/, "headings", "1.3.1", HURTS.listeners, "Use h1 to h6, with text, one level at a time."],
  [/^(?:bypass|skip-link)/, "landmarks", "2.4.1", HURTS.keyboard, "Add a main landmark, and a link that skips to it."],
  [/^landmark|^region/, "landmarks", "1.3.1", HURTS.listeners, "Put content in landmarks that can be told apart."],
  [/list|dlitem/, "structure", "1.3.1", HURTS.listeners, "Put only items in a list, and items only in a list."],
  [/^tabindex/, "order", "2.4.3", HURTS.keyboard, "Use no tabindex above 0."],
  [/^accesskeys/, "keyboard reach", "2.1.1", HURTS.keyboard, "Give each access key to one element."],
  [
    /focusable|image-map/,
    "keyboard reach",
    "2.1.1",
    HURTS.keyboard,
    'Let the keyboard reach it, as with tabindex="0".',
  ],
  [/hidden-focus/, "tab stop speech", "4.1.2", HURTS.listeners, "Use inert in place of aria-hidden."],
  [/^nested/, "roles", "4.1.2", HURTS.listeners, "Put the controls side by side, not one inside the other."],
  [/./, "roles", "4.1.2", HURTS.listeners, "Correct the role or the ARIA attribute, or use a native element."],
];

const FAULTS: [RegExp, string][] = [
  [/^(?!label-content|table-).*-name$|(?<!redundant)-alt$|^label$|^frame-title$/, "name"],
  [/^document-title/, "title"],
  [/lang/, "language"],
  [/^landmark-(?:unique|no-duplicate)/, "landmark"],
  [/^p-as-heading/, "heading"],
  [/^td-has-header/, "headers"],
  [/^aria-hidden-focus/, "hidden focus"],
  [/^color-contrast/, "contrast"],
  [/^meta-viewport/, "zoom"],
  [/^meta-refresh/, "refresh"],
  [/^tabindex/, "order"],
];

function fromAxe({ ruleId: id, help, tags }: RuleMetadata): Rule {
  const [, topic, related, hurts, remedy] = FAMILIES.find(([ids]) => ids.test(id)) as (typeof FAMILIES)[number];
  const cited = tags
    .map((tag) => tag.replace(/^wcag(\d)(\d)(\d+)$/, "$1.$2.$3"))
    .filter(isCriterion)
    .sort((a, b) => levelOf(a).length - levelOf(b).length);
  const [first = related, ...others] = cited;
  const isSure = cited.length > 0 && levelOf(first) !== "AAA" && !tags.includes("experimental") && !UNSURE.test(id);
  return toRule(id, "axe-core", {
    title: help,
    criteria: [first, ...others],
    kind: isSure ? "finding" : "advice",
    part: VISUAL.test(id) ? "visual" : "screen reader",
    topic,
    hurts,
    remedy,
    fault: FAULTS.find(([ids]) => ids.test(id))?.[1],
  });
}

export function axeRules(): Rule[] {
  const axe: typeof import("axe-core") = require("axe-core/axe.min.js");
  return axe
    .getRules()
    .filter(({ ruleId, tags }) => !tags.includes("deprecated") && !REPLACED.test(ruleId) && !SLOW.test(ruleId))
    .map(fromAxe);
}
