import { childrenOf, findAll, isRendered, matches, native, walk } from "../dom";

const LABELS = ["aria-label", "alt", "title", "placeholder"];
const BLOCKS = "p,li,dt,dd,td,th,h1,h2,h3,h4,h5,h6,a,button,label,legend,caption,figcaption,summary";

/** Every text, block of text and label in the document. */
export function listTexts(): string[] {
  const texts: (string | null)[] = [];
  walk(document.documentElement, (each) => {
    if (matches(each, "script,style")) return false;
    const element = native(each);
    const labels = element.ariaLabelledByElements?.map(native) ?? [];
    if (labels.length > 1) texts.push(labels.map((label) => label.ariaLabel ?? label.textContent).join(" "));
    for (const name of LABELS) texts.push(element.getAttribute(name));
    if (element.childElementCount && element.matches(BLOCKS) && !element.querySelector("p,li,td")) {
      texts.push(element.textContent);
    }
    for (const child of childrenOf(each)) if (child instanceof Text) texts.push(child.data);
    return true;
  });
  return texts.filter((text): text is string => !!text?.trim());
}

export function rendersAny(selector: string): boolean {
  return findAll(selector).some(isRendered);
}
