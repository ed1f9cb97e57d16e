// Cucumber's formatters hold every attachment until the run ends, so the long ones wait on disk.
import { randomUUID } from "node:crypto";
import { appendFileSync, fstatSync, openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Attachment } from "@cucumber/messages";

const LONG = 1000;

export class Spool {
  private file: number | undefined;

  /** From here on, the attachment's body is read from and written to the spool. */
  take(attachment: Attachment): void {
    if (attachment.body.length < LONG) return;
    let read = this.write(attachment.body);
    Object.defineProperty(attachment, "body", {
      enumerable: true,
      get: (): string => read(),
      set: (body: string): void => {
        read = this.write(body);
      },
    });
  }

  private write(text: string): () => string {
    this.file ??= openNameless();
    const [file, position, length] = [this.file, fstatSync(this.file).size, Buffer.byteLength(text)];
    appendFileSync(file, text);
    return () => {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.toString("utf8", 0, readSync(file, bytes, { position }));
    };
  }
}

/** It may hold text that proves later to be a secret. Without a name, it goes when the process does. */
function openNameless(): number {
  const path = join(tmpdir(), `earshot-spool-${randomUUID()}`);
  const file = openSync(path, "ax+", 0o600);
  unlinkSync(path);
  return file;
}
