// A native program under NVDA. Our plugin tells what is in front and moves the navigator object.
import type { ChildProcess } from "node:child_process";
import type { Command } from "../../../app/native/watchdog";
import { type Chord, spellChord } from "../../../app/web/keys";
import { CouldNotTest } from "../../../errors";
import { LIMITS } from "../../../limits";
import type { Front, Windows } from "../shared-desktop/remote";
import type { SpeechCapture, Utterance } from "../shared-desktop/speech-capture";
import { commandFor } from "./keys";
import { ANSWER, PLUGIN_COMMANDS } from "./plugin";
import { powershell, run } from "./powershell";

const LIST_PROCESSES =
  "Get-CimInstance Win32_Process | Sort-Object CreationDate | ForEach-Object { $_.ProcessId, $_.ParentProcessId -join ' ' }";
/** The text goes through a pipe, because anyone can read a process's arguments. Base64 is the same in every code page. */
const TYPE =
  "Add-Type -AssemblyName System.Windows.Forms; [Windows.Forms.SendKeys]::SendWait([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String([Console]::In.ReadToEnd())))";

export class NvdaWindows implements Windows {
  readonly selectAll: Chord = { modifiers: ["Control"], key: "a" };

  constructor(
    private readonly capture: SpeechCapture,
    private readonly send: (command: string) => Promise<void>,
  ) {}

  async front(): Promise<Front> {
    return this.ask<Front>("front");
  }

  /** Oldest first, because a process that is older than its parent is the child of an earlier holder of that number. */
  async processesOf(shell: number): Promise<number[]> {
    const own: number[] = [];
    for (const line of run(powershell(LIST_PROCESSES)).trim().split("\n")) {
      const [id = 0, parent = 0] = line.split(" ").map(Number);
      if (id === shell || own.includes(parent)) own.push(id);
    }
    return own;
  }

  async raise(processes: number[]): Promise<void> {
    const script = `@(${processes}) | ForEach-Object { (New-Object -ComObject WScript.Shell).AppActivate($_) }`;
    run(powershell(script));
  }

  /** The number of a process that has ended may be another's by now. */
  commandsToEnd(children: ChildProcess[]): Command[] {
    const running = children.filter(({ exitCode, signalCode }) => exitCode === null && !signalCode);
    return running.map(({ pid }) => ["taskkill", "/PID", `${pid}`, "/T", "/F"]);
  }

  async move(to: "first" | "next" | "previous"): Promise<Utterance[] | undefined> {
    const earlier = this.capture.take();
    const { done } = await this.ask(to, () => earlier.push(...this.capture.take()));
    const said = done ? this.capture.take() : undefined;
    this.capture.keep([...earlier, ...this.capture.take()]);
    return said;
  }

  async press(chord: Chord): Promise<void> {
    const command = commandFor(chord);
    if (command) return this.send(command);
    if (chord.key.length === 1 && chord.modifiers.every((each) => each === "Shift")) return this.type(chord.key);
    throw new CouldNotTest(
      `On NVDA, "${spellChord(chord)}" cannot be pressed in a program. A sign's key depends on the keyboard's layout, and Insert is NVDA's own.`,
    );
  }

  /** https://learn.microsoft.com/dotnet/api/system.windows.forms.sendkeys */
  async type(text: string): Promise<void> {
    const keys = text
      .replace(/[+^%~(){}[\]]/g, "{$&}")
      .replace(/\r?\n/g, "{ENTER}")
      .replace(/\t/g, "{TAB}");
    run(powershell(TYPE), Buffer.from(keys).toString("base64"));
  }

  async activate(): Promise<void> {
    if (!(await this.ask("activate")).done) throw new CouldNotTest("NVDA cannot activate this item: it has no action.");
  }

  private async ask<Answer = { done: boolean }>(
    name: keyof typeof PLUGIN_COMMANDS,
    beforeSending?: () => void,
  ): Promise<Answer> {
    const send = (): Promise<void> => {
      beforeSending?.();
      return this.send(PLUGIN_COMMANDS[name]);
    };
    const [answer] = await this.capture.ask(send, new RegExp(`^${ANSWER}`), LIMITS.answerMs);
    if (answer) return JSON.parse(answer.text.slice(ANSWER.length));
    throw new CouldNotTest(`NVDA did not answer for ${LIMITS.answerMs / 1000} s. The program may be holding it up.`);
  }
}
