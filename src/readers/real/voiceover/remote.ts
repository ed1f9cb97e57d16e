import { VoiceOverCommanderCommands as COMMANDER, voiceOver } from "@guidepup/guidepup";
import { CouldNotTest } from "../../../errors";
import { VOICEOVER } from "../../../speech/dialects/voiceover";
import type { Move, TextMove } from "../../reader";
import type { Order, Remote } from "../shared-desktop/remote";
import { SpeechCapture, type Utterance } from "../shared-desktop/speech-capture";
import { hasJump, ORDERS, senderOf, sendMove, sendTextMove } from "./commands";
import type { Phrases } from "./phrases";
import { raiseBrowser } from "./raise";
import { tell } from "./script";
import { VoiceOverWindows } from "./windows";

const WEB_CONTENT = "web content";
const ATTEMPTS = 3;

const says = (speech: Utterance[], words: RegExp | string): boolean =>
  speech.some(({ text }) => text.toLowerCase().match(words));

export class VoiceOverRemote implements Remote {
  readonly title = "VoiceOver";
  readonly dialect = VOICEOVER;
  readonly chatter = /^(?:[Aa]uto ?[Ff]ill\b.*|\d+ percent loaded|.* has new (?:window|system dialog).*)$/;
  readonly refusal = /^(?:No )?[\w ]{1,30} not found\.?$/i;
  readonly capture: SpeechCapture;
  readonly windows = new VoiceOverWindows(this);
  readonly raise = raiseBrowser;
  readonly hasJump = hasJump;
  readonly senderOf = senderOf;

  constructor(
    readonly version: string,
    private readonly phrases: Phrases,
  ) {
    this.capture = new SpeechCapture(phrases);
  }

  async move(move: Move): Promise<{ speech: Utterance[] }> {
    const speech = await this.capture.ask(() => sendMove(move));
    // A cursor that is at the beginning already may say nothing.
    return { speech: speech.length || move.to !== "first" ? speech : await this.order("describe item") };
  }

  readText(move: TextMove): Promise<Utterance[]> {
    return this.capture.ask(() => sendTextMove(move));
  }

  order(order: Order): Promise<Utterance[]> {
    return this.capture.ask(ORDERS[order]);
  }

  /** Some versions give no bounds. */
  async locate(): Promise<string | undefined> {
    return (await tell("return bounds of vo cursor").catch(() => "")) || undefined;
  }

  describeWindow(): Promise<Utterance[]> {
    return this.capture.ask(() => voiceOver.perform(COMMANDER.DESCRIBE_WINDOW));
  }

  /** When nothing in a page has focus, the web content itself has it. The Item Chooser is the way in otherwise. */
  async enterContent(hasFocus: boolean): Promise<void> {
    await this.capture.ask(() => voiceOver.perform(COMMANDER.MOVE_VOICEOVER_CURSOR_TO_KEYBOARD_FOCUS));
    if (hasFocus) return;
    let isOnContent = says(await this.order("describe item"), WEB_CONTENT);
    for (let attempt = 0; attempt < ATTEMPTS && !isOnContent; attempt++) isOnContent = await this.chooseWebContent();
    if (!isOnContent)
      throw new CouldNotTest("VoiceOver did not find the browser's web content. Close any prompt of the browser.");
    await this.capture.ask(() => voiceOver.perform(COMMANDER.START_INTERACTING_WITH_ITEM));
  }

  isAlive(): boolean {
    return this.phrases.isAlive;
  }

  /** No key is sent unless the chooser is open, because the page would get it. macOS 26 calls it only a menu. */
  private async chooseWebContent(): Promise<boolean> {
    if (!says(await this.capture.ask(() => voiceOver.perform(COMMANDER.ITEM_CHOOSER)), /item chooser|menu/))
      return false;
    let isFound = false;
    for (const letter of WEB_CONTENT)
      isFound ||= says(await this.capture.ask(() => voiceOver.type(letter)), WEB_CONTENT);
    await this.capture.ask(() => voiceOver.press(isFound ? "Enter" : "Escape"));
    return isFound;
  }
}
