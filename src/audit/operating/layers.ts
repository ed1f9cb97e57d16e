// How a dialog, a menu or a box that has just opened takes focus, holds it and gives it back.
import { isSeen } from "../../app/web/injected/audit/changes";
import { isFocusLost, takesKeys } from "../../app/web/injected/audit/control-facts";
import { isShown } from "../../app/web/injected/audit/elements";
import { leaksFrom } from "../keyboard/dialog-focus";
import { noteFocus } from "../keyboard/noting";
import type { Spot, Sweep } from "../sweep";
import type { Fault } from "./judge";
import type { Observation } from "./observe";

export interface LayerFault extends Fault {
  /** The keys that show it, once the layer is open. */
  keys?: string[];
}

export async function judgeLayer(
  sweep: Sweep,
  opener: Spot,
  { layer, speech, control }: Observation,
): Promise<LayerFault[]> {
  if (!layer) return [];
  const faults: LayerFault[] = [];
  const { kind, isModal, hasFocus, firstStop, frame } = layer;
  const isDialog = kind.endsWith("dialog");
  const what = isDialog ? "dialog" : kind === "menu" ? "menu" : "layer";
  const isPopup = control?.after.expanded === "true" && !isModal;
  const isOpen = (): Promise<boolean> => sweep.ask(layer, isSeen);

  if (!hasFocus && (kind === "menu" || isPopup || (!isModal && speech.length))) return [];
  if (!hasFocus) faults.push({ rule: "dialog-takes-focus", problem: `A ${what} opens, and focus stays behind it.` });
  else if (kind === "box" && !isPopup)
    faults.push({ rule: "layer-role", problem: "A layer opens over the page, but is not announced as a dialog." });

  const start = hasFocus ? await noteFocus(sweep) : firstStop ? { frame, id: firstStop } : undefined;
  if (start && (isDialog ? isModal : kind === "box" && !isPopup)) {
    const [leak] = await leaksFrom(sweep, layer, start);
    // A popover that closes when focus leaves it has let nothing out.
    if (!(await isOpen())) return faults;
    const problem = `${leak?.keys} takes focus out of the ${what}, to "${leak?.stop.text}" behind it.`;
    if (leak) faults.push({ rule: isModal ? "dialog-holds-focus" : "layer-holds-focus", problem, keys: [leak.keys] });
    await sweep.focus(start);
  }

  // A tooltip that focus has opened takes the first press.
  for (let presses = 0; presses < 2 && (await isOpen()); presses++) {
    await sweep.press("Escape");
    await sweep.rest();
  }
  if (await isOpen()) {
    const problem = `Escape does not close the ${what}.`;
    return kind === "alert dialog" || kind === "menu"
      ? faults
      : [...faults, { rule: "dialog-escape", problem, keys: ["Escape"] }];
  }
  if (!hasFocus) return faults;
  const isLost = await sweep.answer(frame.evaluate(isFocusLost));
  const isAstray = isDialog && (await sweep.ask(opener, isShown)) && !(await sweep.ask(opener, takesKeys));
  if (isLost || isAstray) {
    const problem = `When Escape closes the ${what}, focus ${isLost ? "is lost" : "does not go back to the control that opened it"}.`;
    faults.push({ rule: "dialog-returns-focus", problem, keys: ["Escape"] });
  }
  return faults;
}
