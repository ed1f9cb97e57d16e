// Orca on a native program. There are no modes and no jumps: the program gets every key.
import type { PrivateDesktop } from "../../../app/native/private-desktop";
import { needsPage } from "../../../app/native/program";
import type { Chord } from "../../../app/web/keys";
import { CouldNotTest } from "../../../errors";
import type { Announcement, Cause } from "../../../speech/announcement";
import { fitsRole } from "../../../speech/roles";
import type { Move } from "../../reader";
import type { Backend, Host, Reply } from "../backend";
import { itemIn } from "../subjects";
import type { WindowRequest } from "./accelerator";
import { activationKey, spellForX } from "./keys";
import { withNativeRole } from "./native-roles";
import type { Orca } from "./orca";
import { asWhereAmI } from "./phrases";
import type { OrcaProgram } from "./program";
import { SpeechCapture } from "./speech-capture";

export class OrcaOnProgram implements Backend {
  readonly title = "Orca";
  readonly hasModes = false;
  private readonly capture: SpeechCapture;

  constructor(
    private readonly orca: Orca,
    private readonly desktop: PrivateDesktop,
    private readonly program: OrcaProgram,
    private readonly host: Host,
  ) {
    this.capture = new SpeechCapture(orca, program, host, (speech) => {
      const last = speech.findLastIndex(({ cause }) => cause === "focus");
      return speech.map((each, index) => (index === last ? withNativeRole(each, program.object) : each));
    });
  }

  async listen<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = await work();
    await this.program.untilQuiet();
    await this.capture.report();
    return result;
  }

  async hasJump(): Promise<boolean> {
    return false;
  }

  async move({ to }: Move): Promise<Reply | undefined> {
    if (to === "cell" || to === "inside" || to === "outside") throw needsPage(this.program);
    this.program.assertOpen();
    const { place, speech } = await this.say({ do: "move", with: { to } }, "cursor");
    return place ? { speech, place, isPlaceUnique: true } : undefined;
  }

  /** A move has said all of the item already. */
  async describeItem(): Promise<undefined> {}

  async describeFocus(): Promise<Announcement[]> {
    return (await this.say({ do: "speak_focus" }, "focus")).speech;
  }

  async focusCursor(hasMoved: boolean): Promise<void> {
    if (hasMoved) await this.host.unheard(() => this.input(() => this.program.ask({ do: "focus_cursor" })));
  }

  async press(chord: Chord): Promise<void> {
    await this.input(() => this.orca.press(spellForX(chord)));
    await this.program.ask({ do: "follow_focus" });
  }

  async pressThroughReader(chord: Chord): Promise<boolean> {
    await this.press(chord);
    return false;
  }

  async type(text: string): Promise<void> {
    await this.listen(() => this.program.type(text));
  }

  async activate(): Promise<void> {
    const item = itemIn(this.host.item && [this.host.item.speech]);
    const { hasFocus, point } = await this.program.ask({ do: "locate" });
    if (hasFocus) {
      // In a dialog, Enter may go to the default button and not to the one with focus.
      const key = item && fitsRole(item, { word: "button" }) ? "Space" : activationKey(item);
      if (key) await this.press({ modifiers: [], key });
    } else if (point) {
      // A menu's item is spoken when the pointer comes to it, which is travel.
      await this.host.unheard(() => this.input(() => this.desktop.pointAt(point)));
      await this.input(() => this.desktop.click());
    } else if (!(await this.input(() => this.program.ask({ do: "act" }))).hasActed) {
      throw new CouldNotTest(
        `Orca cannot activate "${item?.name}": it takes no focus, and has no place and no action.`,
      );
    }
  }

  setMode = (): Promise<never> => Promise.reject(needsPage(this.program));
  readText = (): Promise<never> => Promise.reject(needsPage(this.program));

  private input<Result>(send: () => Promise<Result>): Promise<Result> {
    this.program.assertOpen();
    return this.listen(() => send().finally(() => this.program.noteInput()));
  }

  private async say(request: WindowRequest, cause: Cause): Promise<{ place?: string; speech: Announcement[] }> {
    const { place } = await this.program.ask(request);
    const parts = await this.capture.takeReply();
    const speech = asWhereAmI(parts, await this.capture.understand({ parts, cause }));
    return { place, speech: speech ? [withNativeRole({ ...speech, cause }, this.program.object)] : [] };
  }
}
