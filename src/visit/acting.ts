// Steps that operate the page.
import { setTimeout as pause } from "node:timers/promises";
import { parseChord } from "../app/web/keys";
import { CouldNotTest } from "../errors";
import { LIMITS } from "../limits";
import { describeTarget, type Target, travelTo } from "./finding";
import { typeGuarded } from "./secret-fields";
import { asField } from "./target";
import type { Visit } from "./visit";

/** Activates the target, or the item under the cursor. */
export function activate(visit: Visit, target?: Target): Promise<void> {
  const action = `activating ${target ? describeTarget(target) : "the current item"}`;
  return visit.act(action, () => visit.reader.activate(), target && (() => travelTo(visit, target)));
}

export async function press(visit: Visit, keys: string, times = 1): Promise<void> {
  const chord = parseChord(keys);
  if (!(times >= 1 && times <= LIMITS.keyRepeats)) {
    throw new CouldNotTest(`A key cannot be pressed ${times} times. Give 1 to ${LIMITS.keyRepeats}.`);
  }
  await visit.act(`pressing "${keys}"${times > 1 ? ` ${times} times` : ""}`, async () => {
    for (let pressed = 0; pressed < times; pressed++) {
      if (pressed) await visit.rest("after action");
      await visit.reader.press(chord);
    }
  });
}

/** Types where the cursor is. */
export function type(visit: Visit, text: string, isSecret = false): Promise<void> {
  return visit.act("typing", async () => {
    await visit.reader.focusCursor();
    await typeGuarded(visit, text, isSecret);
  });
}

/** Replaces what the field holds, as typing does after tabbing into it. */
export function typeInto(visit: Visit, text: string, given: Target | string, isSecret = false): Promise<void> {
  const target = asField(given);
  const { reader } = visit;
  const travel = async (): Promise<void> => {
    const field = await travelTo(visit, target);
    const obstacle = field?.states.find((state) => state === "disabled" || state === "read only");
    if (obstacle) throw visit.wrongSpeech(`Expected to type into ${describeTarget(target)}, but it is ${obstacle}.`);
  };
  const replace = async (): Promise<void> => {
    await reader.focusCursor();
    await reader.during(() => reader.tabs.answer(reader.tabs.page.keyboard.press("ControlOrMeta+a")));
    await (text ? typeGuarded(visit, text, isSecret) : reader.press({ modifiers: [], key: "Backspace" }));
  };
  return visit.act(`typing into ${describeTarget(target)}`, replace, travel);
}

/** Types the value of an environment variable, which from then on is masked in every output. */
export async function typeSecret(visit: Visit, variable: string, field?: Target | string): Promise<void> {
  const secret = process.env[variable];
  if (!secret) throw new CouldNotTest(`The environment variable ${variable} is not set. Set it to the secret to type.`);
  visit.secrets.add(secret);
  await (field ? typeInto(visit, secret, field, true) : type(visit, secret, true));
}

/** Listens for a while, without starting a new announcement. */
export async function wait(visit: Visit, seconds: number): Promise<void> {
  if (!(seconds >= 0 && seconds <= LIMITS.waitSeconds)) {
    throw new CouldNotTest(`A step cannot wait ${seconds} seconds. Give 0 to ${LIMITS.waitSeconds}.`);
  }
  // The browser keeps the process alive. The timer must not, or it would hold up Ctrl+C.
  await visit.reader.during(() => pause(seconds * 1000, undefined, { ref: false }));
}
