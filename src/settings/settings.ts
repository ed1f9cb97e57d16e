// Every setting, with its variable and its default. A variable wins over the option.
import { resolve } from "node:path";
import { CouldNotTest } from "../errors";
import { nearest } from "../speech/nearest";
import { flag, oneOf, type Parser, text, webAddress, wholeNumber } from "./parsers";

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
  /** The longest wait for expected speech, in milliseconds. */
  timeout: number;
  reports: string;
  /** What the console shows during a run: a mark or a line for each step. */
  console: "progress" | "steps";
  headed: boolean;
  /** Save a Playwright trace of each scenario beside the reports. */
  trace: boolean;
  /** Allow a run to end a screen reader that is running already. */
  takeOver: boolean;
}

export type Options = Partial<Settings>;

interface Definition<Value> {
  variable?: string;
  parse: Parser<NonNullable<Value>>;
  fallback?: Value;
}

const path: Parser<string> = (value) => resolve(text(value));

const DEFINITIONS: { [Name in keyof Required<Settings>]: Definition<Settings[Name]> } = {
  baseUrl: { variable: "EARSHOT_BASE_URL", parse: webAddress },
  site: { parse: path },
  reader: { variable: "EARSHOT_READER", parse: oneOf(READER_NAMES), fallback: "virtual" },
  browser: { variable: "EARSHOT_BROWSER", parse: oneOf(BROWSER_NAMES), fallback: "chromium" },
  browserPath: { variable: "EARSHOT_BROWSER_PATH", parse: path },
  timeout: { variable: "EARSHOT_TIMEOUT", parse: wholeNumber(100, 600_000, "milliseconds"), fallback: 5000 },
  reports: { variable: "EARSHOT_REPORTS", parse: text, fallback: "reports" },
  console: { variable: "EARSHOT_CONSOLE", parse: oneOf(["progress", "steps"]), fallback: "progress" },
  headed: { variable: "EARSHOT_HEADED", parse: flag, fallback: false },
  trace: { variable: "EARSHOT_TRACE", parse: flag, fallback: false },
  takeOver: { variable: "EARSHOT_TAKE_OVER", parse: flag, fallback: false },
};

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
  return Object.fromEntries(entries);
}
