// The one declaration of an action. Steps, their reference, the library, MCP and `explore` are all made from it.
import { CouldNotTest } from "../errors";
import type { Visit } from "../visit/visit";
import { type Input, PARAMETERS } from "./inputs";

type Values = Record<string, unknown>;

/** What an action uses beyond the page that is open. Masking and the MCP guard go by it. */
export interface Reach {
  address?: string;
  /** A real reader's keys reach the browser itself. */
  keys?: string;
  /** A file that is read or written. */
  file?: string;
  /** A program that is started. */
  program?: string;
  /** An environment variable that holds a secret. */
  variable?: string;
  /** Text that is typed, and the name of its field, which may show that it is a password. */
  typed?: { text: string; field?: string };
}

export const THE_PAGE_ONLY = (): Reach => ({});

/** What the front that runs an action lends it. */
export interface Context {
  /** Where a relative path starts: beside the feature, or else in the current folder. */
  folder: string;
  /** Tells the user something that is no failure. */
  note(text: string): void;
}

export interface Action<Given = Values> {
  /** A move reads and changes nothing. A check judges. */
  kind: "move" | "act" | "check";
  inputs?: Record<string, Input>;
  /** Cucumber expressions with `{input}` for each input, alone or with the values that they fix. */
  wordings: (string | [string, Partial<Given>])[];
  meaning: string;
  /** A scenario on the demo site that passes and uses every wording. A test runs it. */
  example: string[];
  /** The example needs something that the demo site lacks, so it is not run. */
  isOffSite?: boolean;
  reaches(given: Given): Reach;
  /** Its names in an MCP batch, each with the inputs that the name fixes. */
  mcp?: Record<string, Partial<Given>>;
  /** Its keys in `explore`, likewise, and their line of help. Text that a key does not fix is asked for. */
  explore?: { keys: Record<string, Partial<Given>>; help: string };
  run(visit: Visit, given: Given, context: Context): Promise<unknown>;
  /** For fronts on which having nowhere to go is no failure. It then gives false. */
  attempt?(visit: Visit, given: Given): Promise<boolean>;
}

/** An action with its inputs. */
export interface Call {
  action: Action;
  given: Values;
}

type ValueOf<Each> = Each extends Input<infer Value> ? Value : never;
type Optional<Inputs> = {
  [Name in keyof Inputs]: undefined extends ValueOf<Inputs[Name]> ? Name : never;
}[keyof Inputs];
type GivenTo<Inputs> = { [Name in Exclude<keyof Inputs, Optional<Inputs>>]: ValueOf<Inputs[Name]> } & {
  [Name in Optional<Inputs>]?: ValueOf<Inputs[Name]>;
};

/** Gives a declaration the types of its inputs. */
export function action<Inputs extends Record<string, Input> = Record<never, Input>>(
  declaration: Action<NoInfer<GivenTo<Inputs>>> & { inputs?: Inputs },
): Action<GivenTo<Inputs>> {
  return declaration;
}

export function call<Given extends Values>(action: Action<Given>, given: NoInfer<Given>): Call {
  return { action, given };
}

export interface Wording {
  /** As it was declared, with the names of inputs. */
  text: string;
  /** As Cucumber has it, with the names of parameter types. */
  expression: string;
  /** The inputs that a step gives, in order: those in its text, then its table or doc string. */
  names: string[];
  fixed: Values;
}

export const PLACEHOLDER = /\{(\w+)\}/g;

export function wordingsOf({ wordings, inputs = {} }: Action): Wording[] {
  const attached = Object.keys(inputs).filter((name) => /^(table|block)$/.test(inputs[name]?.kind ?? ""));
  return wordings.map((wording) => {
    const [text, fixed] = typeof wording === "string" ? [wording, {}] : wording;
    const names: string[] = [];
    const expression = text.replace(PLACEHOLDER, (_, name: string) => {
      const parameter = inputs[name] && PARAMETERS[inputs[name].kind];
      if (!parameter) throw new Error(`"${text}" names {${name}}, which is no input that a step's text can hold.`);
      names.push(name);
      return `{${parameter}}`;
    });
    return { text, expression, names: text.endsWith(":") ? [...names, ...attached] : names, fixed };
  });
}

/** The call that a step makes, given its arguments in order. */
export function callFor(action: Action, { names, fixed }: Wording, values: unknown[]): Call {
  return { action, given: { ...fixed, ...Object.fromEntries(names.map((name, index) => [name, values[index]])) } };
}

/** Why what stands under a step, or is missing there, is not what the step takes. */
export function findWrongAttachment({ action, given }: Call, under: unknown): string | undefined {
  const wanted = Object.keys(given).map((name) => action.inputs?.[name]?.kind);
  if (wanted.includes("table"))
    return Array.isArray(under) ? undefined : "This step needs a table under it. Begin and end each row with |.";
  if (wanted.includes("block"))
    return typeof under === "string" ? undefined : 'This step needs text under it, between two lines of """.';
  return under === undefined ? undefined : "This step takes no table or text under it.";
}

export function checkAttached(call: Call, under: unknown): void {
  const fault = findWrongAttachment(call, under);
  if (fault) throw new CouldNotTest(fault);
}

/** A program can give a value that no wording has, such as "minute" for "minutes". */
export function checkFixed({ action, given }: Call): void {
  for (const [name, { kind, isOptional }] of Object.entries(action.inputs ?? {})) {
    if (kind !== "fixed" || (isOptional && given[name] === undefined)) continue;
    const known: unknown[] = [...new Set(wordingsOf(action).flatMap(({ fixed }) => fixed[name] ?? []))];
    if (!known.includes(given[name])) throw new CouldNotTest(`"${given[name]}" is not one of ${known.join(", ")}.`);
  }
}
