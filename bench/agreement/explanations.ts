// Tells whether a disagreement is one of the known differences between readers, and no more than that.
import type { DifferenceName } from "../../src/speech/differences";

export interface Disagreement {
  /** The markup of the widget that was used, and the steps up to this one. */
  html: string;
  steps: string[];
  /** What only one of the readers conveyed. */
  onlyVirtual: string[];
  onlyOrca: string[];
  orcaSaid: string;
}

const isOnly = (texts: string[], pattern: RegExp): boolean =>
  texts.length > 0 && texts.every((text) => pattern.test(text));
const isLast = ({ steps }: Disagreement, pattern: RegExp): boolean => pattern.test(steps.at(-1) ?? "");
const OPERATING = /activate|"Enter"|"Space"/;

const TESTS: Partial<Record<DifferenceName, (each: Disagreement) => boolean>> = {
  "collapsed select": (each) =>
    !each.onlyOrca.length && isOnly(each.onlyVirtual, /^collapsed$/) && each.orcaSaid.includes("opens menu"),
  "current item": (each) => !each.onlyOrca.length && isOnly(each.onlyVirtual, /^current page$/),
  "invalid state": (each) =>
    !each.onlyOrca.length && isOnly(each.onlyVirtual, /^invalid$/) && each.html.includes("checkbox"),
  "whole text area": (each) => !each.onlyVirtual.length && /entry \w+\n\w+/.test(each.orcaSaid),
  "keys, not a click": (each) => !each.orcaSaid && each.html.includes('<div role="button"') && isLast(each, OPERATING),
  "radio buttons": (each) =>
    each.html.includes("radio") && isLast(each, /"Down"/) && `${each.onlyOrca}` === "not checked",
  "native dialog": (each) => !each.onlyOrca.length && each.html.includes("<dialog") && isLast(each, /activate|press/),
  "region with its text": (each) =>
    !each.onlyVirtual.length && each.html.includes("outerHTML") && isLast(each, OPERATING),
  "atomic region": (each) =>
    !each.onlyOrca.length && !!each.orcaSaid && /beforeend.*role="(alert|status)"/.test(each.html),
};

export function explain(disagreement: Disagreement): string | undefined {
  return Object.entries(TESTS).find(([, test]) => test(disagreement))?.[0];
}
