import { existsSync, writeFileSync } from "node:fs";
import { CouldNotTest, explainError } from "../errors";
import { describeMatrix } from "../readers/matrix";
import type { Action } from "../recording/actions";
import { ITEMS_AT_A_TIME, Recorder } from "../recording/recorder";
import { describeRole } from "../speech/roles";
import { ACTIONS, HELP, QUESTIONS } from "./explore-keys";
import { Keyboard, LEAVE } from "./keyboard";
import { writeNew } from "./new-file";
import { print } from "./output";
import { cleaningUp, type Flags, settingsFor, visiting } from "./pages";

const LISTEN_MS = 40;

export async function run(page: string, flags: Flags & { out?: string }): Promise<void> {
  const out = flags.out && featureFile(flags.out);
  if (out && existsSync(out)) throw new CouldNotTest(`${out} is there already. Give --out a new file.`);
  const settings = await settingsFor(flags);
  await cleaningUp(() =>
    visiting(
      page,
      settings,
      async (visit, address) => {
        const recorder = new Recorder(visit);
        await recorder.do({ do: "open", text: address });
        print(`${describeMatrix(visit.matrix)}. Press Down to read, question mark for help, or Q to leave.`);
        const keyboard = new Keyboard();
        await new Explorer(recorder, keyboard, out).explore().finally(() => keyboard.close());
      },
      true,
    ),
  );
}

class Explorer {
  /** The file that this visit wrote, which it may write again. */
  private ours: string | undefined;
  /** Opening the page alone is not worth a question on leaving. */
  private savedLength = 1;
  private canListen = true;

  constructor(
    private readonly recorder: Recorder,
    private readonly keyboard: Keyboard,
    private readonly out: string | undefined,
  ) {}

  async explore(): Promise<void> {
    for (;;) {
      print(this.recorder.news());
      const key = this.keyboard.take();
      try {
        if (key === undefined) await this.listen();
        else if (key !== "q" && key !== LEAVE) await this.obey(key);
        else return await this.leave();
      } catch (error) {
        // Whatever went wrong, what was done so far can still be saved.
        print([...this.recorder.news(), this.explain(error)]);
      }
    }
  }

  /** A page that has died is not asked again until a key has been pressed. */
  private async listen(): Promise<void> {
    if (!this.canListen) return this.keyboard.ready();
    this.canListen = false;
    await this.recorder.listen(LISTEN_MS);
    this.canListen = true;
  }

  private async obey(key: string): Promise<void> {
    this.canListen = true;
    if (key === "?") return print(HELP);
    if (key === "s") return this.save(this.ours ?? this.out);
    if (key === "r") {
      for (let read = 0; read < ITEMS_AT_A_TIME && (await this.act({ do: "move", move: { to: "next" } })); ) read++;
      return;
    }
    const action = ACTIONS.get(key);
    if (action) return void (await this.act(action));
    const question = QUESTIONS.get(key);
    if (!question) return print("That key does nothing. Press I to type text, or question mark for help.");
    const isHidden = question.do === "type" && (await this.recorder.isAtPassword());
    const text = await this.keyboard.line(isHidden ? "Password, not shown or saved: " : question.prompt, isHidden);
    if (text) await this.act({ do: question.do, text });
    else print("Cancelled.");
  }

  private async act(action: Action): Promise<boolean> {
    const didMove = await this.recorder.do(action);
    const speech = this.recorder.news();
    print(speech);
    if (!didMove && action.do === "move") {
      const { move } = action;
      const what = "role" in move && move.role ? describeRole(move.role) : "item";
      print(move.to === "next" || move.to === "previous" ? `(no ${move.to} ${what})` : "(nowhere to go)");
    } else if (!speech.length) print("(no speech yet)");
    return didMove;
  }

  private async leave(): Promise<void> {
    const isUnsaved = this.recorder.length > this.savedLength;
    if (isUnsaved || (this.out && !this.ours)) await this.save(this.ours ?? this.out, "Escape to leave without saving");
  }

  /** Asks until a file is written, or the question is cancelled. */
  private async save(known: string | undefined, wayOut = "Escape to cancel"): Promise<void> {
    for (let file = known; ; file = undefined) {
      if (!file) {
        const offered = unusedFile();
        const answer = await this.keyboard.line(`Save as (Enter for ${offered}, ${wayOut}): `);
        if (answer === undefined) return print("Not saved.");
        file = featureFile(answer.trim() || offered);
      }
      try {
        return this.write(file);
      } catch (error) {
        print(this.explain(error));
      }
    }
  }

  private write(file: string): void {
    const { text, secrets } = this.recorder.feature();
    if (file === this.ours) writeFileSync(file, text);
    else if (!writeNew(file, text)) throw new CouldNotTest(`${file} is there already. Give another name.`);
    this.ours = file;
    this.savedLength = this.recorder.length;
    const needs = Object.keys(secrets).map((variable) => `Set ${variable} to the password that you typed.`);
    print([`Saved ${file}.`, ...needs, `Run it with: npx cucumber-js ${/\s/.test(file) ? `"${file}"` : file}`]);
  }

  private explain(error: unknown): string {
    return this.recorder.visit.secrets.mask(explainError(error));
  }
}

function featureFile(name: string): string {
  return name.endsWith(".feature") ? name : `${name}.feature`;
}

function unusedFile(number = 1): string {
  const file = `features/explored${number > 1 ? `-${number}` : ""}.feature`;
  return existsSync(file) ? unusedFile(number + 1) : file;
}
