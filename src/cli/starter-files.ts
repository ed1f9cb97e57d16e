// What `earshot init` writes.
import type { PackageManager } from "./package-manager";

/** As CommonJS, it is the same line in a project of either module type. */
export const CONFIG_FILE = "cucumber.cjs";
export const EDITOR_FILE = ".vscode/settings.json";

const json = (data: unknown): string => `${JSON.stringify(data, undefined, 2)}\n`;

export const STARTER_FILES = {
  [CONFIG_FILE]: `module.exports = { default: require("earshot/profile").profile({ site: "features/site" }) };\n`,

  "features/earshot.feature": `# This tests the page in features/site. To test your own site, give profile() a baseUrl in place of site.
# "npx earshot steps" lists the steps, and "npx earshot explore <url>" writes a feature as you use a page.
Feature: Newsletter

  Scenario: Subscribing is announced
    Given a screen reader is running
    And I am on "/earshot.html"
    When I move through the page
    Then the first heading announced should include "Newsletter"
    When I type "reader@example.com" into the "Email address" field
    And I activate the "Subscribe" button
    Then "You are subscribed" should be announced

  Scenario: The page passes the audit
    Given I am on "/earshot.html"
    Then the page should pass the screen reader audit
`,

  "features/site/earshot.html": `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <title>Newsletter</title>
  </head>
  <body>
    <main>
      <h1>Newsletter</h1>
      <form>
        <label>Email address <input type="email" autocomplete="email" required></label>
        <button>Subscribe</button>
      </form>
      <!-- Take out role="status", and the message is shown but not spoken. The first scenario then fails. -->
      <p id="result" role="status"></p>
    </main>
    <script>
      document.querySelector("form").addEventListener("submit", (event) => {
        event.preventDefault();
        document.querySelector("#result").textContent = "You are subscribed.";
      });
    </script>
  </body>
</html>
`,

  [EDITOR_FILE]: json({
    "cucumber.features": ["features/**/*.feature"],
    "cucumber.glue": [
      "node_modules/earshot/dist/steps/*.js",
      // The language server finds steps in compiled code, but parameter types only in source.
      "node_modules/earshot/support/parameter-types.ts",
      "features/**/*.js",
      "features/**/*.ts",
    ],
  }),

  ".vscode/extensions.json": json({ recommendations: ["CucumberOpen.cucumber-official"] }),

  "reports/.gitignore": "*\n",
};

export const WORKFLOW_FILE = ".github/workflows/earshot.yml";

/** It runs on the Node that ran `init`, so that it can use the Cucumber in the lock file. */
export function workflowFor({ setUp, installLocked, exec }: PackageManager): string {
  const steps = [
    "uses: actions/checkout@v4",
    `uses: actions/setup-node@v4\n  with: { node-version: ${Number.parseInt(process.versions.node, 10)} }`,
    ...setUp,
    `run: ${installLocked}`,
    `run: ${exec} earshot doctor --install`,
    `run: ${exec} cucumber-js`,
    `uses: actions/upload-artifact@v4\n  if: \${{ !cancelled() }}\n  with: { name: screen-reader-reports, path: reports }`,
  ];
  return `name: Screen reader tests
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
${steps.map((step) => `- ${step}`.replace(/^/gm, "      ")).join("\n")}
`;
}
