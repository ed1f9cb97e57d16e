// Compiles a module under an `injected` folder for Node's side. Each export becomes a function whose source text
// carries the module and all that it imports, so that it can be sent to a page.
const { relative, resolve, sep } = require("node:path");

const ROOT = resolve(__dirname, "..");
const foldersOf = (file) => relative(ROOT, file).split(sep);
const isInjected = (file) => foldersOf(file).includes("injected");

/** Gives the CommonJS module, and the files that went into it. */
function bundleInjected(file) {
  const { buildSync } = require("esbuild");
  const options = { entryPoints: [file], absWorkingDir: ROOT, bundle: true, write: false, target: "es2023" };
  const { inputs, outputs } = buildSync({ ...options, format: "esm", metafile: true }).metafile;
  const [{ text }] = buildSync({
    ...options,
    format: "iife",
    globalName: "bundle",
    minifyWhitespace: true,
  }).outputFiles;
  // src/app/web/playwright/isolation.ts goes by this name.
  const name = foldersOf(file).includes("main-world") ? "earshotInMainWorld" : "earshotIsolated";
  const code = [
    `const opening = ${JSON.stringify(`function ${name}() {${text}`)};`,
    "const sendable = (name) => Object.assign(() => { throw new Error(name + ' runs only in a page.'); },",
    "  { toString: () => opening + 'return bundle.' + name + '(...arguments) }' });",
    ...Object.values(outputs)[0].exports.map((each) => `exports.${each} = sendable("${each}");`),
  ].join("\n");
  return { code, inputs: Object.keys(inputs).map((input) => resolve(ROOT, input)) };
}

module.exports = { bundleInjected, isInjected };
