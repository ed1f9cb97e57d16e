// What tells a scenario from the others, in its own run and in another.
import { createHash } from "node:crypto";
import type * as Cucumber from "@cucumber/messages";

export interface Identity {
  /** With its example's values, where the rows of an outline share a name. */
  name: string;
  /** The same in every run of this scenario, also when lines or rows are added above it. It is safe in an address. */
  key: string;
  /** What it may have in common with its counterpart in another run, most telling first. */
  likenesses: string[];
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
      // A row whose expected speech was edited is still known by its first cell.
      [file, title, values[0]],
      [feature, title, example],
      // Renamed, and nothing else.
      [file, steps, pickle.steps.map(({ argument }) => argument)],
    ];
    return {
      name: (pickle.name || "Unnamed scenario") + (row && title === pickle.name ? ` (${describeRow(row, steps)})` : ""),
      key: digest([own, number]),
      likenesses: likenesses.map(digest),
    };
  }
}

/** A value that was masked in the steps is left out. */
function describeRow({ cells, location }: Cucumber.TableRow, steps: string[]): string {
  const values = cells.map(({ value }) => value).filter((value) => value && steps.some((text) => text.includes(value)));
  return values.join(", ") || `line ${location.line}`;
}

function digest(parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 12);
}
