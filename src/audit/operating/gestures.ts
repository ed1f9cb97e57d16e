// How each kind of control is operated, and the steps that do the same.
import type { ControlFacts } from "../../app/web/injected/audit/control-facts";
import type { Subject } from "../../speech/announcement";
import type { Gesture } from "./observe";

const KEYS: [RegExp, string[]][] = [
  [/^(?:checkbox|radio button|switch)$/, ["Space", "Enter"]],
  [/^(?:slider|spin button)$/, ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"]],
  [/^list box$/, ["ArrowDown", "ArrowUp"]],
  [/^combo box$/, ["ArrowDown", "Enter", "Space"]],
  [/^tree item$/, ["Enter", "Space", "ArrowRight"]],
  [/^link$/, ["Enter"]],
];

/** In the order in which they are tried, until one does something. */
export function gesturesFor({ role }: Subject, { isNative, isSelect, takesText, submits }: ControlFacts): Gesture[] {
  if (takesText && submits) return [{ key: "Enter" }];
  if (takesText)
    return role === "combo box"
      ? [{ key: "ArrowDown" }, { text: "a" }]
      : [{ text: /number|spin|telephone/.test(role) ? "1" : "a" }];
  if (isSelect) return [{ key: "ArrowDown" }, { key: "ArrowUp" }];
  const keys = KEYS.find(([roles]) => roles.test(role))?.[1] ?? ["Enter", "Space"];
  const isClicked = keys.includes("Enter");
  // A native control clicks itself on its key, but a script may be waiting for the pointer to go down.
  return [
    ...keys.slice(0, isNative && isClicked && role !== "combo box" ? 1 : undefined).map((key) => ({ key })),
    ...(isClicked ? ["click" as const] : []),
  ];
}

export const pressing = (key: string): string => `I press "${key}"`;

export const keySteps = (target: string, key: string): string[] => [
  `I move to ${target}`,
  "I switch to focus mode",
  pressing(key),
];

export function stepsFor(target: string, gesture: Gesture, { takesText }: ControlFacts): string[] {
  if (gesture !== "click" && "text" in gesture) return [`I type "${gesture.text}" into ${target}`];
  const activates = gesture === "click" || (!takesText && /^(?:Enter|Space)$/.test(gesture.key));
  return activates ? [`I activate ${target}`] : keySteps(target, gesture.key);
}
