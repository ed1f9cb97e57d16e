// Compiles dist/ afresh. Types are left to `npm run typecheck`, so that installing from git stays quick.
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";

// `npx earshot` in a checkout prepares the package each time, and then runs the source.
if (process.env.npm_command === "exec" && process.env.npm_lifecycle_event === "prepare") process.exit(0);

rmSync("dist", { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
process.exit(spawnSync(process.execPath, [tsc, "--noCheck"], { stdio: "inherit" }).status ?? 1);
