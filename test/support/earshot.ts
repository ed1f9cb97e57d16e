import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { launch, ROOT, scratch } from "./cucumber";

export const BIN = join(ROOT, "bin", "earshot.js");

/** Runs the command, in an empty folder unless one is given. */
export function earshot(args, { input = "", cwd = scratch(), env = {} } = {}) {
  const { child, done } = launch(process.execPath, [BIN, ...args], { cwd, env });
  child.stdin.end(input);
  return done;
}

/** The SDK's client on a server of its own. `call` gives a result with its `text` and `data`. */
export async function connect(flags = [], { env = {}, cwd = scratch(), bin = BIN } = {}) {
  const { EARSHOT_BROWSER_PATH = "", PLAYWRIGHT_BROWSERS_PATH = "" } = process.env;
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [bin, "mcp", ...flags],
    cwd,
    env: { EARSHOT_BROWSER_PATH, PLAYWRIGHT_BROWSERS_PATH, EARSHOT_TIMEOUT: "2000", ...env },
  });
  const client = new Client({ name: "test", version: "1.0.0" });
  // A line on standard output that is not the protocol arrives here.
  const faults = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(transport);
  async function call(name, input = {}) {
    const result = await client.callTool({ name, arguments: input }, { timeout: 180_000 });
    if (faults.length) throw faults[0];
    return { ...result, text: result.content.at(-1).text, data: result.structuredContent };
  }
  return { client, call, pid: transport.pid };
}
