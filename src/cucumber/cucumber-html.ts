// Cucumber's own HTML report. It is written when the run ends, and not as it goes, because a step may show only
// then that text in its feature is a password.
import { type EventEmitter, once } from "node:events";
import { pipeline } from "node:stream/promises";
import { Formatter, type IFormatterOptions } from "@cucumber/cucumber";
import { CucumberHtmlStream } from "@cucumber/html-formatter";
import type { Envelope } from "@cucumber/messages";
import { RECORD_TYPE } from "../reporting/record";
import { beforeForcedEnd } from "./interruption";
import { closingMessages } from "./unfinished";

export default class CucumberHtml extends Formatter {
  private readonly envelopes: Envelope[] = [];
  private writing: Promise<void> | undefined;

  constructor(options: IFormatterOptions) {
    super(options);
    options.eventBroadcaster.on("envelope", (envelope: Envelope) => {
      // It would show each record as a file to download.
      if (envelope.attachment?.mediaType !== RECORD_TYPE) this.envelopes.push(envelope);
    });
    beforeForcedEnd(() => this.endRun(options.eventBroadcaster));
  }

  override finished(): Promise<void> {
    this.writing ??= this.write();
    return this.writing;
  }

  /** In one go, since each write waits for the disk and there are two for every message. */
  private async write(): Promise<void> {
    const chunks: Buffer[] = [];
    const html = new CucumberHtmlStream().on("data", (chunk: string) => chunks.push(Buffer.from(chunk)));
    for (const envelope of this.envelopes) html.write(envelope);
    await once(html.end(), "end");
    await pipeline([Buffer.concat(chunks)], this.stream);
  }

  /** Only a formatter can send messages, and the others write nothing until they hear that the run has ended. */
  private endRun(broadcaster: EventEmitter): Promise<void> {
    for (const envelope of closingMessages(this.envelopes)) broadcaster.emit("envelope", envelope);
    broadcaster.removeAllListeners("envelope");
    return this.finished();
  }
}
