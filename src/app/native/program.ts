// A native program, as the steps above a reader need it.
import { CouldNotTest } from "../../errors";
import type { Tabs } from "../web/tabs";

/** An entry of the `applications` setting. */
export interface ProgramChoice {
  name: string;
  command: string;
}

export interface Program {
  readonly name: string;
  /** Fails if it has crashed or stopped responding. */
  assertUsable(): void;
  /** This and every later step fails with the reason. */
  fail(reason: string): void;
  /** A PNG of its screen. */
  picture(): Promise<Buffer>;
}

/**
 * What a reader on a native program has in place of a browser's tabs. Steps that need a page fail on their first use
 * of it, and say why, so none of them has to ask first.
 */
export function withoutTabs(program: Program): Tabs {
  const only = <Members extends object>(members: Members): Members =>
    new Proxy(members, {
      get(known, name) {
        if (name in known) return Reflect.get(known, name);
        throw new CouldNotTest(`This step needs a web page, but the reader is on the "${program.name}" application.`);
      },
    });
  return only({
    hasPage: false,
    wasLent: false,
    dialog: undefined,
    page: only({ url: () => `application:${program.name}` }),
    assertUsable: () => program.assertUsable(),
    fail: (reason: string) => program.fail(reason),
  }) as unknown as Tabs;
}
