import { sumOf } from "../../support/arrays.ts";
import { padded, wrapped } from "./wrap.ts";

const NARROWEST_COLUMN = 6;
const GAP = " | ";

/** A table as lines of text. Columns shrink and wrap to fit, and a table too wide for that comes a row at a time. */
export function tableLines(rows: string[][], tableWidth: number, dim: (rule: string) => string): string[] {
  const widths = columnWidths(rows, tableWidth);
  if (!widths) return rows.flatMap((row) => wrapped(row.join(GAP), tableWidth));
  const cells = rows.map((row) => widths.map((width, column) => wrapped(row[column] ?? "", width)));
  const heights = cells.map((row) => Math.max(...row.map((lines) => lines.length)));
  const isTall = heights.some((height) => height > 1);
  const rule = dim(widths.map((width) => "-".repeat(width)).join("-+-"));
  return cells.flatMap((row, index) => {
    const lines = Array.from({ length: heights[index] ?? 0 }, (_, line) =>
      row
        .map((cell, column) => padded(cell[line] ?? "", widths[column] ?? 0))
        .join(dim(GAP))
        .trimEnd(),
    );
    return index === 1 || (isTall && index > 0) ? [rule, ...lines] : lines;
  });
}

/** Narrows the widest column until the table fits. Undefined if it cannot. */
function columnWidths(rows: string[][], tableWidth: number): number[] | undefined {
  const count = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const widths = Array.from({ length: count }, (_, column) =>
    rows.reduce((most, row) => Math.max(most, Bun.stringWidth(row[column] ?? "")), 1),
  );
  const room = tableWidth - GAP.length * (count - 1);
  while (sumOf(widths, (width) => width) > room) {
    const widest = Math.max(...widths);
    if (widest <= NARROWEST_COLUMN) return undefined;
    widths[widths.indexOf(widest)] = Math.min(widest - 1, room);
  }
  return widths;
}
