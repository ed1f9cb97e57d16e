// A native program, as the steps above a reader need it.
import { CouldNotTest } from "../../errors";
import type { Application } from "../application";
import type { Chord } from "../web/keys";
import type { Tabs } from "../web/tabs";
import type { Processes } from "./processes";

/** An entry of the `applications` setting. */
export interface ProgramChoice {
  name: string;
  command: string;
}

export interface Program {
  readonly name: string;
  readonly selectAll: Chord;
  /** Fails if it has crashed or stopped responding. */
  assertUsable(): void;
  /** This and every later step fails with the reason. */
  fail(reason: string): void;
  /** A PNG of its screen. */
  picture(): Promise<Buffer>;
}

export function needsPage({ name }: Program): CouldNotTest {
  return new CouldNotTest(`This step needs a web page, but the reader is on the "${name}" application.`);
}

/** What every native program is to a real reader, whatever its desktop. */
export abstract class NativeProgram implements Application, Program {
  readonly name: string;
  /** As a sentence begins with it. */
  readonly title: string;
  readonly program = this;
  readonly tabs = withoutTabs(this);
  readonly hasDialogBox = false;
  readonly opensAtTop = false;
  readonly selectAll: Chord = { modifiers: ["Control"], key: "a" };
  protected abstract readonly processes: Processes;

  constructor(protected readonly choice: ProgramChoice) {
    this.name = choice.name;
    this.title = `The "${choice.name}" application`;
  }

  abstract picture(): Promise<Buffer>;
  abstract focusId(): Promise<string | undefined>;
  abstract texts(): Promise<string[]>;
  abstract type(text: string): Promise<void>;
  abstract close(): Promise<void>;

  assertUsable(): void {
    const { fault } = this.processes;
    if (fault) throw fault;
  }

  fail(reason: string): void {
    this.processes.fail(new CouldNotTest(reason));
  }

  // A window has no top to mark, no live regions to look into, and no elements to hold.
  bringToFront = async (): Promise<void> => {};
  focusedElement = async (): Promise<undefined> => undefined;
  elementSpoken = async (): Promise<undefined> => undefined;
  liveTexts = async (): Promise<string[]> => [];
  addTopMarker = async (): Promise<boolean> => false;
  removeTopMarker = async (): Promise<void> => {};
  startTabbingAtTop = async (): Promise<void> => {};
}

/**
 * What a reader on a native program has in place of a browser's tabs. Steps that need a page fail on their first use
 * of it, and say why, so none of them has to ask first.
 */
function withoutTabs(program: Program): Tabs {
  const only = <Members extends object>(members: Members): Members =>
    new Proxy(members, {
      get(known, name) {
        if (name in known) return Reflect.get(known, name);
        throw needsPage(program);
      },
    });
  return only({
    hasPage: false,
    wasLent: false,
    dialog: undefined,
    page: only({ url: () => `application:${program.name}` }),
    prepareToLend: async () => {},
    assertUsable: () => program.assertUsable(),
    fail: (reason: string) => program.fail(reason),
  }) as unknown as Tabs;
}
