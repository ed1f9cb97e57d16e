// Brings the page to a control: back to its fresh state if it has left that, then through what opens the control.
import {
  type ControlFacts,
  controlFacts,
  enterWidget,
  isCurrentItem,
  takesKeys,
} from "../../app/web/injected/audit/control-facts";
import type { Spot, Sweep } from "../sweep";
import { type Control, listControls, spotOfControl } from "./controls";
import { type FreshState, fingerprintOf } from "./fresh-state";
import { type Gesture, perform } from "./observe";

/** One control that has to be operated to come to another. */
export interface Opener {
  key: string;
  gesture: Gesture;
  steps: string[];
}

export interface Located {
  control: Control;
  spot: Spot;
  facts: ControlFacts;
  takesKeys: boolean;
}

const MOST_ARROWS = 30;

/** Its message says why a control can neither pass nor fail. */
export class NotJudged extends Error {}

export class Places {
  /** Nothing has been done to the page since a control was last located. */
  isUntouched = false;
  /** The page is at the end of this path for as long as it has this fingerprint. */
  private known: { path: string; print: string } | undefined;

  constructor(
    private readonly sweep: Sweep,
    private readonly fresh: FreshState,
    print: string | undefined,
  ) {
    if (print) this.known = { path: "", print };
  }

  get canRestore(): boolean {
    return this.fresh.canRestore;
  }

  /** For when the page may have changed in a way that does not show. */
  distrust(): void {
    if (this.canRestore) this.known = undefined;
  }

  /** Puts the cursor on the control, and focus if it takes focus. */
  async locate(key: string, path: Opener[]): Promise<Located> {
    const { sweep } = this;
    const name = path.map((opener) => opener.key).join("\n");
    const isThere =
      this.known?.path === name && (this.isUntouched || this.known.print === (await fingerprintOf(sweep)));
    if (!isThere) {
      if (!this.canRestore)
        throw new NotJudged("The page has no address, so it could not be brought back to its first state.");
      this.known = undefined;
      await this.fresh.restore();
      for (const opener of path) {
        await this.find(opener.key);
        await perform(sweep, opener.gesture);
        await sweep.rest();
        sweep.forget();
      }
      this.known = { path: name, print: await fingerprintOf(sweep) };
    }
    this.isUntouched = true;
    return this.find(key);
  }

  /**
   * A widget may keep its own note of its current item, which focus from a script does not change. So this comes to
   * the control as a keyboard user would. Nothing if the control is in no widget, or the arrow keys do not lead to it.
   */
  async locateByArrows(key: string, path: Opener[]): Promise<Located | undefined> {
    if (!this.canRestore) return undefined;
    for (const arrow of ["ArrowDown", "ArrowRight"]) {
      // Which item is current does not show in a fingerprint.
      this.distrust();
      const at = await this.locate(key, path);
      if (!(await this.sweep.change(at.spot, enterWidget))) return undefined;
      this.distrust();
      for (let presses = 0; presses < MOST_ARROWS; presses++) {
        if (await this.sweep.ask(at.spot, isCurrentItem)) return at;
        await this.sweep.press(arrow);
      }
    }
    return undefined;
  }

  private async find(key: string, isRetry = false): Promise<Located> {
    const { sweep } = this;
    const control = (await listControls(sweep)).find((each) => each.key === key);
    const spot = control && (await spotOfControl(sweep, control));
    const facts = spot && (await sweep.ask(spot, controlFacts));
    if (control && spot && facts) {
      if (facts.isLeftAlone) return { control, spot, facts, takesKeys: false };
      await sweep.hold.engage();
      await control.item.land();
      await sweep.visit.reader.focusCursor();
      return { control, spot, facts, takesKeys: await sweep.ask(spot, takesKeys) };
    }
    if (isRetry)
      throw new NotJudged(
        control ? "The reader cannot tell which element it is." : "It was not there when the page was loaded again.",
      );
    // The page may have drawn it afresh.
    sweep.forget();
    return this.find(key, true);
  }
}
