#!/usr/bin/env node
const { existsSync } = require("node:fs");
const { join } = require("node:path");

// Most of a short command is spent compiling Playwright. Node 22 and later can keep the result for the next one.
require("node:module").enableCompileCache?.();

// A checkout runs its source, so that it needs no build. The package has only dist/.
const register = join(__dirname, "..", "scripts", "register.js");
if (existsSync(register)) {
  require(register);
  process.execArgv.push("--require", register);
  require("../src/cli/main");
} else {
  require("../dist/src/cli/main");
}
