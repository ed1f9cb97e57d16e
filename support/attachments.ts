// What a step leaves for the reports: its speech and, when it fails, the evidence.
import { mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { ITestCaseHookParameter, IWorld } from "@cucumber/cucumber";
import { playwrightCommand } from "../src/app/web/install";
import { takeAdvice } from "../src/audit/check";
import { describeFinding, FaultsFound } from "../src/audit/finding";
import { type Picture, picturesOf } from "../src/comparing/pictures";
import { unlessInterrupted } from "../src/cucumber/interruption";
import { standInFor } from "../src/cucumber/named-readers";
import { CouldNotTest, explainError, WrongSpeech } from "../src/errors";
import { describeMatrix } from "../src/readers/matrix";
import { describeKnownIssue, describeSpoken, describeTranscript, doubtsAbout } from "../src/reporting/plain-text";
import { printable } from "../src/reporting/printable";
import {
  type Failure,
  type KnownIssue,
  LOG_TYPE,
  RECORD_TYPE,
  RECORD_VERSION,
  REPEATED_LOG,
  type Restatement,
  type StepRecord,
} from "../src/reporting/record";
import type { Announcement } from "../src/speech/announcement";
import { screenshot } from "../src/visit/screenshot";
import { hasTypedSecret, protectFilledPasswords } from "../src/visit/secret-fields";
import type { Visit } from "../src/visit/visit";
import { everySecret, type Session, sessionOf, tracing } from "./session";
import { originOf } from "./step";

export async function attachStep(world: IWorld, text: string, error: unknown, knownIssue?: KnownIssue): Promise<void> {
  const session = sessionOf(world);
  const { visit } = session;
  if (!visit) return;
  const { log, secrets } = visit;
  const repeat = (lines: string): void =>
    world.attach(printable(lines), { mediaType: LOG_TYPE, fileName: REPEATED_LOG });
  // Scrolling for the screenshot may make the page speak, and that is no part of the step.
  const heard = error ? [...log.all] : log.all;
  const pictures = error ? await picturesFor(world, visit, originOf(error)) : [];

  const announcements = heard.slice(session.reported).map((announcement) => secrets.maskSpeech(announcement));
  const restated = restate(session, heard).map((each) => secrets.maskData(each));
  const matrix = session.isMatrixReported ? undefined : visit.matrix;
  const standIn = standInFor(text, visit.matrix.reader);
  Object.assign(session, { reported: heard.length, isMatrixReported: true });
  if (matrix) repeat(describeMatrix(matrix));
  for (const { index } of restated)
    repeat(`Earlier: ${describeSpoken(secrets.maskSpeech(heard[index] as Announcement))}`);
  if (announcements.length) repeat(announcements.map((announcement) => describeSpoken(announcement, "")).join("\n"));

  const record: StepRecord = { version: RECORD_VERSION, announcements, matrix, standIn, knownIssue };
  if (restated.length) record.restated = restated;
  const advice = takeAdvice(visit);
  if (advice.length) {
    record.advice = advice;
    repeat(advice.map((each) => `Advice: ${describeFinding(each)}`).join("\n"));
  }
  if (error) {
    if (knownIssue) repeat(`${describeKnownIssue({ knownIssue })}. ${(error as Error).message}`);
    const transcript = describeTranscript(heard.map((announcement) => secrets.maskSpeech(announcement)));
    world.attach(printable(transcript), { mediaType: "text/plain", fileName: "transcript.txt" });
    const files = pictures.map(({ png, title }, index) => ({
      png,
      file: `screenshot-${index + 1}.png`,
      caption: title,
    }));
    for (const { png, file } of files) world.attach(png, { mediaType: "image/png", fileName: file });
    const origin = originOf(error);
    record.failure = secrets.maskData<Failure>({
      kind:
        origin instanceof WrongSpeech ? "wrong speech" : origin instanceof CouldNotTest ? "could not test" : "error",
      findings: origin instanceof FaultsFound ? origin.findings : undefined,
      pictures: files.map(({ file, caption }) => ({ file, caption })),
    });
  }
  if (announcements.length || restated.length || advice.length || matrix || standIn || error)
    world.attach(JSON.stringify(record), RECORD_TYPE);
}

/** Speech may be cut off after its own step has been reported. */
function restate({ reported, reportedDoubts }: Session, heard: Announcement[]): Restatement[] {
  const restated: Restatement[] = [];
  for (const [index, announcement] of heard.entries()) {
    const { cutOffBy, belongsTo } = announcement;
    if (!cutOffBy && !belongsTo) continue;
    const doubts = doubtsAbout(announcement).join();
    if (index < reported && reportedDoubts.get(index) !== doubts) restated.push({ index, cutOffBy, belongsTo });
    reportedDoubts.set(index, doubts);
  }
  return restated;
}

/** Whatever goes wrong here must not hide the step's own failure. */
async function picturesFor(world: IWorld, visit: Visit, error: unknown): Promise<Picture[]> {
  const own = picturesOf(error);
  try {
    await unlessInterrupted(protectFilledPasswords(visit));
    if (visit.reader.tabs.page.url() === "about:blank" && !visit.reader.tabs.wasLent) return own;
    const { png, showsCursor } = await unlessInterrupted(screenshot(visit, everySecret));
    return [
      ...own,
      { png, title: `The page when the step failed${showsCursor ? ", with the reading cursor outlined" : ""}` },
    ];
  } catch (cause) {
    world.log(`There is no screenshot. ${printable(visit.secrets.mask(explainError(cause)))}`);
    return own;
  }
}

/** A trace that cannot be saved is noted, and does not change the scenario's verdict. */
export async function saveTrace(
  world: IWorld,
  visit: Visit,
  { pickle, testCaseStartedId }: ITestCaseHookParameter,
): Promise<void> {
  const { hasUsedSecret, settings } = sessionOf(world);
  try {
    if (visit.reader.program) return world.log("No trace was kept, because a native program has none.");
    const trace = await tracing().finishTrace(visit.reader.tabs.page.context(), everySecret);
    if (!trace || hasUsedSecret || hasTypedSecret(visit))
      return world.log("No trace was kept, because it would hold a secret or a password.");
    const name = everySecret
      .mask(`${basename(pickle.uri, ".feature")} ${pickle.name}`)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu);
    const file = join(
      settings.reports,
      "traces",
      `${name?.join("-").slice(0, 60)}-${testCaseStartedId.slice(0, 8)}.zip`,
    );
    await mkdir(join(settings.reports, "traces"), { recursive: true });
    await writeFile(file, trace);
    world.log(`To see the trace, run: ${playwrightCommand()} show-trace "${file}"`);
  } catch (cause) {
    world.log(`There is no trace. ${printable(visit.secrets.mask(explainError(cause)))}`);
  }
}
