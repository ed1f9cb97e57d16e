// A client of NVDA's Remote Access relay, which carries its speech and takes keys (_remoteClient/protocol.py).
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { connect, type TLSSocket } from "node:tls";
import { NVDA_HOST, NVDA_PORT } from "@guidepup/guidepup/lib/windows/NVDA/constants";
import { CouldNotTest } from "../../../errors";
import { tidy } from "../../../speech/words";
import type { SpeechSource, Utterance } from "../shared-desktop/speech-capture";
import type { RelayAccess } from "./configuration";
import type { Key } from "./keys";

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

  static async join({ key, certificatePath }: RelayAccess): Promise<Relay> {
    const ca = readFileSync(certificatePath);
    // The certificate is the relay's own, and names no host.
    const relay = new Relay(connect(NVDA_PORT, NVDA_HOST, { ca, checkServerIdentity: () => undefined }));
    relay.send({ type: "protocol_version", version: 2 });
    relay.send({ type: "join", connection_type: "master", channel: key });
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

  press(keys: Key[]): void {
    for (const key of keys) this.send({ type: "key", ...key, pressed: true });
    for (const key of keys.toReversed()) this.send({ type: "key", ...key, pressed: false });
  }

  close(): void {
    this.socket.destroy();
  }

  private send(message: object): void {
    this.socket.write(`${JSON.stringify(message)}\n`);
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
