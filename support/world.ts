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

  /** Everything heard in this scenario so far. */
  get announcements(): AnnouncementLog["all"] {
    return sessionOf(this).visit?.log.all ?? [];
  }
}

export function visitOf(world: IWorld): Promise<Visit> {
  return sessionOf(world).start();
}

setWorldConstructor(EarshotWorld);
