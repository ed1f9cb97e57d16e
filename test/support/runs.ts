// Saved runs that are made without a browser.
import { generateMessages } from "@cucumber/gherkin";
import { IdGenerator, SourceMediaType } from "@cucumber/messages";
import { LOG_TYPE, RECORD_TYPE } from "../../src/reporting/record";

function matrixOf(reader) {
  return { reader, readerVersion: "1.0", browser: "Chromium", browserVersion: "156.0", os: "Linux 6.1" };
}

export function said(text, subject = {}, rest = {}) {
  return {
    text,
    neutral: text,
    cause: "cursor",
    subjects: [{ role: "text", name: text, states: [], ...subject }],
    ...rest,
  };
}

/**
 * The message stream of a run of `feature`. `play(step text, scenario name)` says what a step did: its `speech`, and
 * the `message`, `failure` and `png` of a failure.
 */
export function savedRun(feature, { play = () => ({}), reader = "virtual", only = () => true, version = 1 } = {}) {
  const newId = IdGenerator.incrementing();
  const options = { includeSource: true, includeGherkinDocument: true, includePickles: true, newId };
  const sources = generateMessages(feature, "a.feature", SourceMediaType.TEXT_X_CUCUMBER_GHERKIN_PLAIN, options);
  const timestamp = { seconds: 1_800_000_000, nanos: 0 };
  const pickles = sources.flatMap(({ pickle }) => pickle ?? []).filter(only);
  const cases = pickles.map(({ id, steps }) => ({
    testCase: { id: `case ${id}`, pickleId: id, testSteps: steps.map(({ id }) => ({ id, pickleStepId: id })) },
  }));
  let success = true;
  const played = pickles.flatMap(({ id, name, steps }) => {
    let hasFailed = false;
    const messages = steps.flatMap((step, index) => {
      const place = { testCaseStartedId: id, testStepId: step.id };
      if (hasFailed) return { testStepFinished: { ...place, testStepResult: { status: "SKIPPED" } } };
      const { speech = [], message, png, ...rest } = play(step.text, name) ?? {};
      const failure = message && {
        kind: "wrong speech",
        pictures: [{ file: "a.png", caption: "The page" }],
        ...rest.failure,
      };
      const record = {
        version,
        announcements: speech,
        matrix: index ? undefined : matrixOf(reader),
        failure,
        ...rest.record,
      };
      const attach = (mediaType, body, more = {}) => ({ attachment: { ...place, mediaType, body, ...more } });
      hasFailed = !!message;
      success &&= !message;
      return [
        attach(RECORD_TYPE, JSON.stringify(record)),
        ...(rest.note ? [attach(LOG_TYPE, rest.note)] : []),
        ...(png ? [attach("image/png", png, { contentEncoding: "BASE64", fileName: "a.png" })] : []),
        { testStepFinished: { ...place, testStepResult: { status: message ? "FAILED" : "PASSED", message } } },
      ];
    });
    return [{ testCaseStarted: { id, testCaseId: `case ${id}`, attempt: 0 } }, ...messages];
  });
  const end = { testRunFinished: { timestamp, success } };
  const all = [{ meta: {} }, ...sources, { testRunStarted: { timestamp } }, ...cases, ...played, end];
  return all.map((envelope) => `${JSON.stringify(envelope)}\n`).join("");
}
