// Lets Node require this repository's TypeScript through ts-node, and its page code through esbuild. The output is
// kept on disk, because loading the compiler takes longer than a short run.
const { createHash } = require("node:crypto");
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { bundleInjected, isInjected } = require("./bundle-injected");

const ROOT = join(__dirname, "..");
const CACHE = join(ROOT, "node_modules", ".cache", "earshot");
const project = join(ROOT, "tsconfig.json");
const read = (file) => (existsSync(file) ? readFileSync(file, "utf8") : "");
const toolchain =
  require("typescript/package.json").version + read(project) + read(join(__dirname, "bundle-injected.js"));
let service;

/** Where what is made from these files, as they are now, is kept. */
function cachePath(files, extension) {
  const hash = createHash("sha1").update(toolchain);
  for (const file of files) hash.update(file + read(file));
  return join(CACHE, `${hash.digest("hex")}.${extension}`);
}

function keep(path, text) {
  mkdirSync(CACHE, { recursive: true });
  // Several workers may compile one file at once.
  const draft = `${path}.${process.pid}.${require("node:worker_threads").threadId}`;
  writeFileSync(draft, text);
  renameSync(draft, path);
  return text;
}

function compile(file) {
  const path = cachePath([file], "js");
  if (existsSync(path)) return readFileSync(path, "utf8");
  service ??= require("ts-node").create({ project });
  return keep(path, service.compile(read(file), file));
}

function bundle(file) {
  const inputsPath = cachePath([file], "inputs");
  const kept = existsSync(inputsPath) && read(cachePath(JSON.parse(read(inputsPath)), "bundle"));
  if (kept) return kept;
  const { code, inputs } = bundleInjected(file);
  keep(inputsPath, JSON.stringify(inputs));
  return keep(cachePath(inputs, "bundle"), code);
}

require.extensions[".ts"] = (module, file) => module._compile(isInjected(file) ? bundle(file) : compile(file), file);
