// A second listener on the Remote Access relay through which Guidepup drives NVDA. The relay sends each message to
// every client. Guidepup's own client loses messages that arrive together, and the bounds of their parts.
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { connect, type TLSSocket } from "node:tls";
import { NVDA_HOST, NVDA_PORT } from "@guidepup/guidepup/lib/windows/NVDA/constants";
import { CouldNotTest } from "../../errors";
import { tidy } from "../../speech/words";
import type { SpeechSource, Utterance } from "../desktop/ear";

const CERTIFICATE = ["userConfig", "remoteAccess", "localRelay", "NvdaRemoteRelay.pem"];
const JOIN_MS = 10_000;

export class Relay extends EventEmitter<{ joined: []; speech: [Utterance] }> implements SpeechSource {
  private readonly heard: Utterance[] = [];
  private fault: unknown;

  private constructor(private readonly socket: TLSSocket) {
    super();
    const fail = (error: unknown): void => {
      this.fault ??= error;
    };
    socket.on("error", fail);
    createInterface({ input: socket })
      .on("error", fail)
      .on("line", (line) => {
        try {
          if (line.trim()) this.receive(JSON.parse(line));
        } catch (error) {
          socket.destroy(error as Error);
        }
      });
  }

  static async join(executable: string): Promise<Relay> {
    const ca = readFileSync(join(dirname(executable), ...CERTIFICATE));
    // The certificate is the relay's own, and names no host.
    const relay = new Relay(connect(NVDA_PORT, NVDA_HOST, { ca, checkServerIdentity: () => undefined }));
    relay.socket.write(`${JSON.stringify({ type: "join", connection_type: "master", channel: "guidepup" })}\n`);
    await once(relay, "joined", { signal: AbortSignal.timeout(JOIN_MS) }).catch(() => {
      relay.close();
      throw new Error("NVDA's Remote Access relay did not let Earshot listen.", { cause: relay.fault });
    });
    return relay;
  }

  get isOpen(): boolean {
    return !this.socket.destroyed && !this.socket.readableEnded;
  }

  /** A reader that has gone must not pass for one that is silent. */
  async drain(): Promise<Utterance[]> {
    if (this.isOpen) return this.heard.splice(0);
    throw new CouldNotTest("NVDA has stopped. It is started again for the next scenario.", { cause: this.fault });
  }

  close(): void {
    this.socket.destroy();
  }

  private receive({ type, sequence = [] }: { type: string; sequence?: unknown[] }): void {
    if (type === "channel_joined") this.emit("joined");
    // A sequence also holds commands, such as a change of language.
    const parts = type === "speak" ? sequence.flatMap((part) => (typeof part === "string" && tidy(part)) || []) : [];
    if (!parts.length) return;
    const utterance = { text: parts.join(", "), parts };
    this.heard.push(utterance);
    this.emit("speech", utterance);
  }
}
