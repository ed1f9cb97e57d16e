// Paths that Cucumber would pass over in silence, or crash on.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";

const GLOB = /[*?{[(]/;
const FEATURE = /\.feature(\.md)?$/;
/** As an editor on Windows may save one. */
const NEARLY_FEATURE = /\.feature(\.txt)?$/i;

export function isFeatureFile(path: string): boolean {
  return FEATURE.test(path);
}

export function describeMisnamed(path: string, cwd: string): string {
  return `${relative(cwd, resolve(cwd, path))}: Cucumber reads only files whose names end in ".feature", in lower case. Rename the file.`;
}

/** `paths` are as they were given: files, folders or patterns. */
export function findPathFaults(paths: readonly string[], cwd: string): string[] {
  return paths.flatMap((given) => {
    const path = given.replace(/(:\d+)+$/, "");
    if (!GLOB.test(path) && !existsSync(resolve(cwd, path)))
      return `${path}: There is no such file or folder. Correct the path.`;
    const folder = resolve(cwd, path.replace(/\*\*.*/, ""));
    // The whole project, with its node_modules, would take too long to search.
    if (folder === cwd || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
    return readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => NEARLY_FEATURE.test(file) && !isFeatureFile(file))
      .map((file) => describeMisnamed(join(folder, file), cwd));
  });
}
