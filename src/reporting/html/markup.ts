// HTML in which every inserted value is text, unless it is markup made here.

export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | Content[];

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Attribute values must stand in double quotes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  let source = parts[0] as string;
  for (let index = 1; index < parts.length; index++) source += write(values[index - 1]) + parts[index];
  return new Markup(source);
}

/** Words for a screen reader, where the layout tells a sighted reader the same. */
export function unseen(text: string): Markup {
  return html`<span class="unseen">${text}</span>`;
}

export function tableHead(columns: string[]): Markup {
  return html`<thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>`;
}

/** Shown when a narrow window stacks a table's cells. A screen reader has the column's header instead. */
export function cellLabel(column: string): Markup {
  return html`<span class="column" aria-hidden="true">${column}</span>`;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ESCAPES[character] as string);
}

function write(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(write).join("");
  return content === false || content === undefined ? "" : escapeHtml(String(content));
}
