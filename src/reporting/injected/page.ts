// What the report's scripts share.

export function all<Kind extends Element = HTMLElement>(selector: string, within: ParentNode = document): Kind[] {
  return [...within.querySelectorAll<Kind>(selector)];
}

/** Also for elements that are built later. */
export function onClick(selector: string, handle: (element: HTMLElement) => void): void {
  document.addEventListener("click", ({ target }) => {
    const element = (target as Element).closest<HTMLElement>(selector);
    if (element) handle(element);
  });
}

/** Changes a button's visible words. The rest of its name is for a screen reader. */
export function relabel(button: HTMLElement, words: string): void {
  button.firstElementChild?.replaceChildren(words);
}
