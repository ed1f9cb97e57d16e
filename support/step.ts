import { dirname, resolve } from "node:path";
import { DataTable, defineStep, type IWorld } from "@cucumber/cucumber";
import {
  type Action,
  type Call,
  callFor,
  checkAttached,
  PLACEHOLDER,
  type Wording,
  wordingsOf,
} from "../src/actions/action";
import { perform } from "../src/actions/perform";
import { unlessInterrupted } from "../src/cucumber/interruption";
import { CouldNotTest, explainError, WrongSpeech } from "../src/errors";
import { printable } from "../src/reporting/printable";
import { Secrets } from "../src/speech/secrets";
import type { Visit } from "../src/visit/visit";
import { type Session, sessionOf } from "./session";

/** Every wait inside a step has its own limit and message, so Cucumber's timer is off. */
export const UNTIMED = { timeout: -1 };

const origins = new WeakMap<Error, WrongSpeech>();

/** Each may refuse a step before it runs, by throwing. */
export const guards: ((call: Call, session: Session, world: IWorld) => Promise<void>)[] = [];

/** Makes one of an action's wordings a step. The expression is spelt out because editors complete steps from it. */
function defineFor(expression: string, action: Action): void {
  const wording = wordingsOf(action).find((each) => each.expression === expression);
  if (!wording) throw new Error(`The action given for the step "${expression}" does not declare that wording.`);
  defineStep(expression, UNTIMED, codeFor(action, wording));
}

export const Given = defineFor;
export const When = defineFor;
export const Then = defineFor;

function codeFor(
  action: Action,
  wording: Wording,
): (this: IWorld, ...args: unknown[]) => Promise<"skipped" | undefined> {
  async function run(world: IWorld, visit: Visit, args: unknown[]): Promise<void> {
    const session = sessionOf(world);
    // Cucumber passes whatever stands under the step, and then a callback.
    const values = args.slice(0, -1).map((value) => (value instanceof DataTable ? value.raw() : value));
    const call = callFor(action, wording, values);
    checkAttached(call, values[wording.text.match(PLACEHOLDER)?.length ?? 0]);
    for (const guard of guards) await guard(call, session, world);
    await perform(visit, call, { folder: dirname(resolve(session.featurePath)), note: (text) => world.log(text) });
  }

  async function code(this: IWorld, ...args: unknown[]): Promise<"skipped" | undefined> {
    const session = sessionOf(this);
    if (session.readerFailedEarlier) {
      this.log("Skipped: the reader did not start. The first failure gives the cause.");
      return "skipped";
    }
    try {
      await unlessInterrupted(session.start().then((visit) => run(this, visit, args)));
      return undefined;
    } catch (error) {
      throw asFailure(error, session.visit?.secrets ?? new Secrets());
    }
  }
  // Cucumber checks a step's arguments against the length of its function.
  return Object.defineProperty(code, "length", { value: wording.names.length });
}

/** The error for Cucumber: masked, and with no stack trace. */
export function asFailure(error: unknown, secrets: Secrets): Error {
  const failure =
    error instanceof WrongSpeech
      ? new (chai().AssertionError)(printable(secrets.mask(error.message)), { showDiff: false })
      : new CouldNotTest(`Could not test: ${printable(secrets.mask(explainError(error)))}`);
  failure.stack = "";
  if (error instanceof WrongSpeech) origins.set(failure, error);
  return failure;
}

/** Loaded only when a step fails. */
function chai(): typeof import("chai") {
  return require("chai");
}

/** The error as it was thrown, with its findings and pictures. */
export function originOf(failure: unknown): unknown {
  return (failure instanceof Error && origins.get(failure)) || failure;
}
