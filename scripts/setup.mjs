// Installs what this checkout lacks, and says what it installs. `--tests` adds what only the tests need.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const STAMP = "node_modules/.earshot-lock";
const lock = createHash("sha1").update(readFileSync("package-lock.json")).digest("hex");
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== lock) {
  console.log("Installing the npm dependencies.");
  const { status } = spawnSync("npm install --include=dev --ignore-scripts --no-save", {
    stdio: "inherit",
    shell: true,
  });
  if (status !== 0) process.exit(1);
  writeFileSync(STAMP, lock);
}

require("./register");
try {
  const { ensureBrowser } = require("../src/app/web/install");
  const settings = require("../src/settings/settings").resolveSettings();
  ensureBrowser(settings, console.log);
  if (process.argv.includes("--tests")) require("../test/support/install").installTestPackages(console.log);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
