import type { Tabs } from "../../app/web/tabs";

/** The answer of each frame of the current page that can give one. */
export async function askFrames<Argument, Result>(
  tabs: Tabs,
  question: (argument: Argument) => Result,
  argument: Argument,
): Promise<Result[]> {
  const frames = tabs.frames;
  const asked = frames.map((frame) => frame.evaluate(question as (argument: unknown) => Result, argument));
  const answers = (await tabs.answer(Promise.allSettled(asked))) ?? [];
  return answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : []));
}
