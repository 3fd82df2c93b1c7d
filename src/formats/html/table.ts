import type { MergedCell } from "../../model/document.ts";
import { sumOf } from "../../support/arrays.ts";
import { LIMITS } from "../../support/limits.ts";
import { UnreadablePage } from "../unreadable.ts";

export interface CellLook {
  rowspan: number;
  colspan: number;
  /** A border on this side alone, as the bar of a fraction is drawn. */
  hasRuleAbove?: boolean;
  hasRuleBelow?: boolean;
}

export interface Cell extends CellLook {
  text: string;
  /** When the cell holds nothing but a table, that table's rows. */
  innerRows?: string[];
  /** When a rule divides the cell, the text above it and below it. */
  halves?: [string, string];
}

const MOST_COLUMNS = 100;
const LONGEST_REPEATED = 40;
/** In characters, so that empty cells count towards a table's size too. */
const CELL_OVERHEAD = 8;
const BULLET = /^[・･•]$/;

/** The spans that a cell's attributes give, in HTML and in a statute's XML alike. */
export function spansOf({ rowspan, colspan }: Record<string, string>): CellLook {
  const spanOf = (value = ""): number => Math.max(1, Number.parseInt(value, 10) || 1);
  return { rowspan: spanOf(rowspan), colspan: spanOf(colspan) };
}

/** Adds up the size of one text's tables. Merged cells repeat their words, so a small file could fill the memory. */
export function tableSizeCounter(): (size: number) => void {
  let total = 0;
  return (size) => {
    total += size;
    if (total > LIMITS.pageTableCharacters) throw new UnreadablePage("表が大きすぎます");
  };
}

/**
 * Lays merged cells out as a grid, so that each row can be read alone. A cell that spans rows is repeated,
 * or dittoed when long; one that spans columns leaves the others empty. Rows without text are left out.
 */
export function gridOf(
  table: Cell[][],
  countSize: (size: number) => void,
): { rows: string[][]; merged?: MergedCell[] } {
  const above: { text: string; rowsLeft: number; area?: MergedCell }[] = [];
  const rows: string[][] = [];
  const areas: MergedCell[] = [];
  for (const cells of withInnerRows(table).map(withBulletsJoined)) {
    const hasText = cells.some((cell) => cell.text);
    const row: string[] = [];
    const fillFromAbove = (): void => {
      for (let cell = above[row.length]; cell && cell.rowsLeft > 0; cell = above[row.length]) {
        cell.rowsLeft--;
        if (cell.area && hasText) cell.area.rows++;
        row.push(cell.text);
      }
    };
    for (const { text, rowspan, colspan } of cells) {
      fillFromAbove();
      const columns = Math.max(1, Math.min(colspan, MOST_COLUMNS - row.length));
      const area = { row: rows.length, column: row.length, rows: hasText ? 1 : 0, columns };
      areas.push(area);
      for (let column = 0; column < columns; column++) {
        const shown = column === 0 ? text : "";
        const repeated = shown.length > LONGEST_REPEATED ? "〃" : shown;
        if (row.length < MOST_COLUMNS)
          above[row.length] = { text: repeated, rowsLeft: rowspan - 1, area: column === 0 ? area : undefined };
        row.push(shown);
      }
    }
    for (fillFromAbove(); row.length < above.length; fillFromAbove()) row.push("");
    countSize(sumOf(row, (text) => text.length + CELL_OVERHEAD));
    while (row.at(-1) === "") row.pop();
    if (hasText) rows.push(row);
  }
  const merged = areas.filter((area) => area.rows * area.columns > 1);
  return { rows, ...(merged.length > 0 && { merged }) };
}

/** Tables of one height in neighbouring cells are read across: names in one, and their values in the next. */
function withInnerRows(table: Cell[][]): Cell[][] {
  if (table.some((row) => row.some(({ rowspan }) => rowspan > 1))) return table;
  return table.flatMap((row) => {
    const [height = 0, ...others] = row.flatMap(({ innerRows }) => innerRows?.length ?? []);
    if (others.length === 0 || row.length > MOST_COLUMNS || others.some((other) => other !== height)) return [row];
    return Array.from({ length: height }, (_, at) =>
      row.flatMap((cell) => {
        if (cell.innerRows) return { ...cell, text: cell.innerRows[at] ?? "" };
        return at === 0 ? { ...cell, rowspan: height } : [];
      }),
    );
  });
}

/** A bullet in a cell of its own belongs to the text beside it. */
function withBulletsJoined(row: Cell[]): Cell[] {
  const [bullet, item, ...rest] = row;
  if (!bullet || !item?.text || !BULLET.test(bullet.text) || bullet.rowspan !== item.rowspan) return row;
  if (rest.some(({ text }) => text)) return row;
  return [{ ...item, text: `${bullet.text}　${item.text}`, colspan: bullet.colspan + item.colspan }, ...rest];
}
