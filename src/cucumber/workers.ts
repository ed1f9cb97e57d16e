// Reaches Cucumber's workers, which it does not name to a plugin. They are processes in Cucumber 12, which a signal
// to the main process alone would miss, and threads in 13, which get no signals at all.
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { BroadcastChannel, isMainThread, threadId } from "node:worker_threads";

interface Message {
  interruptedBy?: string;
  mustEnd?: true;
  /** The id of a thread that has started, or has done its last work. */
  started?: number;
  ended?: number;
}

export const IS_WORKER = !!process.env.CUCUMBER_WORKER_ID && (!isMainThread || !!process.send);

/** The main process's side. */
export class Workers {
  private readonly children: ChildProcess[] = [];
  private readonly threads = new Map<number, () => void>();
  private readonly channel = openChannel(({ started, ended }) => {
    if (started) this.threads.set(started, () => {});
    if (started && this.signal) this.interrupt(this.signal);
    if (ended) this.threads.get(ended)?.();
  });
  private signal: string | undefined;

  constructor() {
    subscribe("child_process", (created) => this.children.push((created as { process: ChildProcess }).process));
  }

  interrupt(signal: string): void {
    this.signal = signal;
    this.send({ interruptedBy: signal });
  }

  /** Has each do its last work, and waits for them. */
  end(): Promise<unknown> {
    const threads = [...this.threads.keys()].map((id) => new Promise<void>((resolve) => this.threads.set(id, resolve)));
    const processes = this.processes().map((child) => once(child, "exit"));
    this.send({ mustEnd: true });
    return Promise.all([...threads, ...processes]);
  }

  /** Threads go with the process. */
  kill(): void {
    for (const child of this.processes()) child.kill("SIGKILL");
  }

  private send(message: Message): void {
    this.channel.postMessage(message);
    for (const child of this.processes()) child.send(message, () => {});
  }

  private processes(): ChildProcess[] {
    return this.children.filter(({ connected, spawnargs }) => connected && /@cucumber.cucumber/.test(spawnargs.join()));
  }
}

/** A worker's side. */
export function followOrders(interrupt: (signal: string) => void, doLastWork: () => Promise<unknown>): void {
  const follow = (end: () => void) => (message: Message) => {
    if (message?.interruptedBy) interrupt(message.interruptedBy);
    if (message?.mustEnd) void doLastWork().then(end);
  };
  if (isMainThread) {
    const order = follow(() => process.exit());
    process.on("message", order).on("disconnect", () => order({ mustEnd: true }));
  } else {
    // Cucumber would take a thread's exit for a crash.
    const channel: BroadcastChannel = openChannel(follow(() => channel.postMessage({ ended: threadId })));
    channel.postMessage({ started: threadId });
  }
}

function openChannel(receive: (message: Message) => void): BroadcastChannel {
  const channel = new BroadcastChannel("earshot");
  channel.onmessage = (event) => receive(event.data);
  return channel.unref();
}
