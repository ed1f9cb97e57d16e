import { existsSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ACTIONS } from "../actions";
import { ACTING } from "../actions/acting";
import { type Call, call } from "../actions/action";
import { EXPLORE_KEYS } from "../actions/bindings";
import { MOVING } from "../actions/moving";
import { SETTING_UP } from "../actions/setting-up";
import { requireStep } from "../cucumber/declared-steps";
import { CouldNotTest, explainError } from "../errors";
import { describeMatrix } from "../readers/matrix";
import { ITEMS_AT_A_TIME, Recorder } from "../recording/recorder";
import { describeRole, type RoleQuery } from "../speech/roles";
import { requireCurrentItem } from "../visit/naming";
import { Keyboard, LEAVE } from "./keyboard";
import { writeNew } from "./new-file";
import { print } from "./output";
import { cleaningUp, type Flags, settingsFor, visiting } from "./pages";

const LISTEN_MS = 40;

const HELP = [
  ...["move", "act", "check"].flatMap((kind) =>
    ACTIONS.flatMap((each) => (each.kind === kind && each.explore?.help) || []),
  ),
  `R: read the next ${ITEMS_AT_A_TIME} items. Colon: write any step, and run it.`,
  "S: save what you did as a feature. Q: leave. Question mark: this help.",
];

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
        await recorder.do(call(SETTING_UP.open, { url: address }));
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
      for (let read = 0; read < ITEMS_AT_A_TIME && (await this.act(call(MOVING.step, { to: "next" }))); ) read++;
      return;
    }
    const bound = EXPLORE_KEYS.get(key);
    if (!bound && key !== ":") return print("That key does nothing. Press I to type text, or question mark for help.");
    const wanted = await (bound ? this.complete(bound) : this.askForStep());
    if (wanted) await this.act(wanted);
    else print("Cancelled.");
  }

  private async askForStep(): Promise<Call | undefined> {
    const text = await this.keyboard.line("Step: ");
    return text ? requireStep(text) : undefined;
  }

  /** Asks for what the key leaves open. A target is the item under the cursor. */
  private async complete({ action, given }: Call): Promise<Call | undefined> {
    const values = { ...given };
    const open = Object.entries(action.inputs ?? {}).filter(
      ([name, { isOptional }]) => !isOptional && !(name in given),
    );
    for (const [name, { kind, label }] of open) {
      if (kind === "target") continue;
      const isHidden = action === ACTING.type && (await this.recorder.isAtPassword());
      const answer = await this.keyboard.line(`${isHidden ? "Password, not shown or saved" : label}: `, isHidden);
      if (!answer) return undefined;
      values[name] = kind === "whole" || kind === "number" ? Number(answer) : answer;
    }
    // Only now, or the answer would be taken for keys if there were no such item.
    for (const [name, { kind }] of open)
      if (kind === "target") values[name] = await requireCurrentItem(this.recorder.visit);
    return { action, given: values };
  }

  private async act(wanted: Call): Promise<boolean> {
    const didMove = await this.recorder.do(wanted);
    const speech = this.recorder.news();
    print([...speech, ...this.recorder.takeNotes()]);
    const { to, role } = wanted.given as { to?: string; role?: RoleQuery };
    if (wanted.action.kind === "check") print("Passed.");
    else if (!didMove)
      print(
        to === "next" || to === "previous" ? `(no ${to} ${role ? describeRole(role) : "item"})` : "(nowhere to go)",
      );
    else if (!speech.length) print("(no speech yet)");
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
    const { text, secrets } = this.recorder.feature(undefined, dirname(resolve(file)));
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
