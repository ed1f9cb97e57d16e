import { closest, matches, parentOf } from "../../dom";
import { textOf } from "../elements";
import { HEADING, isBold, type MarkupRules, textsFrom } from "./content";

const HEADER = "th,[role=columnheader],[role=rowheader]";
const REAL_TABLE = "table:is(:not([role]),[role=table])";

/** The width of each row, with the cells that reach into it from above. */
function widthsOf(rows: HTMLTableCellElement[][]): number[] {
  const widths = rows.map(() => 0);
  for (const [index, cells] of rows.entries()) {
    for (const { colSpan, rowSpan } of cells) {
      const end = Math.min(rowSpan ? index + rowSpan : rows.length, rows.length);
      for (let row = index; row < end; row++) widths[row] = (widths[row] ?? 0) + colSpan;
    }
  }
  return widths;
}

function holdsData(table: HTMLTableElement, [top = [], ...body]: HTMLTableCellElement[][]): boolean {
  if (table.querySelector(`table,${HEADING},ul,ol,input,select,textarea`) || !top.every(textOf)) return false;
  const isStrong = (cell: Element): boolean => isBold(cell.firstElementChild ?? cell);
  const hasFigure = (cell: Element | undefined): boolean => !!cell && /\d/.test(textOf(cell));
  const headsFigures = !top.some(hasFigure) && top.some((_, column) => body.every((row) => hasFigure(row[column])));
  const standsOut = top.every(isStrong) && !body[0]?.every(isStrong);
  return !!table.caption || !!table.tHead || headsFigures || standsOut;
}

export const tableRules: MarkupRules = (content, report) => {
  for (const table of content.all<HTMLTableElement>(REAL_TABLE)) {
    const rows = [...table.rows].filter((row) => content.has(row)).map((row) => [...row.cells]);
    const widths = widthsOf(rows);
    if (!widths.some((width) => width > 1)) continue;
    if (closest(parentOf(table) ?? document.documentElement, REAL_TABLE)) {
      report("table-nested", table, "The table is inside another, where a reader's table commands lose their way.");
    }
    const isHeader = (cell: Element): boolean => matches(cell, HEADER);
    if (!rows.flat().some(isHeader)) {
      if (rows.length > 1 && holdsData(table, rows)) {
        report("table-headers-missing", table, "The table has no header cells, so its data is heard without headers.");
      } else report("table-headers-unsure", table, "The table has no header cells. It may be only for layout.");
      continue;
    }
    const [top = [], ...body] = rows;
    const rowHeaders = body.flatMap((cells) => (cells.every(isHeader) ? [] : cells.filter(isHeader)));
    const isSpecified = !!table.querySelector("[scope],[headers],[role=rowheader]");
    if (top.some(isHeader) && rowHeaders.length && !isSpecified && !table.tHead) {
      report("table-header-scope", table, "The table has headers for rows and for columns, and none has a scope.");
    }
    if (new Set(widths).size > 1) {
      report(
        "table-irregular",
        table,
        "The table's rows differ in width, so cells may be heard under the wrong header.",
      );
    }
    const isAfterHeading = [...textsFrom(table, "previousNode", content, 1)].some(
      (text) => closest(text, `${HEADING}`) && !closest(text, "h1"),
    );
    const isNamed = table.caption || matches(table, "[aria-label],[aria-labelledby],[title],figure:has(figcaption) *");
    if (!isNamed && !isAfterHeading)
      report("table-unnamed", table, "The table has no caption, and no heading of its own.");
  }
};
