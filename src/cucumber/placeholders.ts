// Gherkin leaves a placeholder that names no column as it is. A check that such text is not heard always passes.
import type { Scenario, Step } from "@cucumber/messages";
import { distance } from "fastest-levenshtein";
import { nearest } from "../speech/nearest";

const PLACEHOLDER = /<([^<>\n]+)>/g;
/** Markup, a comparison or an e-mail address in angle brackets. */
const NOT_A_NAME = /[=/@"!]|^\s.*\s$|^\d+\s/;
/** The longer elements of HTML that are often written with no attribute and no end tag. */
const ELEMENTS =
  /^(?:input|option|optgroup|button|label|table|tbody|thead|tfoot|caption|title|source|track|select|header|footer|section|article|summary|details|script|style)$/i;

interface Stray {
  line: number;
  fault: string;
}

/** `outlineKeywords` are those of the feature's language. */
export function findStrayPlaceholders(scenario: Scenario, outlineKeywords: readonly string[]): Stray[] {
  const { steps, examples, keyword } = scenario;
  const tables = examples.flatMap(({ tableHeader }) =>
    tableHeader ? [tableHeader.cells.map(({ value }) => value)] : [],
  );
  if (!examples.length && outlineKeywords.includes(keyword)) tables.push([]);
  const written = steps.flatMap(textsOf);
  const strays = tables.flatMap((columns) => {
    const unused = columns.filter((column) => !written.some(({ text }) => text.includes(`<${column}>`)));
    return written.flatMap(({ text, line, mayBeMarkup }) =>
      [...text.matchAll(PLACEHOLDER)].flatMap(([, name = ""]): Stray[] => {
        if (columns.includes(name) || text.includes(`</${name}>`)) return [];
        const isStray = mayBeMarkup ? isSlipIn(name, columns, unused) : !NOT_A_NAME.test(name);
        return isStray ? [{ line, fault: describeStray(name, unused.length ? unused : columns) }] : [];
      }),
    );
  });
  return [...new Map(strays.map((stray) => [`${stray.line} ${stray.fault}`, stray])).values()];
}

function textsOf({ text, location, dataTable, docString }: Step): { text: string; line: number; mayBeMarkup?: true }[] {
  const cells = dataTable?.rows.flatMap((row) => row.cells) ?? [];
  return [
    { text, line: location.line },
    ...cells.map((cell) => ({ text: cell.value, line: cell.location.line })),
    ...(docString ? [{ text: docString.content, line: docString.location.line, mayBeMarkup: true as const }] : []),
  ];
}

/** Among tags such as `<br>`, only a name that is nearly a column's can be told for a placeholder. */
function isSlipIn(name: string, columns: string[], unused: string[]): boolean {
  const slips = (column: string): number => distance(name.trim().toLowerCase(), column.toLowerCase());
  if (name.length < 5 || NOT_A_NAME.test(name.trim()) || ELEMENTS.test(name)) return false;
  return columns.some((column) => slips(column) <= (unused.includes(column) ? 2 : 1));
}

function describeStray(name: string, columns: string[]): string {
  const [likely] = nearest(name, columns, 1);
  const remedy = likely
    ? `Did you mean <${likely}>? If the text is meant as it stands, put it in a column.`
    : 'Add "Examples:" with a table that has this column.';
  return `<${name}> is not a column of the examples, so it would not be filled in. ${remedy}`;
}
