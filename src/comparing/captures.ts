// Named pictures of the window, kept for one visit.
import { CouldNotTest } from "../errors";
import { LIMITS } from "../limits";
import { showsSecret } from "../visit/screenshot";
import type { Visit } from "../visit/visit";
import { withPictures } from "./pictures";
import { compare } from "./pixels";

interface Capture {
  png: Buffer;
  showsSecret: boolean;
}

const captures = new WeakMap<Visit, Map<string, Capture>>();

/** Takes the picture once the page is at rest, with animations stopped and no caret. A name can be used again. */
export async function capture(visit: Visit, name: string): Promise<void> {
  const { tabs, program } = visit.reader;
  const taken = captures.get(visit) ?? new Map<string, Capture>();
  captures.set(visit, taken);
  if (!taken.has(name) && taken.size >= LIMITS.captures) {
    throw new CouldNotTest(`A scenario cannot keep more than ${LIMITS.captures} captures. Use a name again.`);
  }
  // A longer wait would outlast a message that shows for a few seconds.
  await visit.rest("after load");
  const png = tabs.dialog
    ? undefined
    : await visit.reader.during(
        () => program?.picture() ?? tabs.answer(tabs.page.screenshot({ animations: "disabled", scale: "css" })),
      );
  if (!png)
    throw new CouldNotTest("A dialog box is open, so the page cannot be captured. Press Enter or Escape first.");
  taken.set(name, { png, showsSecret: await showsSecret(visit) });
}

function captureNamed(visit: Visit, name: string): Capture {
  const taken = captures.get(visit);
  const found = taken?.get(name);
  if (found) return found;
  const known = taken ? `The captures are "${[...taken.keys()].join('", "')}".` : "Nothing has been captured.";
  throw new CouldNotTest(`There is no capture "${name}". ${known} Put 'I capture the screen as "${name}"' first.`);
}

export async function expectCaptures(
  visit: Visit,
  a: string,
  b: string,
  to: "look the same" | "differ",
): Promise<void> {
  const [first, second] = [captureNamed(visit, a), captureNamed(visit, b)];
  if (a === b) throw new CouldNotTest(`"${a}" is compared with itself, which tests nothing. Name two captures.`);
  const { pixels, draw } = await compare(first.png, second.png);
  if (pixels > 0 === (to === "differ")) return;
  const isSecret = first.showsSecret || second.showsSecret;
  const failure = visit.wrongSpeech(
    `Expected the "${a}" and "${b}" captures to ${to}, but ${pixels ? `${pixels} pixels differ` : "they look the same"}.`,
    isSecret ? "The pictures are left out, because a secret is on screen." : undefined,
  );
  if (isSecret) throw failure;
  throw withPictures(failure, [
    { title: `The "${a}" capture`, png: first.png },
    { title: `The "${b}" capture`, png: second.png },
    { title: `Their difference: ${pixels} pixels, in red`, png: draw() },
  ]);
}
