// The `screen_reader` tool: a batch of actions, and its transcript.
import { takeAdvice } from "../audit/check";
import { describeFinding, FaultsFound, type Finding } from "../audit/finding";
import { explainError, WrongSpeech } from "../errors";
import type { Recorder } from "../recording/recorder";
import { callFor, type Step, timesFor } from "./batch-steps";
import { checkCall, type Permissions } from "./confinement";
import type { ToolCall } from "./progress";

interface StepResult {
  do: string;
  count: number;
  status: "done" | "failed" | "skipped";
  announcements: string[];
  /** Where the step led, if to another address. */
  url?: string;
  /** A move had nowhere further to go. */
  reachedEnd?: boolean;
  error?: string;
  /** Of a check. One that the page fails does not stop the batch. */
  passed?: boolean;
  failure?: string;
  findings?: Finding[];
  advice?: Finding[];
  notes?: string[];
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
  { signal, report }: ToolCall,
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
    report(`Step ${batch.steps.length} of ${steps.length}: ${each.do}`);
    try {
      await runStep(recorder, each, result, allowed, signal);
      result.status = "done";
    } catch (error) {
      Object.assign(result, { status: "failed", error: visit.secrets.mask(explainError(error)) });
    }
    result.announcements = recorder.news();
    const advice = takeAdvice(visit);
    if (advice.length) result.advice = advice;
    const notes = recorder.takeNotes();
    if (notes.length) result.notes = notes;
    if (tabs.page.url() !== before) result.url = visit.secrets.mask(tabs.page.url());
  }
  return { ...batch, endedOn: await position() };
}

async function runStep(
  recorder: Recorder,
  step: Step,
  result: StepResult,
  allowed: Permissions,
  signal: AbortSignal,
): Promise<void> {
  const { visit } = recorder;
  const times = timesFor(step);
  for (let done = 0; done < times && !result.reachedEnd; done++) {
    signal.throwIfAborted();
    const call = await callFor(visit, step);
    if (call) await checkCall(visit.settings, call, allowed);
    if (call?.action.kind === "check") return void Object.assign(result, await verdictOf(recorder.do(call)));
    if (!call || !(await recorder.do(call))) result.reachedEnd = true;
    else if (call.action.kind === "act" && done === times - 1) await recorder.settle();
  }
}

async function verdictOf(check: Promise<unknown>): Promise<Partial<StepResult>> {
  try {
    await check;
    return { passed: true };
  } catch (error) {
    if (!(error instanceof WrongSpeech)) throw error;
    return { passed: false, failure: error.message, ...(error instanceof FaultsFound && { findings: error.findings }) };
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

function linesOf(result: StepResult): string[] {
  const { status, announcements, url, reachedEnd, error, passed, failure, notes = [] } = result;
  if (status === "skipped") return ["(skipped)"];
  return [
    ...(announcements.length || error || passed !== undefined ? announcements : ["(no new speech)"]),
    ...(passed === undefined ? [] : [passed ? "Passed." : `Failed. ${failure}`]),
    ...(result.advice ?? []).map((each) => `Advice: ${describeFinding(each)}`),
    ...notes,
    ...(reachedEnd ? ["(nowhere further to go)"] : []),
    ...(url ? [`(now at ${url})`] : []),
    ...(error ? [`Error: ${error}`] : []),
  ];
}
