import { release, type } from "node:os";
import type { Browser } from "playwright";
import type { BrowserName, ReaderName } from "../settings/settings";

/** What a result is valid for. */
export interface Matrix {
  reader: ReaderName;
  readerVersion: string;
  browser: string;
  browserVersion: string;
  os: string;
}

const BROWSER_TITLES: Record<BrowserName, string> = {
  chromium: "Chromium",
  chrome: "Chrome",
  msedge: "Edge",
  firefox: "Firefox",
  webkit: "WebKit",
};

/** `name` tells Chrome and Edge from the Chromium that they are built on. */
export function readMatrix(reader: ReaderName, readerVersion: string, browser: Browser, name?: BrowserName): Matrix {
  return {
    reader,
    readerVersion,
    browser: BROWSER_TITLES[name ?? (browser.browserType().name() as BrowserName)],
    browserVersion: browser.version(),
    os: system(),
  };
}

/** A native program stands where the browser would, with its toolkit as the version: "editor", "GTK 3.24.38". */
export function programMatrix(reader: ReaderName, readerVersion: string, name: string, toolkit: string): Matrix {
  return { reader, readerVersion, browser: name, browserVersion: toolkit.replace(/^gtk/, "GTK"), os: system() };
}

function system(): string {
  return `${type().replace("_NT", "")} ${/^\d+\.\d+/.exec(release())?.[0] ?? release()}`;
}

export function describeMatrix({ reader, readerVersion, browser, browserVersion, os }: Matrix): string {
  return `${reader} ${readerVersion}, ${browser} ${browserVersion.split(".")[0]}, ${os}`;
}
