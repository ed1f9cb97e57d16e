// Keeps a client away from local files. Browsers already keep a web page from loading one, by any route.
import type { BrowserContext } from "playwright";
import type { Call, Reach } from "../actions/action";
import { parseChord } from "../app/web/keys";
import { CouldNotTest } from "../errors";
import { READERS } from "../readers/catalogue";
import type { Settings } from "../settings/settings";
import { resolveAddress } from "../visit/address";
import type { Visit } from "../visit/visit";

/** What the user allowed on starting the server. */
export interface Permissions {
  allowFiles?: boolean;
  allowSecret?: string[];
}

export const FILES_REMEDY = 'The user can allow local files by starting the server as "earshot mcp --allow-files".';

/** Keys that edit text, with whatever modifier. */
const EDITING_KEYS = /^(?:[acxyz]|Home|End|Arrow\w+|Backspace)$/;

/** Refuses a call that declares a reach beyond what the user allowed. */
export async function checkCall(settings: Settings, { action, given }: Call, allowed: Permissions): Promise<void> {
  const needFiles = (reason: string): void => {
    if (!allowed.allowFiles) throw new CouldNotTest(`${reason} ${FILES_REMEDY}`);
  };
  const checks: { [Kind in keyof Required<Reach>]: (value: Required<Reach>[Kind]) => unknown } = {
    address: (address) => checkAddress(settings, address, allowed),
    keys: (keys) => checkKeys(settings, keys, allowed),
    file: () => needFiles("This uses a file."),
    program: () => needFiles("This starts a program, which can open files."),
    variable(name) {
      if (allowed.allowSecret?.includes(name)) return;
      throw new CouldNotTest(`The user can allow this secret by starting the server with --allow-secret ${name}.`);
    },
    typed() {},
  };
  for (const [kind, value] of Object.entries(action.reaches(given))) {
    if (value !== undefined) await checks[kind as keyof Reach](value);
  }
}

async function checkAddress(settings: Settings, address: string, { allowFiles }: Permissions): Promise<void> {
  const scheme =
    /^\s*([a-z][a-z\d+.-]*):/i.exec(address)?.[1] ?? new URL(await resolveAddress(settings, address)).protocol;
  if (/^https?:?$/i.test(scheme) || (allowFiles && /^file$/i.test(scheme))) return;
  throw new CouldNotTest(`Only http and https addresses can be opened. ${allowFiles ? "" : FILES_REMEDY}`.trim());
}

/** A real reader's keys reach the browser itself, whose address bar and dialogs lead to files. */
function checkKeys({ reader }: Settings, keys: string, { allowFiles }: Permissions): void {
  const { key, modifiers } = parseChord(keys);
  const isShortcut = modifiers.some((each) => each !== "Shift") && !EDITING_KEYS.test(key);
  if (allowFiles || READERS[reader].simulated || !(isShortcut || /^(?:F\d+|ContextMenu|Control|Alt|Meta)$/.test(key)))
    return;
  throw new CouldNotTest(`On ${READERS[reader].title}, "${keys}" could operate the browser itself. ${FILES_REMEDY}`);
}

/** A browser context may serve one visit after another. */
const confined = new WeakMap<BrowserContext, Visit>();

/** Holds back the dialog of a file field, and ends the visit if any tab sets off for a file. */
export function confine(visit: Visit, { allowFiles }: Permissions): void {
  if (allowFiles) return;
  // Not `visit.page`: a page that has been lent has its whole tree fetched again for every move.
  const { page } = visit.reader.tabs;
  const context = page.context();
  const isWatched = confined.has(context);
  confined.set(context, visit);
  if (isWatched) return;
  const ignore = (): void => {};
  page.on("filechooser", ignore);
  context.on("page", (tab) => tab.on("filechooser", ignore));
  context.on("request", (request) => {
    if (!request.isNavigationRequest() || !request.url().startsWith("file:")) return;
    confined.get(context)?.reader.tabs.fail(`The page led to a local file, so the visit was ended. ${FILES_REMEDY}`);
  });
}
