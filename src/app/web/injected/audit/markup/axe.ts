// Runs axe-core on one document.
import type axeCore from "axe-core";
import { findAll, getModal, lineage, native, unseen } from "../../dom";
import { attribute, elementsAmong, idOf, namedBy, textOf } from "../elements";
import { finishAnimations } from "../screenshot-prep";

export interface AxeFault {
  rule: string;
  id: number;
  /** What axe-core says is wrong. */
  details: string[];
  /** axe-core leaves it to a person. */
  needsReview: boolean;
}

const world = globalThis as { axe?: typeof axeCore; earshotHasAxe?: boolean };

export const hasAxe = (): boolean => !!world.earshotHasAxe;

export function installAxe(source: string): void {
  new Function("module", "define", source)();
  world.earshotHasAxe = true;
}

/**
 * A field named "children" or "matches" hides that member of its form from axe-core. Such a field is given to no
 * form meanwhile. https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem
 */
function detachFieldsThatHideMembers(): () => void {
  const hides = (name: string): boolean =>
    name in Element.prototype && !/^(?:id|role|slot|part|prefix|before|after|remove)$/.test(name);
  const fields = findAll("form :is(input,select,textarea,button,fieldset,output,object):not([form])").filter(
    (field) => hides(attribute(field, "name")) || hides(attribute(field, "id")),
  );
  if (!fields.length) return () => {};
  unseen(() => fields.map((field) => field.setAttribute("form", "")));
  return () => unseen(() => fields.map((field) => field.removeAttribute("form")));
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const lettersOfName = (element: Element): string =>
  lettersOf(namedBy(element, "aria-labelledby").map(textOf).join("") || attribute(element, "aria-label"));

/** axe-core misses a label in a name that has commas between its parts, or leaves out a number in front of it. */
function hasLabelInName(element: Element): boolean {
  return lettersOfName(element).includes(lettersOf(textOf(element).replace(/^\d+[.)]/, "")));
}

/** The lines after the first may be a description, which the name need not hold. */
function hasFirstLineInName(element: Element): boolean {
  const lines = (element as HTMLElement).innerText?.split("\n") ?? [];
  const first = lines.find((line) => /\p{L}/u.test(line));
  return !!first && lettersOfName(element).includes(lettersOf(first));
}

/** WCAG asks no contrast of an inactive control, which axe-core knows only by its attributes. */
function looksDisabled(element: Element): boolean {
  const classes = lineage(element)
    .slice(0, 3)
    .flatMap((each) => [...native(each).classList]);
  return classes.some((name) => /^(?![\w-]*(?:not|non)-)[\w-]*disabled$/i.test(name));
}

/** A wrong child of a menu or a list is one fault, which axe-core finds in the parent, the child and the child's child. */
const OF_WRONG_CHILD = /^(?:listitem|aria-required-parent)$/;

export async function runAxe(given: { rules: string[]; reviewed: string[]; scope: number[] }): Promise<AxeFault[]> {
  const own = elementsAmong(given.scope);
  const modal = getModal();
  // Text that is still fading in would be judged by a colour that it does not keep.
  finishAnimations(document.getAnimations());
  const reattach = detachFieldsThatHideMembers();
  try {
    const { violations, incomplete } = await (world.axe as typeof axeCore).run(own.length ? own : (modal ?? document), {
      runOnly: given.rules,
      resultTypes: ["violations", "incomplete"],
      reporter: "v2",
      elementRef: true,
      selectors: false,
      iframes: false,
      preload: false,
    });
    const parents = violations.find(({ id }) => id === "aria-required-children")?.nodes.map(({ element }) => element);
    const isTold = (rule: string, element: Element): boolean =>
      OF_WRONG_CHILD.test(rule) && lineage(element).some((each, at) => at && parents?.includes(each as HTMLElement));
    return [...violations, ...incomplete.filter(({ id }) => given.reviewed.includes(id))].flatMap((result) =>
      result.nodes
        .filter(({ element }) => result.id !== "label-content-name-mismatch" || !hasLabelInName(element as Element))
        .filter(({ element }) => !isTold(result.id, element as Element))
        .map(({ element, any, all, none }) => ({
          rule: result.id,
          id: idOf(element as Element),
          // Any one of several ways would mend it, and a list of those that were not taken says nothing more.
          details: [...(any.length === 1 ? any : []), ...all, ...none].map(({ message }) => message),
          needsReview:
            !violations.includes(result) ||
            (result.id === "label-content-name-mismatch" && hasFirstLineInName(element as Element)) ||
            (result.id.startsWith("color-contrast") && looksDisabled(element as Element)),
        })),
    );
  } finally {
    reattach();
  }
}
