// The two ways in which a step fails. Their messages are written for the reader of a report.

/** The page was tested and did not say what was expected. */
export class WrongSpeech extends Error {
  override readonly name = "WrongSpeech";
}

/** Nothing was learnt about the page: the step, a setting, the site, the browser or the reader is at fault. */
export class CouldNotTest extends Error {
  override readonly name = "CouldNotTest";
}

/** An error's message and those of its causes, outermost first. */
export function explainError(error: unknown): string {
  const messages: string[] = [];
  for (let link = error; link !== undefined; link = link instanceof Error ? link.cause : undefined) {
    // Playwright appends its call log, which repeats addresses and typed text.
    const message = (link instanceof Error ? link.message : String(link)).replace(/\nCall log:[\s\S]*/, "").trim();
    if (messages.includes(message)) break;
    messages.push(message);
  }
  return messages.join("\nCause: ");
}
