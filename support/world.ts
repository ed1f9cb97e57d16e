import { type IWorld, setWorldConstructor, World } from "@cucumber/cucumber";
import type { Page } from "playwright";
import type { AnnouncementLog } from "../src/speech/log";
import type { Visit } from "../src/visit/visit";
import { sessionOf } from "./session";

/** `this` in a team's own steps and hooks. A suite that has its own World uses `visitOf(this)`. */
export class EarshotWorld extends World {
  /** The scenario's visit. It starts the reader if no step has yet. */
  visit(): Promise<Visit> {
    return visitOf(this);
  }

  /** The Playwright page that the reader is on. */
  async page(): Promise<Page> {
    return (await this.visit()).page;
  }

  /**
   * Makes Playwright calls as an action of their own, so that "the announcement" is what they caused. Some real
   * readers capture speech only inside such a call. `action` completes "after …" in messages.
   */
  async act(action: string, work: (page: Page) => Promise<unknown>): Promise<void> {
    const visit = await this.visit();
    await visit.act(action, () => visit.reader.during(() => work(visit.page)));
  }

  /** Everything heard in this scenario so far. */
  get announcements(): AnnouncementLog["all"] {
    return sessionOf(this).visit?.log.all ?? [];
  }
}

export async function visitOf(world: IWorld): Promise<Visit> {
  const visit = await sessionOf(world).start();
  await visit.reader.tabs.prepareToLend();
  return visit;
}

setWorldConstructor(EarshotWorld);
