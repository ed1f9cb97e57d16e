import { native, walk } from "../dom";

/**
 * The elements that may have a role, given the tags that have it by nature, and those that may be a modal dialog.
 * Gives nothing where the DOM cannot tell, or where asking about each would cost more than the whole tree.
 * `notice` is shown every element on the way.
 */
export function findCandidates(tags: string, notice: (element: Element) => void): Element[] | undefined {
  const [ALWAYS_WORTH_IT, SHARE_WORTH_IT] = [20, 0.4];
  const NO_ITEMS = "none presentation group region list row cell gridcell img alert status".split(" ");
  const selector = `${tags},dialog,[role]:not(${NO_ITEMS.map((role) => `[role=${role}]`)})`;
  const found: Element[] = [];
  let [seen, canTell] = [0, !!document.documentElement && document.designMode !== "on"];
  if (canTell) {
    walk(document.documentElement, (element) => {
      const { display, contentVisibility } = getComputedStyle(element);
      const { localName } = native(element);
      seen++;
      // A custom element can take a role without an attribute.
      if (localName.includes("-") || native(element).matches(selector)) found.push(element);
      if (display === "none") return false;
      notice(element);
      // A player's controls are not in the DOM, and content that is skipped has to be revealed first.
      if (contentVisibility === "auto" || localName === "video" || localName === "audio") canTell = false;
      return canTell;
    });
  }
  return canTell && found.length <= ALWAYS_WORTH_IT + seen * SHARE_WORTH_IT ? found : undefined;
}
