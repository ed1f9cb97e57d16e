/** Leaves out the browser's own focus ring, or puts it back. A page's own outlines win over a layer. */
export function setFocusRing(isShown: boolean): void {
  const world = globalThis as { earshotNoRing?: CSSStyleSheet };
  world.earshotNoRing ??= new CSSStyleSheet();
  const sheet = world.earshotNoRing;
  sheet.replaceSync("@layer { :focus-visible { outline-style: none } }");
  const others = document.adoptedStyleSheets.filter((each) => each !== sheet);
  document.adoptedStyleSheets = isShown ? others : [...others, sheet];
}
