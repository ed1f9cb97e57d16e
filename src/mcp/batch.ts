// The `screen_reader` tool: a batch of actions, and its transcript.
import { z } from "zod";
import { explainError } from "../errors";
import type { Move } from "../readers/reader";
import type { Action } from "../recording/actions";
import { ITEMS_AT_A_TIME, type Recorder } from "../recording/recorder";
import { fitsRole, type RoleWord } from "../speech/roles";
import { subjectsOf } from "../visit/finding";
import type { Visit } from "../visit/visit";
import { checkAddress, checkKeys, type Permissions } from "./confinement";

const MOST_STEPS = 64;
const MOST_REPEATS = 50;
const MOST_TYPED = 10_000;

export const JUMP_TARGETS = {
  Heading: "heading",
  Link: "link",
  Landmark: "landmark",
  FormControl: "control",
  Table: "table",
  List: "list",
  Graphic: "image",
} satisfies Record<string, RoleWord>;

const move = (to: Move): Action => ({ do: "move", move: to });

const PLAIN: Record<string, Action> = {
  next: move({ to: "next" }),
  previous: move({ to: "previous" }),
  first: move({ to: "first" }),
  interact: move({ to: "inside" }),
  stopInteracting: move({ to: "outside" }),
  act: { do: "activate" },
  back: { do: "back" },
  readAll: move({ to: "next" }),
  ...Object.fromEntries(
    Object.entries(JUMP_TARGETS).flatMap(([name, word]) => [
      [`findNext${name}`, move({ to: "next", role: { word } })],
      [`findPrevious${name}`, move({ to: "previous", role: { word } })],
    ]),
  ),
};

/** Each with the field that holds its input. */
const WITH_INPUT: Record<string, { do: "type" | "press" | "open" | "find"; field: "text" | "keys" | "url" }> = {
  type: { do: "type", field: "text" },
  press: { do: "press", field: "keys" },
  navigate: { do: "open", field: "url" },
  findText: { do: "find", field: "text" },
};

const step = z
  .strictObject({
    do: z.enum([...Object.keys(PLAIN), ...Object.keys(WITH_INPUT)]),
    count: z.int().min(1).max(MOST_REPEATS).optional().describe("How many times to do it"),
    text: z.string().max(MOST_TYPED).optional().describe("For type and findText"),
    keys: z.string().optional().describe('For press, such as "Shift+Tab"'),
    url: z.string().optional().describe("For navigate"),
  })
  .superRefine((given, context) => {
    const field = WITH_INPUT[given.do]?.field;
    if (field && !given[field]) context.addIssue({ code: "custom", message: `"${given.do}" needs "${field}".` });
  });

export const STEPS = z.array(step).min(1).max(MOST_STEPS);
type Step = z.infer<typeof step>;

export interface StepResult {
  do: string;
  count: number;
  status: "done" | "failed" | "skipped";
  announcements: string[];
  /** Where the step led, if to another address. */
  url?: string;
  /** A move had nowhere further to go. */
  reachedEnd?: boolean;
  error?: string;
}

export interface Batch {
  /** What the page said since the last call. */
  meanwhile: string[];
  startedOn?: string;
  steps: StepResult[];
  endedOn?: string;
}

export async function runBatch(
  recorder: Recorder,
  steps: Step[],
  allowed: Permissions,
  signal: AbortSignal,
): Promise<Batch> {
  const { visit } = recorder;
  const { tabs } = visit.reader;
  // A page that has died still has to be given an error under the first step.
  const position = (): Promise<string | undefined> => recorder.position().catch(() => undefined);
  await recorder.listen(0).catch(() => {});
  const batch: Batch = { meanwhile: recorder.news(), startedOn: await position(), steps: [] };

  for (const each of steps) {
    const result: StepResult = { do: each.do, count: each.count ?? 1, status: "skipped", announcements: [] };
    const mayRun = batch.steps.every(({ status }) => status === "done");
    batch.steps.push(result);
    if (!mayRun) continue;
    const before = tabs.page.url();
    try {
      const times = result.count * (each.do === "readAll" ? ITEMS_AT_A_TIME : 1);
      for (let done = 0; done < times && !result.reachedEnd; done++) {
        signal.throwIfAborted();
        const action = await actionFor(visit, each, allowed);
        if (!action || !(await recorder.do(action))) result.reachedEnd = true;
        else if (action.do !== "move" && done === times - 1) await recorder.settle();
      }
      result.status = "done";
    } catch (error) {
      Object.assign(result, { status: "failed", error: visit.secrets.mask(explainError(error)) });
    }
    result.announcements = recorder.news();
    if (tabs.page.url() !== before) result.url = visit.secrets.mask(tabs.page.url());
  }
  return { ...batch, endedOn: await position() };
}

async function actionFor(visit: Visit, given: Step, allowed: Permissions): Promise<Action | undefined> {
  const input = WITH_INPUT[given.do];
  if (given.do.endsWith("FormControl")) return toFormControl(visit, given.do.includes("Next") ? "next" : "previous");
  if (!input) return PLAIN[given.do];
  const text = given[input.field] as string;
  if (input.do === "open") await checkAddress(visit.settings, text, allowed);
  if (input.do === "press") checkKeys(visit.settings, text, allowed);
  return { do: input.do, text };
}

/** A form control is a field or a button. No one role word means both, so this looks ahead for which comes first. */
async function toFormControl(visit: Visit, to: "next" | "previous"): Promise<Action | undefined> {
  const { reader } = visit;
  await visit.rest("before action");
  const goBack = await reader.bookmark();
  try {
    for (;;) {
      const speech = await reader.move({ to, role: { word: "control" } });
      if (!speech) return undefined;
      const isOn = (word: RoleWord): boolean => subjectsOf(speech.slice(-1)).some((each) => fitsRole(each, { word }));
      const word = (["field", "button"] as const).find(isOn);
      if (word) return move({ to, role: { word } });
    }
  } finally {
    await goBack();
  }
}

export function describePosition(text: string | undefined): string {
  return text === undefined ? "the top of the page" : `"${text}"`;
}

export function describeBatch({ meanwhile, startedOn, steps, endedOn }: Batch): string[] {
  const indented = (lines: string[]): string[] => lines.map((line) => `    ${line.replaceAll("\n", "\n    ")}`);
  return [
    ...(meanwhile.length ? ["Heard since the last call:", ...indented(meanwhile), ""] : []),
    `Started on: ${describePosition(startedOn)}`,
    "",
    ...steps.flatMap((result, index) => [
      `Step ${index + 1} · ${result.do}${result.count > 1 ? ` ×${result.count}` : ""}`,
      ...indented(linesOf(result)),
    ]),
    "",
    `Now focused: ${describePosition(endedOn)}`,
  ];
}

function linesOf({ status, announcements, url, reachedEnd, error }: StepResult): string[] {
  if (status === "skipped") return ["(skipped)"];
  return [
    ...(announcements.length || error ? announcements : ["(no new speech)"]),
    ...(reachedEnd ? ["(nowhere further to go)"] : []),
    ...(url ? [`(now at ${url})`] : []),
    ...(error ? [`Error: ${error}`] : []),
  ];
}
