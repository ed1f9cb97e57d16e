// The pages and scenarios that are timed.
import type { RequestListener } from "node:http";
import { html } from "../../test/support/server";

const section = (index: number): string => `
  <section><h2>Shelf ${index}</h2><p>Tools on shelf ${index} are <em>checked</em> weekly. See <a href="#s${index}">shelf ${index} notes</a>.</p>
  <ul><li>Hammer<li>Chisel<li><a href="#p${index}">Plane ${index}</a></ul>
  <table><tr><th>Tool<th>Count<tr><td>Saw<td>${index}</table></section>`;

/** A form with an error summary and a status message, then `sections` of content: about 45 tree nodes each. */
export function shopPage(sections: number): string {
  return html(
    "Workshop",
    `<header><nav aria-label="Site"><a href="/">Home</a> <a href="/help">Help</a></nav></header><main><h1>Workshop</h1>
     <div id="summary" role="alert" tabindex="-1"></div>
     <form onsubmit="event.preventDefault(); summary.innerHTML = '<h2>There is a problem</h2><a href=#mail>Enter an address</a>';
       mail.setAttribute('aria-describedby', 'why'); why.textContent = 'Enter an address'; summary.focus()">
       <label for="mail">Email</label><p id="why"></p><input id="mail"><button>Send</button></form>
     <button onclick="note.textContent = 'Added to your list'">Add</button><p id="note" role="status"></p>
     ${Array.from({ length: sections }, (_, index) => section(index)).join("")}</main><footer>Last words</footer>`,
  );
}

export function routes(): Record<string, string> {
  return { "/small": shopPage(1), "/medium": shopPage(15) };
}

const KINDS = [
  ["When I move through the page", 'Then the announcement should include "Last words"'],
  [
    'When I activate the "Send" button',
    'Then the announcement should include "There is a problem"',
    'When I move the cursor to the "Email" field',
    'Then the announcement should include "Enter an address"',
  ],
  ['When I activate the "Add" button', 'Then "Added to your list" should be announced'],
];

function scenario(name: number | string, path: string, steps: string[]): string {
  return `Scenario: ${name}\nGiven I am on "${path}"\n${steps.join("\n")}\n`;
}

/** Walks, activations and live regions in turn, half on the small page and half on the medium one. */
export function mixedFeature(scenarios: number): string {
  const each = (_: unknown, index: number): string =>
    scenario(index, index % 2 ? "/medium" : "/small", KINDS[index % KINDS.length]);
  return `Feature: Mixed\n${Array.from({ length: scenarios }, each).join("")}`;
}

/** The same three kinds of scenario on GOV.UK Frontend's fixtures, with its styles and scripts. */
export function govukFeature(paths: string[], scenarios: number): string {
  const spread = paths.filter((_, index) => index % 7 === 0);
  const kinds = [
    (index: number) => [spread[index % spread.length], "When I move through the page", "The component follows"],
    () => [
      "input--with-error-message",
      'When I move the cursor to the "National Insurance number" field',
      "National Insurance number",
    ],
    () => ["accordion--default", 'When I activate the "Show all sections" button', "sections"],
  ];
  const each = (_: unknown, index: number): string => {
    const [path, action, heard] = kinds[index % kinds.length](Math.floor(index / kinds.length));
    return scenario(index, `/${path}`, [action, `Then the announcement should include "${heard}"`]);
  };
  return `Feature: GOV.UK\n${Array.from({ length: scenarios }, each).join("")}`;
}

const APPLICATION_KINDS = [
  ['When I type "s" into the "Search" field', 'Then "4 tools found" should be announced'],
  [
    'When I activate the "Delete" button',
    'Then "Empty the shed?" should be announced',
    'When I activate the "Empty" button',
    'Then "Shed emptied" should be announced',
  ],
  ['When I activate the "Save" button', 'Then "Changes saved" should be announced'],
  ["When I move through the page", 'Then the announcement should include "Last words"'],
];

/** Guidepup's reader does not hear an alert that is inserted, so here the snackbar is inside a live region as well. */
export function applicationFeature(scenarios: number): string {
  const each = (_: unknown, index: number): string =>
    scenario(index, "/material?fault=twice", APPLICATION_KINDS[index % APPLICATION_KINDS.length]);
  return `Feature: Application\n${Array.from({ length: scenarios }, each).join("")}`;
}

const DEPLOYED = {
  "strict-transport-security": "max-age=31536000; includeSubDomains",
  "alt-svc": 'h3=":443"; ma=86400',
  "access-control-allow-origin": "*",
  "set-cookie": "session=1; Path=/; HttpOnly",
  "x-content-type-options": "nosniff",
};

export const ISOLATING = { "cross-origin-opener-policy": "same-origin", "origin-agent-cluster": "?1" };

/** The same routes, with the headers of a deployed site. */
export function deployed(
  plain: Record<string, unknown>,
  more: Record<string, string> = {},
): Record<string, RequestListener> {
  const withHeaders =
    (route: unknown): RequestListener =>
    (request, response) => {
      for (const [name, value] of Object.entries({ ...DEPLOYED, ...more })) response.setHeader(name, value);
      if (typeof route === "function") route(request, response);
      else response.setHeader("content-type", "text/html; charset=utf-8").end(route);
    };
  return Object.fromEntries(Object.entries(plain).map(([path, route]) => [path, withHeaders(route)]));
}

export function walkFeature(path: string): string {
  return `Feature: Walk\n${scenario("Walk", path, ["When I move through the page"])}`;
}
