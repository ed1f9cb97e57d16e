// Tells a client that asked for it that a long call is alive.
// https://modelcontextprotocol.io/specification/2025-06-18/basic/utilities/progress
import type { ServerContext } from "@modelcontextprotocol/server";

const EVERY_MS = 1000;

/** The request that a tool is working on. */
export interface ToolCall {
  signal: AbortSignal;
  /** Says what is being done now. */
  report(message: string): void;
}

export async function withProgress<Result>(
  { mcpReq }: ServerContext,
  work: (toolCall: ToolCall) => Promise<Result>,
): Promise<Result> {
  const progressToken = mcpReq._meta?.progressToken;
  let [progress, message] = [0, "Working"];
  const notify = (): void => {
    if (progressToken === undefined || mcpReq.signal.aborted) return;
    const params = { progressToken, progress: ++progress, message };
    // The connection may have closed.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  const report = (now: string): void => {
    message = now;
    notify();
  };
  const timer = setInterval(notify, EVERY_MS);
  try {
    return await work({ signal: mcpReq.signal, report });
  } finally {
    clearInterval(timer);
  }
}
