// A visit's waits on a native program. Its timers and threads cannot be seen, so only time tells that it has finished.
import { setTimeout as pause } from "node:timers/promises";
import type { Occasion } from "../app/web/rest";
import { throwIfCancelled } from "./cancelling";
import type { Visit } from "./visit";
import type { Waiting } from "./waiting";

const LISTEN_MS = 50;

export class ProgramWaiting implements Pick<Waiting, keyof Waiting> {
  /** When the last action had been carried out. */
  private actedAt: number | undefined;

  constructor(private readonly visit: Visit) {
    visit.log.onBegin = () => {
      this.actedAt = undefined;
    };
  }

  stamp(): void {}

  async rest(occasion: Occasion): Promise<boolean> {
    this.actedAt ??= Date.now();
    const isVerdict = occasion.endsWith("verdict");
    const left = isVerdict ? this.actedAt + this.visit.settings.timeout - Date.now() : 0;
    await this.listenFor(left);
    if (isVerdict) this.visit.reader.program?.assertUsable();
    return left > 0;
  }

  async listenUntil(check: () => boolean | Promise<boolean>): Promise<boolean> {
    for (const deadline = Date.now() + this.visit.settings.timeout; !(await check()); await this.listenFor(LISTEN_MS)) {
      if (Date.now() >= deadline) return false;
    }
    return true;
  }

  async listenFor(ms: number): Promise<void> {
    const { visit } = this;
    await visit.reader.during(async () => {
      for (const end = Date.now() + ms; Date.now() < end; await pause(LISTEN_MS)) {
        throwIfCancelled(visit);
        visit.reader.program?.assertUsable();
      }
    });
  }

  /** A real reader does not tell that it has cut speech off. */
  async hearOut(): Promise<boolean> {
    return true;
  }
}
