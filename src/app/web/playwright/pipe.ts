// The pipe to a Chromium that Playwright launched, shared with Playwright. A message is JSON and ends with a
// zero byte, and Chromium puts an answer's id first and the session's id last.
import type { ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { Readable, Writable } from "node:stream";
import type { Browser } from "playwright";

export interface Message {
  id?: number;
  method?: string;
  params?: object;
  result?: unknown;
  error?: { message: string };
}

const ANSWER = '{"id":';
const SESSION_ID = /"sessionId":"(\w+)"}\0$/;
/** Playwright takes two turns of the event loop to pass on an event, and an answer must not overtake one. */
const TURNS = 3;

const pipes = new WeakMap<Browser, Pipe>();

export class Pipe {
  /** By session id. Playwright gets the messages of every other session. */
  readonly receivers = new Map<string, (message: Message) => void>();
  /** Grows with each answer to Playwright. While it stays the same, no Playwright call has touched any page. */
  answersToPlaywright = 0;
  private unfinished: Buffer[] = [];

  constructor(
    private readonly toBrowser: Writable,
    fromBrowser: Readable,
  ) {
    const playwrights = fromBrowser.listeners("data");
    fromBrowser.removeAllListeners("data").on("data", (chunk: Buffer) => {
      for (const bytes of this.split(chunk)) {
        const sessionId = SESSION_ID.exec(bytes.subarray(-64).toString("latin1"))?.[1];
        const receiver = this.receivers.get(sessionId ?? "");
        if (receiver) afterTurns(TURNS, () => receiver(JSON.parse(bytes.toString("utf8", 0, bytes.length - 1))));
        else {
          if (bytes.toString("latin1", 0, ANSWER.length) === ANSWER) this.answersToPlaywright++;
          for (const listener of playwrights) listener(bytes);
        }
      }
    });
  }

  write(sessionId: string, message: Message): void {
    // Messages that are sent together wake the browser once.
    this.toBrowser.cork();
    process.nextTick(() => this.toBrowser.uncork());
    this.toBrowser.write(`${JSON.stringify({ ...message, sessionId })}\0`);
  }

  private *split(chunk: Buffer): Generator<Buffer> {
    let start = 0;
    for (let end = chunk.indexOf(0); end >= 0; end = chunk.indexOf(0, start)) {
      yield Buffer.concat([...this.unfinished.splice(0), chunk.subarray(start, end + 1)]);
      start = end + 1;
    }
    if (start < chunk.length) this.unfinished.push(chunk.subarray(start));
  }
}

function afterTurns(turns: number, work: () => void): void {
  setImmediate(turns > 1 ? () => afterTurns(turns - 1, work) : work);
}

/** `launch` must give the browser the argument, by which its process is known. */
export async function launchWithPipe(launch: (argument: string) => Promise<Browser>): Promise<Browser> {
  const mark = `--earshot-launch=${randomUUID()}`;
  const children: ChildProcess[] = [];
  const note = (created: unknown): unknown => children.push((created as { process: ChildProcess }).process);
  subscribe("child_process", note);
  const browser = await launch(mark).finally(() => unsubscribe("child_process", note));
  const child = children.findLast(({ spawnargs }) => spawnargs?.includes(mark));
  if (child?.spawnargs.includes("--remote-debugging-pipe"))
    pipes.set(browser, new Pipe(child.stdio[3] as Writable, child.stdio[4] as Readable));
  return browser;
}

/** A remote browser, and one that a team launched, has none. */
export function pipeOf(browser: Browser | null): Pipe | undefined {
  return browser ? pipes.get(browser) : undefined;
}
