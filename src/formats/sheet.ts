import { parse } from "csv-parse/sync";
import { UnreadablePage } from "./unreadable.ts";

const ROWS = { record_delimiter: ["\r\n", "\n", "\r"], relax_quotes: true };

/** Rows of CSV or TSV as a table in HTML, each on the line where it stood. */
export function htmlOfSheet(text: string, delimiter: string): string {
  const cellOf = (cell: string): string => `<td>${Bun.escapeHTML(cell).replace(/\r\n?|\n/g, "<br>\n")}`;
  try {
    const rows = parse(text, { ...ROWS, delimiter, relax_column_count: true });
    return `<table>${rows.map((cells) => `<tr>${cells.filter(Boolean).map(cellOf).join("")}`).join("\n")}</table>`;
  } catch {
    throw new UnreadablePage('引用符（"）が閉じていません');
  }
}

/** Cells that are copied, or saved as text, come as rows with the same number of tabs. */
export function isPastedSheet(text: string): boolean {
  try {
    const rows = parse(text, { ...ROWS, delimiter: "\t", skip_empty_lines: true });
    return (
      rows.length > 1 && rows.some((cells) => cells.filter(Boolean).length > 1) && !text.trimStart().startsWith("<")
    );
  } catch {
    return false;
  }
}
