// What the fake VoiceOver and NVDA share. Each reads the real page through the default reader, and words what it
// finds in its own way. They show that a driver copes with the behaviour that they imitate, and no more.
import timers from "node:timers/promises";
import { chromium } from "playwright";
import { findBrowser } from "../../../src/app/web/find";
import { POLL_MS } from "../../../src/readers/real/shared-desktop/speech-capture";
import { driver as virtual } from "../../../src/readers/virtual/driver";

/** Replaces a method for the rest of the process. `create` is given the original. */
export function replace(owner, name, create) {
  const original = owner[name];
  owner[name] = create((...args) => original.apply(owner, args));
}

/** `onSpeech` is given what the page makes a reader say. */
export function fakeDesktop(onSpeech) {
  let polls = 0;
  let queue = Promise.resolve();
  const places = new Map();
  const delayed = new Set();
  const desktop = {
    model: undefined,
    /** Handles the reader's commands one at a time, as a real one does. */
    run(command) {
      const result = queue.then(command);
      queue = result.catch(() => {});
      return result;
    },
    afterPolls(polls, work) {
      if (polls) delayed.add({ polls, work });
      else work();
    },
    /** A number for the item under the cursor. */
    place() {
      const key = desktop.model.cursor.node?.key;
      if (!places.has(key)) places.set(key, places.size);
      return places.get(key);
    },
    title: () => desktop.model?.tabs.page.title().catch(() => "") ?? "",
  };

  replace(chromium, "launch", (launch) => async (options) => {
    const shell = findBrowser({ browser: "chromium", browserPath: process.env.EARSHOT_BROWSER_PATH, headed: false });
    const browser = await launch({ ...options, executablePath: undefined, ...shell, headless: true });
    replace(browser, "newContext", (newContext) => async (settings) => {
      const context = await newContext(settings);
      replace(context, "newPage", (newPage) => async () => {
        const page = await newPage();
        const { reader } = await virtual.attach(page, {}, onSpeech);
        desktop.model = reader;
        page.on("dialog", (dialog) => {
          for (const answer of ["accept", "dismiss"]) {
            replace(dialog, answer, (close) => (text) => {
              reader.tabs.dialog = undefined;
              return close(text);
            });
          }
        });
        return page;
      });
      return context;
    });
    return browser;
  });

  // The driver counts time in polls. Here a poll lasts until the fake has caught up, whatever the machine's speed.
  replace(timers, "setTimeout", (pause) => async (ms, ...rest) => {
    if (ms !== POLL_MS) return pause(ms, ...rest);
    // Asking the page is dear, and one poll in a few is enough.
    if (++polls % 3 === 0) await desktop.run(() => desktop.model?.during(async () => {})).catch(() => {});
    for (const each of delayed) if (!--each.polls && delayed.delete(each)) each.work();
    return pause(0);
  });
  return desktop;
}

export function pretendSystem(module, check) {
  require(`@guidepup/guidepup/lib/${module}`)[check] = () => true;
}
