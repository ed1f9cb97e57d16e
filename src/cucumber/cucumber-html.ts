// Cucumber's own HTML report. It is written when the run ends, and not as it goes, because a step may show only
// then that text in its feature is a password.
import type { EventEmitter } from "node:events";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Formatter, type IFormatterOptions } from "@cucumber/cucumber";
import { CucumberHtmlStream } from "@cucumber/html-formatter";
import type { Envelope } from "@cucumber/messages";
import { RECORD_TYPE } from "../reporting/record";
import { beforeForcedEnd } from "./interruption";
import { closingMessages } from "./unfinished";

const PIECE_LENGTH = 1_000_000;

/** Each write waits for the disk, and there are two for every message. */
async function* inLargePieces(chunks: AsyncIterable<string>): AsyncIterable<string> {
  let piece = "";
  for await (const chunk of chunks) {
    piece += chunk;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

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
    this.writing ??= pipeline(Readable.from(this.envelopes), new CucumberHtmlStream(), inLargePieces, this.stream);
    return this.writing;
  }

  /** Only a formatter can send messages, and the others write nothing until they hear that the run has ended. */
  private endRun(broadcaster: EventEmitter): Promise<void> {
    for (const envelope of closingMessages(this.envelopes)) broadcaster.emit("envelope", envelope);
    broadcaster.removeAllListeners("envelope");
    return this.finished();
  }
}
