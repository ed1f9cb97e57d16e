// A native program under VoiceOver. System Events tells what is in front, and takes the keys.
import { type ChildProcess, execFileSync } from "node:child_process";
import { VoiceOverCommanderCommands as COMMANDER, voiceOver } from "@guidepup/guidepup";
import { runAppleScript } from "@guidepup/guidepup/lib/macOS/runAppleScript";
import { endGroups } from "../../../app/native/processes";
import type { Command } from "../../../app/native/watchdog";
import type { Chord, Modifier } from "../../../app/web/keys";
import { CouldNotTest } from "../../../errors";
import type { Front, Remote, Windows } from "../shared-desktop/remote";
import type { Utterance } from "../shared-desktop/speech-capture";
import { senderOf } from "./commands";
import { raiseProcess } from "./raise";

/** The process's number, then nothing if it did not answer, "answers" if it did, and what has focus if anything has. */
const FRONT = `tell application "System Events" to tell (first process whose frontmost is true)
  set facts to unix id as text
  try
    with timeout of 2 seconds
      get value of attribute "AXRole"
      set facts to facts & " answers"
      set target to value of attribute "AXFocusedUIElement"
      set AppleScript's text item delimiters to ","
      if role of target is not "AXWindow" then set facts to facts & " " & role of target & (position of target as text)
    end timeout
  end try
  return facts
end tell`;
const MODIFIERS: Record<Modifier, string> = { Shift: "shift", Control: "control", Alt: "option", Meta: "command" };
/** VoiceOver's cursor passes over what is in these, unless it is told to enter. */
const CONTAINER = /\b(?:toolbar|group|scroll area|layout area|table|outline|list|collection|browser)\b/i;
const DEEPEST = 20;

type Step = Parameters<typeof voiceOver.perform>[0] | "next" | "previous";

export class VoiceOverWindows implements Windows {
  readonly selectAll: Chord = { modifiers: ["Meta"], key: "a" };
  /** Where the last move ended, and what was said there. */
  private last: { place: string; words: string } | undefined;

  constructor(private readonly remote: Pick<Remote, "capture" | "locate" | "order">) {}

  async front(): Promise<Front> {
    const [process, answers, focus] = (await runAppleScript<string>(FRONT)).split(" ");
    return { process: Number(process), isHung: !answers, focus };
  }

  async processesOf(shell: number): Promise<number[]> {
    const rows = execFileSync("ps", ["-A", "-o", "pid=", "-o", "pgid="], { encoding: "utf8" }).trim().split("\n");
    return rows.flatMap((row) => {
      const [id = 0, group] = row.trim().split(/\s+/).map(Number);
      return group === shell ? id : [];
    });
  }

  /** System Events knows only those that have a window. */
  async raise(processes: number[]): Promise<void> {
    await Promise.allSettled(processes.map(raiseProcess));
  }

  commandsToEnd(children: ChildProcess[]): Command[] {
    return [endGroups(children)];
  }

  async move(to: "first" | "next" | "previous"): Promise<Utterance[] | undefined> {
    const leave = (): Promise<Utterance[] | undefined> => this.step(COMMANDER.STOP_INTERACTING_WITH_ITEM);
    if (to === "previous") return (await this.step(to)) ?? ((await leave()) && this.describe());
    if (to === "first") {
      for (let depth = 0; depth < DEEPEST && (await leave()); ) depth++;
      return (await this.step(COMMANDER.GO_TO_BEGINNING)) ?? this.describe();
    }
    const inside = await this.enter();
    if (inside) return inside;
    for (let depth = 0; depth < DEEPEST; depth++) {
      const said = await this.step(to);
      if (said) return said;
      if (!(await leave())) break;
    }
    this.last = undefined;
    return undefined;
  }

  async press(chord: Chord): Promise<void> {
    if (chord.key.length === 1) return this.keystroke(chord.key, chord.modifiers);
    const send = senderOf(chord);
    if (!send) throw new CouldNotTest(`A Mac has no "${chord.key}" key.`);
    await send();
  }

  async type(text: string): Promise<void> {
    if (/^[ -~\n\t]*$/.test(text)) return this.keystroke(text.replaceAll("\n", "\r"), []);
    throw new CouldNotTest(
      "On VoiceOver, only ASCII text can be typed into a program. The system may type another letter for any other.",
    );
  }

  async activate(): Promise<void> {
    this.remote.capture.keep(await this.remote.order("activate"));
  }

  /** The script goes through a pipe. JSON and AppleScript quote ASCII text in the same way. */
  private async keystroke(text: string, modifiers: Modifier[]): Promise<void> {
    const held = modifiers.length ? ` using {${modifiers.map((each) => `${MODIFIERS[each]} down`).join(", ")}}` : "";
    await runAppleScript(`tell application "System Events" to keystroke ${JSON.stringify(text)}${held}`);
  }

  /** The first item in the container that the cursor is on. An item may only have such a word in its name. */
  private async enter(): Promise<Utterance[] | undefined> {
    const from = this.last;
    if (from?.place !== (await this.place()) || !CONTAINER.test(from.words)) return undefined;
    if (!(await this.step(COMMANDER.START_INTERACTING_WITH_ITEM))) return undefined;
    const said = await this.describe();
    return this.last?.place === from.place && this.last.words.includes(from.words) ? undefined : said;
  }

  /** Nothing unless the cursor moved. A container and its only item may have the same bounds. */
  private async step(step: Step): Promise<Utterance[] | undefined> {
    const from = await this.place();
    const said = await this.remote.capture.ask(() =>
      step === "next" || step === "previous" ? voiceOver[step]() : voiceOver.perform(step),
    );
    const place = await this.place();
    const isAlong = step === "next" || step === "previous" || step === COMMANDER.GO_TO_BEGINNING;
    return place !== from || (!isAlong && said.length) ? this.arrive(place, said) : undefined;
  }

  /** On entering and leaving, VoiceOver speaks of the container too. */
  private async describe(): Promise<Utterance[]> {
    return this.arrive(await this.place(), await this.remote.order("describe item"));
  }

  private arrive(place: string, said: Utterance[]): Utterance[] {
    this.last = { place, words: said.map(({ text }) => text).join(" ") };
    return said;
  }

  private async place(): Promise<string> {
    const place = await this.remote.locate();
    if (place) return place;
    throw new CouldNotTest(
      "This VoiceOver does not tell where its cursor is, so it cannot move through a program's window. Tab through it instead.",
    );
  }
}
