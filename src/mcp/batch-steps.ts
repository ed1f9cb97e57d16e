// The steps of a batch: what a client may write, and the call that each one makes.
import { z } from "zod";
import { type Call, call } from "../actions/action";
import { MCP_NAMES } from "../actions/bindings";
import type { InputKind } from "../actions/inputs";
import { type Item, roleOf, targetOf } from "../actions/items";
import { MOVING } from "../actions/moving";
import { requireStep } from "../cucumber/declared-steps";
import { ITEMS_AT_A_TIME } from "../recording/recorder";
import { fitsRole, ROLE_WORDS, type RoleWord } from "../speech/roles";
import { requireCurrentItem } from "../visit/naming";
import { subjectsOf } from "../visit/stops";
import type { Visit } from "../visit/visit";

const MOST_STEPS = 64;
const MOST_REPEATS = 50;
const MOST_TYPED = 10_000;

const ITEM = {
  name: z.string().describe("The whole name, with {*} for a part that varies"),
  role: z.string().describe(`One of ${ROLE_WORDS.join(", ")}`),
  number: z.int().min(1).optional().describe("Which of those with this name"),
};
const SCOPE = z.strictObject({ ...ITEM, role: z.string() });

/** How a client gives each kind of input, and what an action gets of it. */
const FIELDS: Record<Exclude<InputKind, "fixed">, { schema: z.ZodType; read?(value: never): unknown }> = {
  text: { schema: z.string().max(MOST_TYPED) },
  file: { schema: z.string() },
  block: { schema: z.string() },
  language: { schema: z.string() },
  whole: { schema: z.int() },
  number: { schema: z.number() },
  table: { schema: z.array(z.array(z.string())) },
  role: { schema: z.string(), read: roleOf },
  target: {
    schema: z.strictObject({
      ...ITEM,
      role: ITEM.role.optional(),
      in: SCOPE.extend({ in: SCOPE.optional() }).optional(),
    }),
    read: (item: Item) => targetOf(item, "control"),
  },
};

/** The inputs that a name leaves to the client. */
function inputsOf({
  action,
  given,
}: Call): { field: string; kind: keyof typeof FIELDS; label: string; isNeeded: boolean }[] {
  return Object.entries(action.inputs ?? {}).flatMap(([field, { kind, label, isOptional }]) =>
    kind === "fixed" || field in given ? [] : { field, kind, label, isNeeded: !isOptional && kind !== "target" },
  );
}

/** One field serves every action that has an input of its name. */
function sharedFields(): Record<string, z.ZodOptional> {
  const fields = new Map<string, { kinds: Set<keyof typeof FIELDS>; uses: string[] }>([
    ["text", { kinds: new Set(["text"]), uses: ["For step: any step of a feature, without its keyword"] }],
    ["rows", { kinds: new Set(["table"]), uses: ["For step: the table under it"] }],
  ]);
  for (const [name, bound] of MCP_NAMES) {
    for (const { field, kind, label } of inputsOf(bound)) {
      const { kinds, uses } = fields.get(field) ?? { kinds: new Set(), uses: [] };
      fields.set(field, { kinds: kinds.add(kind), uses: [...uses, `For ${name}: ${label}`] });
    }
  }
  return Object.fromEntries(
    [...fields].map(([field, { kinds, uses }]) => {
      const schemas = [...kinds].map((kind) => FIELDS[kind].schema);
      const schema = schemas.length > 1 ? z.union(schemas) : (schemas[0] as z.ZodType);
      return [field, schema.optional().describe(uses.join(". "))];
    }),
  );
}

export interface Step {
  do: string;
  count?: number;
  [field: string]: unknown;
}

/** Names that stand for no one call. */
const OWN_NAMES: Record<string, (visit: Visit, step: Step) => Promise<Call | undefined>> = {
  readAll: async () => call(MOVING.step, { to: "next" }),
  findNextFormControl: (visit) => toFormControl(visit, "next"),
  findPreviousFormControl: (visit) => toFormControl(visit, "previous"),
  step: async (_, { text, rows, html }) =>
    requireStep(text as string, (rows ?? html) as string[][] | string | undefined),
};

const step = z
  .strictObject({
    do: z.enum([...MCP_NAMES.keys(), ...Object.keys(OWN_NAMES)]),
    count: z.int().min(1).max(MOST_REPEATS).optional().describe("How many times to do it"),
    ...sharedFields(),
  })
  .superRefine((parsed, context) => {
    const given = parsed as Step;
    const bound = MCP_NAMES.get(given.do);
    const inputs = bound ? inputsOf(bound) : [];
    const needed = given.do === "step" ? ["text"] : inputs.flatMap(({ field, isNeeded }) => (isNeeded ? field : []));
    const complain = (message: string): void => context.addIssue({ code: "custom", message });
    // Typing nothing into a named field empties it.
    const isMissing = (field: string): boolean => given[field] === undefined || (given[field] === "" && !given.target);
    for (const field of needed.filter(isMissing)) complain(`"${given.do}" needs "${field}".`);
    if (given.target && !inputs.some(({ field }) => field === "target")) complain(`"${given.do}" takes no "target".`);
  });

export const STEPS = z.array(step).min(1).max(MOST_STEPS);

export function timesFor({ do: name, count = 1 }: Step): number {
  return count * (name === "readAll" ? ITEMS_AT_A_TIME : 1);
}

/** Nothing for a move that has nowhere to go. A target that is needed and not given is the item under the cursor. */
export async function callFor(visit: Visit, given: Step): Promise<Call | undefined> {
  const bound = MCP_NAMES.get(given.do);
  if (!bound) return OWN_NAMES[given.do]?.(visit, given);
  const values = { ...bound.given };
  for (const { field, kind } of inputsOf(bound)) {
    const { schema, read = (value: unknown) => value } = FIELDS[kind];
    if (given[field] !== undefined) values[field] = read(schema.parse(given[field]) as never);
    else if (kind === "target" && !bound.action.inputs?.[field]?.isOptional)
      values[field] = await requireCurrentItem(visit);
  }
  return { action: bound.action, given: values };
}

/** A form control is a field or a button. No one role word means both, so this looks ahead for which comes first. */
async function toFormControl(visit: Visit, to: "next" | "previous"): Promise<Call | undefined> {
  const { reader } = visit;
  await visit.rest("before action");
  const goBack = await reader.bookmark();
  try {
    for (;;) {
      const speech = await reader.move({ to, role: { word: "control" } });
      if (!speech) return undefined;
      const isOn = (word: RoleWord): boolean => subjectsOf(speech.slice(-1)).some((each) => fitsRole(each, { word }));
      const word = (["field", "button"] as const).find(isOn);
      if (word) return call(MOVING.jump, { to, role: { word } });
    }
  } finally {
    await goBack();
  }
}
