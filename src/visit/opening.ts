// Steps that load a page.
import type { Page, Response } from "playwright";
import { canGoForward as canGoForwardInPage } from "../app/web/injected/visit/history";
import { CouldNotTest, explainError } from "../errors";
import { LIMITS } from "../limits";
import { baseUrlOf, resolveAddress } from "./address";
import type { Visit } from "./visit";

const NAVIGATION = { waitUntil: "domcontentloaded", timeout: LIMITS.navigationMs } as const;
const UNSERVED_BASE = "http://localhost/";

const REMEDIES: [RegExp, string][] = [
  [/CONNECTION_REFUSED|NAME_NOT_RESOLVED|UNSAFE_PORT/, "Is the site running, and is the base URL right?"],
  [/TOO_MANY_REDIRECTS|REDIRECT_LOOP/, "The site redirects in a loop."],
  [/INVALID_AUTH_CREDENTIALS/, "The site asks for a user name and password. Set EARSHOT_HTTP_CREDENTIALS."],
  [/Download is starting/, "The address is a download, not a page."],
  [/SSL_PROTOCOL_ERROR/, "The server does not speak HTTPS at this address. Check its scheme and port."],
  [/ERR_CERT|SSL/, "The site's certificate is not trusted. If it is self-signed, set the ignoreHttpsErrors option."],
  [/Timeout \d+ms exceeded/, `The page did not arrive in ${LIMITS.navigationMs / 1000} s.`],
];

/** An HTTP error fails, unless it is the `status` that was asked for. */
export async function open(visit: Visit, pathOrUrl: string, status?: number): Promise<void> {
  const url = await resolveAddress(visit.settings, pathOrUrl);
  const response = await load(visit, `opening "${pathOrUrl}"`, url, (page) => page.goto(url, NAVIGATION));
  const found = response?.status();
  if (status !== undefined && found !== status) {
    throw new CouldNotTest(`Expected ${url} to answer with status ${status}, but it gave ${found ?? "none"}.`);
  }
  if (status === undefined && found !== undefined && found >= 400) {
    throw new CouldNotTest(
      `${url} answered with status ${found}. Check the path and the base URL. To test an error page, end the step with "with status ${found}".`,
    );
  }
}

/** Opens HTML as an English UTF-8 page under the base URL. A whole document keeps its own head and language. */
export async function openHtml(visit: Visit, html: string): Promise<void> {
  const isDocument = /^\s*(?:<!--[\s\S]*?-->\s*)*<(?:!doctype|html)[\s>]/i.test(html);
  const title = /<title[\s>]/i.test(html.replace(/<svg[\s\S]*?<\/svg>/gi, "")) ? "" : "<title>Untitled</title>";
  const body = isDocument ? html : `<!doctype html><html lang="en">${title}<body>${html}`;
  const base = (await baseUrlOf(visit.settings)) ?? UNSERVED_BASE;
  const url = new URL(`earshot-page-${visit.log.turns.length + 1}`, base);
  url.username = url.password = "";
  await load(visit, "opening the page", "the page", async (page) => {
    await visit.reader.tabs.serve(url.href, body);
    return page.goto(url.href, NAVIGATION);
  });
}

export async function reload(visit: Visit): Promise<void> {
  await load(visit, "reloading the page", "the page again", (page) => page.reload(NAVIGATION));
}

export async function goBack(visit: Visit): Promise<void> {
  const { tabs } = visit.reader;
  const before = tabs.page.url();
  const response = await load(visit, "going back", "the previous page", (page) => page.goBack(NAVIGATION));
  if (tabs.page.url() === "about:blank" || (!response && tabs.page.url() === before && !(await canGoForward(visit)))) {
    throw new CouldNotTest("There is no earlier page to go back to in this tab.");
  }
}

/** Tells a step back between two entries with one address from no step at all. */
function canGoForward({ reader: { tabs } }: Visit): Promise<boolean | undefined> {
  return tabs.answer(tabs.page.evaluate(canGoForwardInPage));
}

export async function resizeWindow(visit: Visit, width: number, height: number): Promise<void> {
  if (![width, height].every((side) => side >= 1 && side <= 10_000)) {
    throw new CouldNotTest(`A window cannot be ${width} by ${height} pixels. Give each side as 1 to 10000.`);
  }
  const { reader } = visit;
  // The page is lent because a window of another size must not reach the next visit.
  await visit.act("resizing the window", () =>
    reader.during(() => reader.tabs.answer(reader.tabs.lend().setViewportSize({ width, height }))),
  );
}

async function load(
  visit: Visit,
  action: string,
  what: string,
  navigate: (page: Page) => Promise<Response | null>,
): Promise<Response | null | undefined> {
  const { reader } = visit;
  const { tabs } = reader;
  await tabs.closeDialog(false);
  if (tabs.page.url() !== "about:blank") await visit.rest("before action");
  visit.log.begin(action);
  const response = await reader
    .load(() => tabs.answer(navigate(tabs.page), LIMITS.navigationMs + LIMITS.answerMs))
    .catch((cause) => {
      const remedy = REMEDIES.find(([sign]) => sign.test(explainError(cause)))?.[1] ?? "";
      throw new CouldNotTest(`Could not open ${what}. ${remedy}`.trim(), { cause });
    });
  await visit.rest("after load");
  return response;
}
