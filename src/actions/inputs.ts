// What an action can be given, and how a step writes it.
import { QUOTED_PATTERN, unquote } from "../speech/quoted";
import { parseRole, ROLE_PATTERN, type RoleQuery } from "../speech/roles";
import { parseTarget, TARGET_PATTERN, type Target } from "../visit/target";

/** Our own Cucumber parameter types. Their names avoid those that a team is likely to have. */
export const PARAMETER_TYPES = {
  quoted: { pattern: QUOTED_PATTERN, read: unquote },
  spokenRole: { pattern: ROLE_PATTERN, read: parseRole },
  spokenTarget: { pattern: TARGET_PATTERN, read: parseTarget },
  spokenLanguage: { pattern: String.raw`[^\s"“”]+(?: [^\s"“”]+)?`, read: (name: string): string => name },
};

/** The parameter type that reads each kind. A table or a block stands under its step, and a wording fixes the rest. */
export const PARAMETERS = {
  text: "quoted",
  file: "quoted",
  whole: "int",
  number: "float",
  role: "spokenRole",
  target: "spokenTarget",
  language: "spokenLanguage",
  table: undefined,
  block: undefined,
  fixed: undefined,
} as const satisfies Record<string, keyof typeof PARAMETER_TYPES | "int" | "float" | undefined>;

export type InputKind = keyof typeof PARAMETERS;

export interface Input<Value = unknown> {
  kind: InputKind;
  /** What to give, as `explore` asks for it and an MCP client is told. */
  label: string;
  isOptional?: boolean;
  /** Never set. It carries the type. */
  value?: Value;
}

const ofKind =
  <Value>(kind: InputKind) =>
  (label: string): Input<Value> => ({ kind, label });

/** Text in quotes. */
export const text = ofKind<string>("text");
/** A path in quotes. */
export const file = ofKind<string>("file");
export const whole = ofKind<number>("whole");
export const number = ofKind<number>("number");
export const role = ofKind<RoleQuery>("role");
/** `the "Save" button`, with its article, and perhaps a number and a scope. */
export const target = ofKind<Target>("target");
export const language = ofKind<string>("language");
/** The rows of cells under a wording that ends in a colon. */
export const table = ofKind<string[][]>("table");
/** The doc string under a wording that ends in a colon. */
export const block = ofKind<string>("block");

/** A value that each wording fixes, such as the side in "the cell above". */
export function fixed<Value>(label: string): Input<Value> {
  return { kind: "fixed", label };
}

/** For an input that some wordings leave out. */
export function optional<Value>(input: Input<Value>): Input<Value | undefined> {
  return { ...input, isOptional: true };
}

/** A row with several cells is one announcement in parts. */
export function textsOf(rows: string[][]): string[] {
  return rows.map((cells) => cells.join(", "));
}
