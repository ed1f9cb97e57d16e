// Runs in the page.

export interface FilledField {
  value: string;
  label: string;
  isPassword: boolean;
}

/** The fields that could hold a password, hidden or on show. */
export function readFilledFields(): FilledField[] {
  const inputsIn = (root: Document | ShadowRoot): HTMLInputElement[] =>
    Array.from(root.querySelectorAll("*")).flatMap((element) => {
      if (element instanceof HTMLInputElement) return element;
      return element.shadowRoot ? inputsIn(element.shadowRoot) : [];
    });
  return inputsIn(document)
    .filter(({ type, value }) => value && (type === "password" || type === "text"))
    .map(({ type, value, autocomplete, labels, ariaLabel }) => ({
      value,
      label: ariaLabel ?? labels?.[0]?.textContent ?? "",
      isPassword: type === "password" || autocomplete.endsWith("-password"),
    }));
}
