// Compiles dist/ afresh. Types are left to `npm run typecheck`, so that installing from git stays quick.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { bundleInjected, isInjected } from "./bundle-injected.js";

// `npx earshot` in a checkout prepares the package each time, and then runs the source.
if (process.env.npm_command === "exec" && process.env.npm_lifecycle_event === "prepare") process.exit(0);

rmSync("dist", { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const { status } = spawnSync(process.execPath, [tsc, "--noCheck"], { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);

// Of the page code, only the modules that Node's side imports are shipped, each as a bundle.
const compiled = readdirSync("dist", { recursive: true })
  .filter((file) => file.endsWith(".js"))
  .map((file) => resolve("dist", file));
const importsOf = (file) =>
  [...readFileSync(file, "utf8").matchAll(/require\("(\.[^"]+)"\)/g)].map(([, to]) => `${join(dirname(file), to)}.js`);
const imported = new Set(compiled.filter((file) => !isInjected(file)).flatMap(importsOf));
for (const file of compiled.filter(isInjected)) {
  if (imported.has(file))
    writeFileSync(file, bundleInjected(resolve(relative("dist", file).replace(/js$/, "ts"))).code);
  else rmSync(file);
}
