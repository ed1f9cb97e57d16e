// The ways to get a reader, and the two calls that need none to be kept.
import type { Page } from "playwright";
import { CouldNotTest } from "../errors";
import type { Matrix } from "../readers/matrix";
import { type Options, resolveSettings } from "../settings/settings";
import { Visit } from "../visit/visit";
import { holding, startHost } from "./lifetime";
import { ScreenReader } from "./screen-reader";

export { CouldNotTest, WrongSpeech } from "../errors";
export { stopReaders } from "./lifetime";

/** HTML, an address, a DOM element whose markup is read, or a Playwright page. */
export type Source = string | URL | { outerHTML: string } | Page;

export interface Library {
  /** Starts a visit at an address, or at a path under the base URL. */
  open(address: string | URL, options?: Options): Promise<ScreenReader>;
  /** Starts a visit on a page with this HTML. */
  openHtml(html: string, options?: Options): Promise<ScreenReader>;
  /** Reads a Playwright page that is open already. Closing the reader leaves the page open. */
  attach(page: Page, options?: Options): Promise<ScreenReader>;
  /** Everything that the reader says from the top of the page to its end. */
  readAnnouncements(source: Source, options?: Options): Promise<{ announcements: string[]; matrix: Matrix }>;
  /** Reads the page, and fails unless it says just this. With `exact: false`, other speech may come between. */
  expectAnnouncement(source: Source, expected: string[], options?: Options & { exact?: boolean }): Promise<Matrix>;
}

export function bind(env: () => NodeJS.ProcessEnv): Library {
  function start(
    options: Options | undefined,
    load: (reader: ScreenReader) => Promise<unknown>,
  ): Promise<ScreenReader> {
    return holding(async () => {
      const settings = resolveSettings(options, env());
      await startHost(settings);
      const reader = new ScreenReader(await Visit.start(settings));
      await load(reader).catch(async (error) => {
        await reader.close();
        throw error;
      });
      return reader;
    });
  }

  const open: Library["open"] = (address, options) => start(options, (reader) => reader.open(address));
  const openHtml: Library["openHtml"] = (html, options) => start(options, (reader) => reader.openHtml(html));
  const attach: Library["attach"] = async (page, options) =>
    new ScreenReader(await Visit.attach(page, resolveSettings(options, env())));

  function readerOn(source: Source, options?: Options): Promise<ScreenReader> {
    if (typeof source === "string") return (source.includes("<") ? openHtml : open)(source, options);
    const given = Object(source);
    if ("outerHTML" in given) return openHtml(given.outerHTML, options);
    if ("mainFrame" in given) return attach(given, options);
    if ("href" in given) return open(given, options);
    throw new CouldNotTest("There is nothing to read. Give HTML, an address, a DOM element or a Playwright page.");
  }

  async function afterReading<Result>(
    source: Source,
    options: Options | undefined,
    judge: (reader: ScreenReader, announcements: string[]) => Promise<Result>,
  ): Promise<Result> {
    const reader = await readerOn(source, options);
    try {
      return await judge(reader, await reader.readPage());
    } finally {
      await reader.close();
    }
  }

  return {
    open,
    openHtml,
    attach,
    readAnnouncements: (source, options) =>
      afterReading(source, options, async ({ matrix }, announcements) => ({ announcements, matrix })),
    expectAnnouncement: (source, expected, { exact = true, ...options } = {}) =>
      afterReading(source, options, async (reader) => {
        await (exact ? reader.expectAnnouncement([expected].flat()) : reader.expectInOrder([expected].flat()));
        return reader.matrix;
      }),
  };
}
