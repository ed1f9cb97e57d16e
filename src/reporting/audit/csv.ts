import { stringify } from "csv-stringify/sync";
import type { SiteFinding, SiteResult } from "../../audit/site/result";

const COLUMNS = [
  "Id",
  "Kind",
  "Status",
  "Criterion",
  "Level",
  "Rule",
  "Problem",
  "Item",
  "Heard",
  "Place",
  "Steps",
  "Who is hurt",
  "Remedy",
  "Pages",
];

/** One row for each finding. The byte order mark has a spreadsheet read it as UTF-8. */
export function auditCsv({ findings, advice, earlier }: SiteResult): string {
  const rowOf = (kind: string) => (each: SiteFinding) => [
    // Digits and an "e" alone would be taken for a number.
    `#${each.id}`,
    kind,
    each.status ?? "",
    `${each.criterion.number} ${each.criterion.name}`,
    each.level,
    each.rule,
    each.problem,
    each.item,
    each.heard,
    each.place,
    each.steps?.join("\n") ?? "",
    each.hurts,
    each.remedy,
    each.pages.join("\n"),
  ];
  const rows = [...[...findings, ...(earlier?.findings ?? [])].map(rowOf("finding")), ...advice.map(rowOf("advice"))];
  return stringify([COLUMNS, ...rows], { bom: true, quoted: true, escape_formulas: true, record_delimiter: "windows" });
}
