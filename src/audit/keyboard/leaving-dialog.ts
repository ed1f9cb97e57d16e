import { subjectsOf } from "../../visit/stops";
import type { Sweep } from "../sweep";
import type { Hold } from "./tour";

const CLOSES =
  /^(?:[x×✕✖]$|(?:close|cancel|dismiss|reject|decline|not now|no,? thanks|fermer|annuler|schließen|abbrechen|cerrar|cancelar)\b)/i;

/** How focus gets out of a dialog that holds it. Escape is the last resort, because it leaves the dialog closed. */
export function wayOutOf(sweep: Sweep, hold: Hold): Promise<"button" | "Escape" | undefined> {
  const { reader } = sweep.visit;
  const { stops } = hold;
  const find = async (): Promise<"button" | "Escape" | undefined> => {
    const closer = subjectsOf(stops.flatMap(({ speech }) => speech)).find(
      ({ role, name, states }) =>
        (role === "button" || role === "link") && CLOSES.test(name) && !states.includes("disabled"),
    );
    if (closer) {
      sweep.notes.add(`Focus is kept in a dialog. Its "${closer.name}" ${closer.role} was taken as the way out.`);
      return "button";
    }
    const inside = new Set<string | undefined>(stops.map(({ id }) => id));
    if (stops[0]?.at) await sweep.focus(stops[0].at);
    for (const key of ["Escape", "Tab"]) {
      await sweep.press(key);
      await sweep.rest();
      if (inside.has(await reader.focusId())) continue;
      sweep.notes.add("Focus was kept in a dialog until the check pressed Escape. The dialog was not opened again.");
      return "Escape";
    }
    return undefined;
  };
  return sweep.once(find, `way out ${stops.map(({ id }) => id).sort()}`);
}
