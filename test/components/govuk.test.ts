// An error-summary journey on GOV.UK Frontend's own templates, script and styles.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { expect } from "chai";
import nunjucks from "nunjucks";
import { runFeature } from "../support/cucumber";
import { html, serve } from "../support/server";

const DIST = join(dirname(require.resolve("govuk-frontend/package.json")), "dist");
const templates = nunjucks.configure(DIST);
const MESSAGE = "Enter your licence number";
const FORM = `
  {% from "govuk/components/error-summary/macro.njk" import govukErrorSummary %}
  {% from "govuk/components/input/macro.njk" import govukInput %}
  {% from "govuk/components/button/macro.njk" import govukButton %}
  <link rel="stylesheet" href="/govuk.css"><script>document.body.className = "govuk-frontend-supported"</script>
  <main>
    {% if error %}{{ govukErrorSummary({ titleText: "There is a problem", errorList: [{ text: "Enter your name", href: "#name" }, { text: error, href: "#licence" }] }) }}{% endif %}
    <h1>Renew a licence</h1>
    <form method="post" novalidate>
      {{ govukInput({ id: "name", name: "name", label: { text: "Name" } }) }}
      {{ govukInput({ id: "licence", name: "licence", label: { text: "Licence number" }, errorMessage: error and { text: error } }) }}
      {{ govukButton({ text: "Continue" }) }}
    </form>
  </main>
  <script type="module">import { initAll } from "/govuk.js"; initAll()</script>`;

/** What to plant in the page, and the step that must catch it. */
const FAULTS = {
  sound: [(page) => page, undefined],
  "no-focus": [(page) => page.replace("initAll()", ""), 'the announcement should include "There is a problem"'],
  unlisted: [
    (page) => page.replace(/<li>\s*<a href="#licence">.*?<\/li>/s, ""),
    `the error summary should list "${MESSAGE}"`,
  ],
  "dead-link": [
    (page) => page.replace('href="#licence"', 'href="#gone"'),
    'focus should be on the "Licence number" field',
  ],
  undescribed: [
    (page) => page.replace(/aria-describedby=".*?"/, ""),
    `the announcement should include "Error: ${MESSAGE}"`,
  ],
};

test("the journey passes, and fails at the right step when a fault is planted", async () => {
  const file = (name, type) => (_, response) =>
    response.writeHead(200, { "content-type": type }).end(readFileSync(join(DIST, "govuk", name)));
  const form = (plant) => (request, response) => {
    const page = templates.renderString(FORM, { error: request.method === "POST" && MESSAGE });
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(html("Renew", plant(page)));
  };
  const site = await serve({
    "/govuk.js": file("govuk-frontend.min.js", "text/javascript"),
    "/govuk.css": file("govuk-frontend.min.css", "text/css"),
    ...Object.fromEntries(Object.entries(FAULTS).map(([name, [plant]]) => [`/${name}`, form(plant)])),
  });
  const { scenarios } = await runFeature(
    `Feature: Renewing
      Scenario Outline: <page>
        Given I am on "/<page>"
        When I activate the "Continue" button
        Then the announcement should include "There is a problem"
        And the error summary should list "${MESSAGE}"
        When I activate the "${MESSAGE}" link
        Then focus should be on the "Licence number" field
        And the announcement should include "Error: ${MESSAGE}"
        Examples:
          | page |
          ${Object.keys(FAULTS)
            .map((name) => `| ${name} |`)
            .join("\n")}`,
    { env: { EARSHOT_BASE_URL: site.url } },
  );
  site.close();
  expect(scenarios.map(({ failure }) => failure?.text)).to.eql(Object.values(FAULTS).map(([, step]) => step));
});
