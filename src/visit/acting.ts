// Steps that operate the page.
import { parseChord } from "../app/web/keys";
import { CouldNotTest } from "../errors";
import { LIMITS } from "../limits";
import { isPartRole } from "../speech/roles";
import { throwIfCancelled } from "./cancelling";
import { travelTo } from "./finding";
import { withoutFocusRing } from "./focus-ring";
import { currentOperand, expectEnabled } from "./input";
import { pressAsPerson } from "./modes";
import { knowsParts } from "./stops";
import { describeTarget, type Target } from "./target";
import type { Visit } from "./visit";

/** Activates the target, or the item under the cursor. */
export function activate(visit: Visit, target?: Target): Promise<void> {
  const { reader } = visit;
  const what = target ? describeTarget(target) : "the current item";
  const purpose = `activate ${what}`;
  const travel = async (): Promise<void> => {
    if (!target) return expectEnabled(visit, await currentOperand(visit, purpose));
    const subject = await travelTo(visit, target);
    // A reader that has the browser's own tree says of every control whether it is disabled.
    const isSaid = knowsParts(visit) && !isPartRole(target.role);
    await expectEnabled(visit, { purpose, subject, element: isSaid ? undefined : await reader.cursorElement?.() });
  };
  return visit.act(`activating ${what}`, () => reader.activate(), travel);
}

export async function press(visit: Visit, keys: string, times = 1): Promise<void> {
  const chord = parseChord(keys);
  if (!(times >= 1 && times <= LIMITS.keyRepeats)) {
    throw new CouldNotTest(`A key cannot be pressed ${times} times. Give 1 to ${LIMITS.keyRepeats}.`);
  }
  const pressAll = async (): Promise<void> => {
    for (let pressed = 0; pressed < times; pressed++) {
      throwIfCancelled(visit);
      if (pressed) await visit.rest("after action");
      await pressAsPerson(visit, chord, keys);
    }
  };
  await visit.act(`pressing "${keys}"${times > 1 ? ` ${times} times` : ""}`, () =>
    times > 1 && chord.key === "Tab" ? withoutFocusRing(visit, pressAll) : pressAll(),
  );
}
