// Finds the processes that came from one test, by a temporary folder that only they have.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { scratch } from "./cucumber";

export const NEEDS_PROC = { skip: process.platform !== "linux" && "It reads /proc." };

export function marked() {
  const folder = scratch();
  const holdsMark = (pid) =>
    ["environ", "cmdline"].some((file) => {
      try {
        return readFileSync(`/proc/${pid}/${file}`, "latin1").includes(folder);
      } catch {
        return false;
      }
    });
  const running = () => readdirSync("/proc").filter((name) => /^\d+$/.test(name) && holdsMark(name));
  async function survivors() {
    for (let tries = 0; tries < 200 && running().length; tries++) await pause(50);
    return running();
  }
  return { folder, env: { TMPDIR: folder }, running, survivors };
}
