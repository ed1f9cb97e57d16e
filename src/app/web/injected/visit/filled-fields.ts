import { findAll, matches } from "../dom";

export interface FilledField {
  value: string;
  label: string;
  isPassword: boolean;
}

/** The fields that could hold a password, hidden or on show. */
export function readFilledFields(): FilledField[] {
  return (findAll("input") as HTMLInputElement[])
    .filter(({ type, value }) => value && (type === "password" || type === "text"))
    .map(({ type, value, autocomplete, labels, ariaLabel }) => ({
      value,
      label: ariaLabel ?? labels?.[0]?.textContent ?? "",
      isPassword: type === "password" || autocomplete.endsWith("-password"),
    }));
}

export function isPasswordField(element: Element): boolean {
  return matches(element, "input[type=password i]");
}

export function fieldValue(element: Element): string | undefined {
  return (element as HTMLInputElement).value;
}
