// A DevTools protocol session. Playwright spends more on each call than the browser does on most, so where
// there is a pipe the session uses it directly.
import { EventEmitter } from "node:events";
import type { CDPSession, Frame, Page } from "playwright";
import { type Message, type Pipe, pipeOf } from "./pipe";

export type Session = Pick<CDPSession, "send" | "on" | "off" | "detach">;

/** Far from Playwright's ids, because the refusal of a call to a session that has ended goes to Playwright. */
const FIRST_ID = 1_000_000_000;

interface Call {
  method: string;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** `target` is the page, or one of its frames that has a process of its own. */
export async function openSession(page: Page, target: Page | Frame = page): Promise<Session> {
  const owner = await page.context().newCDPSession(target);
  const pipe = pipeOf(page.context().browser());
  if (!pipe) return owner;
  const { targetId } = (await owner.send("Target.getTargetInfo")).targetInfo;
  const { sessionId } = await owner.send("Target.attachToTarget", { targetId, flatten: true });
  return new DirectSession(pipe, sessionId, owner, page) as unknown as Session;
}

/** It lasts as long as the Playwright session that attached it. */
class DirectSession extends EventEmitter {
  private readonly calls = new Map<number, Call>();
  private lastId = FIRST_ID;
  private isClosed = false;

  constructor(
    private readonly pipe: Pipe,
    private readonly id: string,
    private readonly owner: CDPSession,
    private readonly page: Page,
  ) {
    super();
    pipe.receivers.set(id, this.receive);
    owner.on("close", this.close).on("Target.detachedFromTarget", this.close);
    page.on("close", this.close).on("crash", this.close);
  }

  send(method: string, params?: object): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) return reject(closedError(method));
      this.calls.set(++this.lastId, { method, resolve, reject });
      this.pipe.write(this.id, { id: this.lastId, method, params });
    });
  }

  detach(): Promise<void> {
    return this.owner.detach();
  }

  private readonly receive = ({ id = 0, method, params, result, error }: Message): void => {
    if (method && !this.isClosed) this.emit(method, params);
    const call = this.calls.get(id);
    this.calls.delete(id);
    if (error) call?.reject(new Error(`Protocol error (${call.method}): ${error.message}`));
    else call?.resolve(result);
  };

  private readonly close = (): void => {
    if (this.isClosed) return;
    this.isClosed = true;
    this.pipe.receivers.delete(this.id);
    this.page.off("close", this.close).off("crash", this.close);
    for (const { method, reject } of this.calls.values()) reject(closedError(method));
    this.calls.clear();
    this.emit("close");
  };
}

function closedError(method: string): Error {
  return new Error(`Protocol error (${method}): The page or its browser has been closed.`);
}
