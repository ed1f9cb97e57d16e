/** Cucumber loads plugins and formatters with `import`, which ts-node does not serve. This hands on to `require`. */
export function importable(module: string): string {
  const path = JSON.stringify(module);
  const source = `import { createRequire } from "node:module"; export default createRequire(${path})(${path}).default;`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}
