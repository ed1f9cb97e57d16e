// What tells a scenario from the others, in its own run and in another.
import { createHash } from "node:crypto";
import type * as Cucumber from "@cucumber/messages";
import { MASK } from "../speech/secrets";

export interface Identity {
  /** The same in every run of this scenario, also when lines or rows are added above it. It is safe in an address. */
  key: string;
  /** What it may have in common with its counterpart in another run, most telling first. */
  likenesses: string[];
  /** The outline that it is a row of, and its cells. */
  row?: { outline: string; cells: string[] };
}

export interface Origin {
  feature: string;
  rule?: string;
  scenario?: Cucumber.Scenario;
  row?: Cucumber.TableRow;
  header?: Cucumber.TableRow;
}

export class Identities {
  private readonly namesakes = new Map<string, number>();

  /** Call it for every scenario of a feature in order, also those that do not run. */
  identify(pickle: Cucumber.Pickle, { feature, rule, scenario, row, header }: Origin): Identity {
    const file = pickle.uri.replaceAll("\\", "/");
    const values = row?.cells.map(({ value }) => value) ?? [];
    const example = values.map((value, column) => [header?.cells[column]?.value, value]).sort();
    const [title, steps] = [scenario?.name, pickle.steps.map(({ text }) => text)];
    const own = JSON.stringify([file, rule, title, example]);
    const number = (this.namesakes.get(own) ?? 0) + 1;
    this.namesakes.set(own, number);
    const likenesses = [
      [file, rule, title, example, steps],
      [file, rule, title, example],
      [feature, title, example],
      // Renamed, and nothing else.
      [file, steps, pickle.steps.map(({ argument }) => argument)],
    ];
    return {
      key: digest([own, number]),
      likenesses: likenesses.map(digest),
      row: row && { outline: digest([file, title]), cells: values },
    };
  }
}

/** With its example's values, where the rows of an outline share a name. One that was masked is left out. */
export function nameOf({ name, steps }: Cucumber.Pickle, { scenario, row }: Origin): string {
  const own = name || "Unnamed scenario";
  if (!row || scenario?.name !== name) return own;
  const used = steps.flatMap(({ text, argument }) => [
    text,
    argument?.docString?.content ?? "",
    ...(argument?.dataTable?.rows.flatMap(({ cells }) => cells.map(({ value }) => value)) ?? []),
  ]);
  const values = row.cells
    .map(({ value }) => value)
    .filter((value) => value && value !== MASK && used.some((text) => text.includes(value)));
  return `${own} (${values.join(", ") || `line ${row.location.line}`})`;
}

function digest(parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 12);
}
