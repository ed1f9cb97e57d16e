// Pages that were written by others, and written with care.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { serveOffline } from "./site";

export interface Corpus {
  baseUrl: string;
  paths: string[];
}

/** The HTML files in a folder or, in a checkout of w3c/aria-practices, its examples. */
export async function pagesIn(folder: string): Promise<Corpus> {
  const wanted = existsSync(join(folder, "content/patterns"))
    ? /^content\/patterns\/.*\/examples\/[^/]+\.html$/
    : /\.html$/;
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => file.replaceAll("\\", "/"));
  return { baseUrl: await serveOffline(folder), paths: paths.filter((path) => wanted.test(path)).sort() };
}

/** Each fixture that GOV.UK Frontend shows in its own review app, alone on a page with its styles and scripts. */
export async function govukFrontend(): Promise<Corpus> {
  const root = join(dirname(require.resolve("govuk-frontend/package.json")), "dist/govuk");
  const pages = new Map<string, string>();
  for (const component of readdirSync(join(root, "components"))) {
    const file = join(root, "components", component, "fixtures.json");
    for (const { name, html, hidden } of existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).fixtures : []) {
      if (hidden) continue;
      pages.set(
        `${component}--${name.replace(/\W+/g, "-")}`,
        `<!doctype html><html lang="en" class="govuk-template"><title>${component}</title>
        <link rel="stylesheet" href="/govuk-frontend.min.css">
        <body class="govuk-template__body js-enabled govuk-frontend-supported"><p>The component follows.</p>
        <div class="govuk-width-container">${html}</div>
        <script type="module">import { initAll } from "/govuk-frontend.min.js"; initAll();</script>`,
      );
    }
  }
  return { baseUrl: await serveOffline(root, pages), paths: [...pages.keys()] };
}
