import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { CouldNotTest } from "../errors";

/** Tells whether it did. It never replaces a file. */
export function writeNew(file: string, content: string, mode?: number): boolean {
  if (existsSync(file)) return false;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: "wx", mode });
    return true;
  } catch (cause) {
    throw new CouldNotTest(`${file} cannot be written. Check that its folder is writable.`, { cause });
  }
}
