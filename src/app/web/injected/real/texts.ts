// Sent to the page as source text, so it uses nothing from outside itself.

/** Every text, block of text and label in the document and its open shadow roots. */
export function listTexts(): string[] {
  const LABELS = ["aria-label", "alt", "title", "placeholder"];
  const BLOCKS = "p,li,dt,dd,td,th,h1,h2,h3,h4,h5,h6,a,button,label,legend,caption,figcaption,summary";
  const texts: (string | null)[] = [];
  const roots: Node[] = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node instanceof Element) {
        if (node.shadowRoot) roots.push(node.shadowRoot);
        const labels = node.ariaLabelledByElements ?? [];
        if (labels.length > 1) texts.push(labels.map((label) => label.ariaLabel ?? label.textContent).join(" "));
        for (const name of LABELS) texts.push(node.getAttribute(name));
        if (node.childElementCount && node.matches(BLOCKS) && !node.querySelector("p,li,td"))
          texts.push(node.textContent);
      } else if (!node.parentElement?.matches("script,style")) texts.push(node.nodeValue);
    }
  }
  return texts.filter((text): text is string => !!text?.trim());
}
