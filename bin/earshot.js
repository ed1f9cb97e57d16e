#!/usr/bin/env node
const { existsSync } = require("node:fs");
const { join } = require("node:path");

// A checkout runs its source, so that it needs no build. The package has only dist/.
const register = join(__dirname, "..", "scripts", "register.js");
if (existsSync(register)) {
  require(register);
  process.execArgv.push("--require", register);
  require("../src/cli/main");
} else {
  require("../dist/src/cli/main");
}
