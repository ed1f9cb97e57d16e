import { execFileSync } from "node:child_process";
import type { Command } from "../../../app/native/watchdog";

export const powershell = (script: string): Command => ["powershell", "-NoProfile", "-Command", script];

export function run([program, ...args]: Command, input?: string): string {
  return execFileSync(program, args, { encoding: "utf8", windowsHide: true, input });
}
