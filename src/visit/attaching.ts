import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { FileChooser } from "playwright";
import { CouldNotTest } from "../errors";
import { travelTo } from "./finding";
import { expectEnabled, type Operand, refusal } from "./input";
import { describeTarget, type Target } from "./target";
import type { Visit } from "./visit";

/** Activates the target, and answers the file chooser that it opens. */
export async function attach(visit: Visit, file: string, folder: string, target: Target): Promise<void> {
  const path = existingFile(file, folder);
  const { reader } = visit;
  const operand: Operand = { purpose: `attach "${file}" to ${describeTarget(target)}`, subject: undefined };
  let chooser: FileChooser | undefined;
  const receive = (opened: FileChooser): void => {
    chooser ??= opened;
  };
  // The browser holds back its own dialog only while someone listens, and needs a moment to learn of that.
  const page = reader.tabs.page.on("filechooser", receive);
  const travel = async (): Promise<void> => {
    operand.subject = await travelTo(visit, target);
    operand.element = await reader.cursorElement?.();
    await expectEnabled(visit, operand);
  };
  const answer = async (): Promise<void> => {
    await reader.activate();
    await visit.listenUntil(() => !!chooser);
    const opened = chooser;
    if (!opened) throw refusal(visit, operand, "activating it opened no file chooser");
    await reader.during(() => reader.tabs.answer(opened.setFiles(path)));
  };
  try {
    await visit.act(`attaching "${file}" to ${describeTarget(target)}`, answer, travel);
  } finally {
    page.off("filechooser", receive);
  }
}

/** A feature that was written on Windows runs anywhere, and so does a name that macOS stores in another form. */
function existingFile(file: string, folder: string): string {
  const portable = file.trim().replaceAll("\\", "/");
  const paths = [file, portable, portable.normalize("NFC"), portable.normalize("NFD")].map((each) =>
    resolve(folder, each),
  );
  const found = paths.find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  if (found) return found;
  throw new CouldNotTest(`There is no file at ${paths[1]} to attach. A relative path starts from ${folder}.`);
}
