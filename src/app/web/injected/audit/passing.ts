// Lets a run of Tab presses through for as long as each comes to a control that has been heard, and nothing stirs.
import { closest, getActiveElement, matches, native } from "../dom";
import { ask } from "../events";
import type { OwnWorldOutlook, Question } from "../outlook";
import { DATED, elementsAmong, namedBy } from "./elements";
import type { StopFacts, StopRecorder } from "./tab-stops";

export type Passer = ReturnType<typeof createPasser>;

/** One tab stop each, and heard for what they are. */
const PLAIN = `:is(a[href],button,summary,select:not([size],[multiple]),textarea,input):not(${DATED},[role],[aria-activedescendant])`;

/** Changes with whatever would change the control's role or name. */
function sourceOf(control: Element): string {
  const parts = [control, ...((control as HTMLInputElement).labels ?? []), ...namedBy(control, "aria-labelledby")];
  return parts.map((part) => native(part).outerHTML + native(part as HTMLElement).innerText).join();
}

/** `ids` are those of the controls as they were heard just now. */
export function createPasser({ ids, recorder }: { ids: number[]; recorder: StopRecorder }) {
  const sources = new Map(elementsAmong(ids).map((control) => [control, sourceOf(control)]));
  let passed: StopFacts[] = [];
  let listening = new AbortController();
  let noteArrival = (): boolean => false;

  return {
    /** `question` asks for the work that a tour would wait for after a press. */
    begin(question: Question): void {
      const seen = new Set([getActiveElement()]);
      let [presses, isHalted] = [0, false];
      noteArrival = () => {
        const control = getActiveElement();
        const outlook = ask<OwnWorldOutlook>("outlook", question);
        isHalted ||= !outlook || outlook.isAwaited || outlook.isOpaque || seen.has(control);
        isHalted ||= !control || !matches(control, PLAIN) || !!closest(control, "[aria-hidden=true i]");
        isHalted ||= sources.get(control as Element) !== sourceOf(control as Element);
        if (!isHalted) passed.push(recorder.noteFocus(true) as StopFacts);
        seen.add(control);
        return !isHalted;
      };
      const gate = (event: Event): void => {
        if (event.type === "keydown" && presses++) noteArrival();
        if (!isHalted) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      };
      [passed, listening] = [[], new AbortController()];
      for (const type of ["keydown", "keyup"])
        addEventListener(type, gate, { capture: true, signal: listening.signal });
    },
    /** The stops that were passed, in order. Focus is on the last of them, or on the stop after it. */
    end(): StopFacts[] {
      listening.abort();
      noteArrival();
      return passed;
    },
  };
}
