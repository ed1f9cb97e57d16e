// Lets Node require this repository's TypeScript through ts-node. Its output is kept on disk, because
// loading the compiler takes longer than a short run.
const { createHash } = require("node:crypto");
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

const ROOT = join(__dirname, "..");
const CACHE = join(ROOT, "node_modules", ".cache", "earshot");
const project = join(ROOT, "tsconfig.json");
const toolchain = require("typescript/package.json").version + readFileSync(project, "utf8");
let service;

require.extensions[".ts"] = (module, file) => {
  const source = readFileSync(file, "utf8");
  const cached = join(
    CACHE,
    `${createHash("sha1")
      .update(toolchain + file + source)
      .digest("hex")}.js`,
  );
  if (!existsSync(cached)) {
    service ??= require("ts-node").create({ project });
    mkdirSync(CACHE, { recursive: true });
    // Several workers may compile one file at once.
    writeFileSync(`${cached}.${process.pid}`, service.compile(source, file));
    renameSync(`${cached}.${process.pid}`, cached);
  }
  module._compile(readFileSync(cached, "utf8"), file);
};
