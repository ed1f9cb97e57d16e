// Sent to the page as source text, so it uses nothing from outside itself.

/** Pages often make an element focusable only until it loses focus, as GOV.UK's error summary does. */
export function focusAgain(element: HTMLElement): void {
  element.focus();
  if (element.matches(":focus") || element.hasAttribute("tabindex")) return;
  element.tabIndex = -1;
  element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  element.focus();
}
