// A table's cells laid out on a grid, with their headers.
import type { Side } from "../../reader";
import { type AxNode, attributeOf, closest, findWithin } from "./node";
import { isCell, isTable } from "./roles";

export interface Cell {
  node: AxNode;
  row: number;
  column: number;
  rows: number;
  columns: number;
}

/** HTML's own limit on a column span. */
const WIDEST_SPAN = 1000;

/** Keyed by a table's children, which an older fetch of it can share. */
const tables = new WeakMap<AxNode[], Table>();

export class Table {
  private readonly grid: (Cell | undefined)[][];
  private readonly cells = new Map<string, Cell>();
  private readonly byId = new Map<string, Cell>();
  private readonly columnHeaders: Cell[] = [];

  private constructor(private readonly node: AxNode) {
    const rows = findWithin(node, ({ role }) => role === "row", isTable);
    this.grid = rows.map(() => []);
    for (const [row, rowNode] of rows.entries()) {
      let column = 0;
      for (const cellNode of findWithin(rowNode, isCell)) {
        while (this.grid[row]?.[column]) column++;
        const span = (name: string): number =>
          Math.max(1, Number(attributeOf(cellNode, name) ?? attributeOf(cellNode, `aria-${name}`)) || 1);
        const cell = {
          node: cellNode,
          row,
          column,
          rows: span("rowspan"),
          columns: Math.min(span("colspan"), WIDEST_SPAN),
        };
        for (const line of this.grid.slice(row, row + cell.rows))
          for (let each = 0; each < cell.columns; each++) line[column + each] = cell;
        this.cells.set(cellNode.key, cell);
        const id = attributeOf(cellNode, "id");
        if (id) this.byId.set(id, cell);
        if (cellNode.role === "columnheader") this.columnHeaders.push(cell);
      }
    }
  }

  static of(node: AxNode): Table {
    const table = tables.get(node.children) ?? new Table(node);
    tables.set(node.children, table);
    return table;
  }

  /** The innermost cell that holds the node, with its table. */
  static around(node: AxNode | undefined): { table: Table; cell: Cell } | undefined {
    const cellNode = closest(node, isCell);
    const tableNode = closest(cellNode, isTable);
    const table = tableNode && Table.of(tableNode);
    const cell = cellNode && table?.cells.get(cellNode.key);
    return table && cell && { table, cell };
  }

  get key(): string {
    return this.node.key;
  }

  /** A count of -1 says that the page does not know. */
  get size(): { rows?: number; columns?: number } {
    const sizeBy = (name: string, counted: number): number | undefined => {
      const declared = Number(attributeOf(this.node, name));
      return declared < 0 ? undefined : declared || counted;
    };
    const widest = this.grid.reduce((most, line) => Math.max(most, line.length), 0);
    return { rows: sizeBy("aria-rowcount", this.grid.length), columns: sizeBy("aria-colcount", widest) };
  }

  /** The headers that a cell names in its `headers` attribute, which replace those found by position. */
  namedHeaders(cell: AxNode): Cell[] {
    return (attributeOf(cell, "headers") ?? "").split(/\s+/).flatMap((id) => this.byId.get(id) ?? []);
  }

  /** The nearest unbroken run of headers above the cell, top first. */
  headersAbove({ row, column }: Cell): AxNode[] {
    const above = this.columnHeaders.filter(
      (header) => header.row < row && header.column <= column && column < header.column + header.columns,
    );
    const start = above.findLastIndex((header, index) => {
      const before = above[index - 1];
      return !before || before.row + before.rows < header.row;
    });
    return above.slice(Math.max(start, 0)).map(({ node }) => node);
  }

  headersBeside(cell: Cell): AxNode[] {
    const line = new Set(this.grid[cell.row]?.slice(0, cell.column));
    return [...line].flatMap((other) => (other?.node.role === "rowheader" ? other.node : []));
  }

  neighbour({ row, column, rows, columns }: Cell, side: Side): AxNode | undefined {
    const places = {
      above: [row - 1, column],
      below: [row + rows, column],
      left: [row, column - 1],
      right: [row, column + columns],
    } as const;
    const [toRow, toColumn] = places[side];
    return this.grid[toRow]?.[toColumn]?.node;
  }
}

/** The number that a cell, or the row around it, declares. A virtual grid gives its old rows new numbers. */
export function declaredRowOf(node: AxNode | undefined): number | undefined {
  const declaring = closest(node, (each) => !!attributeOf(each, "aria-rowindex") || each.role === "row");
  return Number(declaring && attributeOf(declaring, "aria-rowindex")) || undefined;
}
