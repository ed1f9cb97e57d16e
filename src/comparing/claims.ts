// Decides which scenario of a run writes a file, when several workers want to at the same instant.
import { createHash, randomUUID } from "node:crypto";
import { linkSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const VARIABLE = "CUCUMBER_CLAIMS_OF_EARSHOT";

/** Begins a run, in which nothing is claimed yet. Workers inherit the variable. */
export function openClaims(): string {
  const folder = mkdtempSync(join(tmpdir(), "earshot-claims-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  process.env[VARIABLE] = folder;
  return folder;
}

/** Gives nothing to the first who claims `path` in this run, and the first one's content to everyone later. */
export function claim(path: string, content: string): Buffer | undefined {
  const folder = process.env[VARIABLE] ?? openClaims();
  const [offer, granted] = [join(folder, randomUUID()), join(folder, createHash("sha1").update(path).digest("hex"))];
  writeFileSync(offer, content);
  try {
    // A link appears whole, and only where there is none.
    linkSync(offer, granted);
    return undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    return readFileSync(granted);
  }
}
