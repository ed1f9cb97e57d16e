// Every setting, with its variable and its default. A variable wins over the option.
import { resolve } from "node:path";
import { CouldNotTest } from "../errors";
import { nearest } from "../speech/nearest";
import { type Credentials, credentials, endpoint, headers } from "./access";
import {
  commands,
  flag,
  locale,
  oneOf,
  type Parser,
  type Pattern,
  patterns,
  type Size,
  size,
  text,
  webAddress,
  wholeNumber,
} from "./parsers";

export const READER_NAMES = ["virtual", "guidepup-virtual", "voiceover", "nvda", "orca"] as const;
export const BROWSER_NAMES = ["chromium", "chrome", "msedge", "firefox", "webkit"] as const;
export type ReaderName = (typeof READER_NAMES)[number];
export type BrowserName = (typeof BROWSER_NAMES)[number];

export interface Settings {
  /** Where paths in features point. It may have a path prefix. */
  baseUrl?: string;
  /** A folder of pages to serve on loopback when there is no base URL. */
  site?: string;
  reader: ReaderName;
  browser: BrowserName;
  browserPath?: string;
  /** A remote browser: the address of a Playwright server or a CDP endpoint. */
  browserEndpoint?: string;
  /** The longest wait for expected speech, in milliseconds. */
  timeout: number;
  /** Skip time in which nothing but the page's timers and animations is outstanding. */
  skipTime: boolean;
  reports: string;
  /** What the console shows during a run: a mark or a line for each step. */
  console: "progress" | "steps";
  headed: boolean;
  /** Save a Playwright trace of each scenario beside the reports. */
  trace: boolean;
  /** Allow a run to end a screen reader that is running already. */
  takeOver: boolean;
  /** Let the audit's controls send requests and socket messages. */
  allowRequests: boolean;
  /** Write baselines in place of comparing them. */
  update: boolean;
  /** Text that a baseline leaves out, such as dates and ids. */
  masks?: Pattern[];
  /** A shell command that starts the application at the base URL. */
  serverCommand?: string;
  /** Native programs that a feature may open: a name, and the shell command that starts it. */
  applications?: Record<string, string>;
  /** A file of cookies and storage that Playwright saved after signing in. */
  storageState?: string;
  /** For HTTP authentication at the base URL's origin. */
  httpCredentials?: Credentials;
  /** Sent with each request to the base URL's origin. */
  headers?: Record<string, string>;
  ignoreHttpsErrors: boolean;
  locale?: string;
  viewport?: Size;
  colorScheme?: "light" | "dark";
  reducedMotion: boolean;
}

export type Options = Partial<Settings>;

interface Definition<Value> {
  variable?: string;
  parse: Parser<NonNullable<Value>>;
  fallback?: Value;
}

const path: Parser<string> = (value) => resolve(text(value));

export const DEFINITIONS: { [Name in keyof Required<Settings>]: Definition<Settings[Name]> } = {
  baseUrl: { variable: "EARSHOT_BASE_URL", parse: webAddress },
  site: { parse: path },
  reader: { variable: "EARSHOT_READER", parse: oneOf(READER_NAMES), fallback: "virtual" },
  browser: { variable: "EARSHOT_BROWSER", parse: oneOf(BROWSER_NAMES), fallback: "chromium" },
  browserPath: { variable: "EARSHOT_BROWSER_PATH", parse: path },
  browserEndpoint: { variable: "EARSHOT_BROWSER_ENDPOINT", parse: endpoint },
  timeout: { variable: "EARSHOT_TIMEOUT", parse: wholeNumber(100, 600_000, "milliseconds"), fallback: 5000 },
  skipTime: { variable: "EARSHOT_SKIP_TIME", parse: flag, fallback: true },
  reports: { variable: "EARSHOT_REPORTS", parse: text, fallback: "reports" },
  console: { variable: "EARSHOT_CONSOLE", parse: oneOf(["progress", "steps"]), fallback: "progress" },
  headed: { variable: "EARSHOT_HEADED", parse: flag, fallback: false },
  trace: { variable: "EARSHOT_TRACE", parse: flag, fallback: false },
  takeOver: { variable: "EARSHOT_TAKE_OVER", parse: flag, fallback: false },
  allowRequests: { variable: "EARSHOT_ALLOW_REQUESTS", parse: flag, fallback: false },
  update: { variable: "EARSHOT_UPDATE", parse: flag, fallback: false },
  masks: { parse: patterns },
  serverCommand: { variable: "EARSHOT_SERVER_COMMAND", parse: text },
  applications: { variable: "EARSHOT_APPLICATIONS", parse: commands },
  storageState: { variable: "EARSHOT_STORAGE_STATE", parse: path },
  httpCredentials: { variable: "EARSHOT_HTTP_CREDENTIALS", parse: credentials },
  headers: { variable: "EARSHOT_HEADERS", parse: headers },
  ignoreHttpsErrors: { variable: "EARSHOT_IGNORE_HTTPS_ERRORS", parse: flag, fallback: false },
  locale: { variable: "EARSHOT_LOCALE", parse: locale },
  viewport: { variable: "EARSHOT_VIEWPORT", parse: size },
  colorScheme: { variable: "EARSHOT_COLOR_SCHEME", parse: oneOf(["light", "dark"]) },
  reducedMotion: { variable: "EARSHOT_REDUCED_MOTION", parse: flag, fallback: false },
};

const NEED_BASE_URL = ["serverCommand", "httpCredentials", "headers"] as const;

export function resolveSettings(options: Options = {}, env: NodeJS.ProcessEnv = process.env): Settings {
  const names = Object.keys(DEFINITIONS) as (keyof Settings)[];
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(DEFINITIONS, name));
  if (unknown) {
    throw new CouldNotTest(
      `There is no option "${unknown}". Did you mean "${nearest(unknown, names, 1)}"? The options are ${names.join(", ")}.`,
    );
  }
  const entries = names.map((name) => {
    const { variable, parse, fallback } = DEFINITIONS[name];
    const fromEnv = variable && env[variable]?.trim();
    const value = fromEnv || options[name];
    try {
      return [name, value === undefined ? fallback : parse(value)];
    } catch (error) {
      throw new CouldNotTest(`${fromEnv ? variable : `The option "${name}"`} ${(error as Error).message}`);
    }
  });
  const settings: Settings = Object.fromEntries(entries);
  const orphan = NEED_BASE_URL.find((name) => settings[name] && !settings.baseUrl);
  if (!orphan) return settings;
  throw new CouldNotTest(
    `The setting "${orphan}" is for the site at the base URL. Set EARSHOT_BASE_URL or the baseUrl option.`,
  );
}
