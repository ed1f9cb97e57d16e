// Steps about the reader's own keys: its modes, and reading by character, word and line.
import type { Chord } from "../app/web/keys";
import type { Mode, TextMove } from "../readers/reader";
import type { Announcement } from "../speech/announcement";
import type { Visit } from "./visit";

/** Presses a key as a person does. A failure that follows says if the page never got it. */
export async function pressAsPerson({ reader, log }: Visit, chord: Chord, keys: string): Promise<void> {
  if (!reader.pressThroughReader) return reader.press(chord);
  if (!(await reader.pressThroughReader(chord))) return;
  const instead =
    chord.key === "Enter" || chord.key === "Space" ? ", and activated the item under the cursor instead" : "";
  log.current.note = `The reader was in browse mode, so it kept "${keys}" from the page${instead}. If your users would switch modes here, put "I switch to focus mode" first.`;
}

export function switchMode(visit: Visit, mode: Mode): Promise<void> {
  visit.require("switch modes");
  return visit.act(`switching to ${mode} mode`, async () => visit.reader.setMode?.(mode));
}

/** Tells whether there was any more text that way. If not, the announcement is silence. */
export async function readText(visit: Visit, move: TextMove): Promise<boolean> {
  visit.require("read by character, word and line");
  let speech: Announcement[] | undefined;
  await visit.read(`reading the ${move.direction} ${move.unit}`, async () => {
    speech = await visit.reader.readText?.(move);
    return speech ?? [];
  });
  return speech !== undefined;
}
