import type { Block, MergedCell } from "../../model/document.ts";
import { type Fill, type Html, html } from "./markup.ts";

type Table = Extract<Block, { type: "table" }>;

const CELL_GAP = " | ".length;
const LONGEST_HEADING = 40;
const MANY_COLUMNS = 7;
const SHORT_CELL = 6;
const AMOUNT = /^[△▲－-]?[\d０-９][\d０-９,，.．]*\s?(?:[千万億]?円|[%％])?$/;

/** A real table. `cellOf` is told where a cell's text begins among the block's lines. */
export function tableHtml(table: Table, cellOf: (text: string, offset: number) => Html): Html {
  const { rows } = table;
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const { spans, covered } = mergesOf(table, width);
  const headRows = headRowsOf(rows, [...spans.values()]);
  let lineStart = 0;
  const lines = rows.map((texts, row) => {
    let offset = lineStart;
    lineStart += texts.join(" | ").length + 1;
    const cells = Array.from({ length: width }, (_, column) => {
      const text = texts[column] ?? "";
      const start = offset;
      offset += text.length + CELL_GAP;
      if (covered.has(row * width + column)) return "";
      const { rows = 1, columns = 1 } = spans.get(row * width + column) ?? {};
      const look = AMOUNT.test(text) ? "amount" : text.length <= SHORT_CELL ? "short" : "";
      const attributes = [
        rows > 1 && html` rowspan="${rows}"`,
        columns > 1 && html` colspan="${columns}"`,
        look && html` class="${look}"`,
      ];
      const words = cellOf(text, start);
      return row < headRows ? html`<th${attributes}>${words}</th>` : html`<td${attributes}>${words}</td>`;
    });
    return html`<tr>${cells}</tr>`;
  });
  const head = headRows > 0 && html`<thead>${lines.slice(0, headRows)}</thead>`;
  return html`<div class="table${width >= MANY_COLUMNS && " dense"}"><table>${head}<tbody>${lines.slice(headRows)}</tbody></table></div>`;
}

/** A cell is merged away only if it repeats the first of its area, so that no text is ever hidden. */
function mergesOf(
  { rows, merged = [] }: Table,
  width: number,
): { spans: Map<number, MergedCell>; covered: Set<number> } {
  const spans = new Map<number, MergedCell>();
  const covered = new Set<number>();
  for (const { row, column, ...size } of merged) {
    const area = {
      row,
      column,
      rows: Math.min(size.rows, rows.length - row),
      columns: Math.min(size.columns, width - column),
    };
    if (Math.min(row, column, area.rows - 1, area.columns - 1) < 0) continue;
    const places = Array.from(
      { length: area.rows * area.columns },
      (_, at) => (row + Math.floor(at / area.columns)) * width + column + (at % area.columns),
    );
    const repeats = ["", "〃", rows[row]?.[column]];
    const isFree = (place: number): boolean =>
      !covered.has(place) &&
      !spans.has(place) &&
      repeats.includes(rows[Math.floor(place / width)]?.[place % width] ?? "");
    if (!places.every(isFree)) continue;
    spans.set(row * width + column, area);
    for (const place of places.slice(1)) covered.add(place);
  }
  return { spans, covered };
}

/** The sites seldom mark a heading. It is a first row of short words, with the rows that its cells reach down into. */
function headRowsOf(rows: string[][], spans: MergedCell[]): number {
  let count = 1;
  for (const span of spans.toSorted((a, b) => a.row - b.row))
    if (span.row < count) count = Math.max(count, span.row + span.rows);
  const isHeading = (text: string): boolean =>
    text.length <= LONGEST_HEADING && !AMOUNT.test(text) && !/。|\[画像/.test(text);
  return count < rows.length && count <= 3 && rows.slice(0, count).flat().every(isHeading) ? count : 0;
}

export interface ComparedRow {
  caption?: string;
  before: Fill;
  after: Fill;
}

/** Two wordings side by side, the new on the left as in the Agency's own 新旧対照表. */
export function comparisonHtml(rows: ComparedRow[], [newer, older] = ["改正後", "改正前"]): Html {
  const lines = rows.map(({ caption, before, after }) => [
    caption && html`<tr><th colspan="2" class="caption">${caption}</th></tr>`,
    html`<tr><td>${after}</td><td>${before}</td></tr>`,
  ]);
  return html`<table class="comparison"><thead><tr><th>${newer}</th><th>${older}</th></tr></thead><tbody>${lines}</tbody></table>`;
}
