import { sumOf } from "../../support/arrays.ts";

export interface Cell {
  text: string;
  rowspan: number;
  colspan: number;
}

const MOST_COLUMNS = 100;
const LONGEST_REPEATED = 40;
/** In characters, so that empty cells count towards a table's size too. */
const CELL_OVERHEAD = 8;

/**
 * Lays merged cells out as a grid, so that each row can be read alone. A cell that spans rows is repeated,
 * or dittoed when long; one that spans columns leaves the others empty.
 */
export function gridOf(rows: Cell[][], onRow: (size: number) => void): string[][] {
  const above: { text: string; rowsLeft: number }[] = [];
  const grid: string[][] = [];
  for (const cells of rows) {
    const row: string[] = [];
    const fillFromAbove = (): void => {
      for (let cell = above[row.length]; cell && cell.rowsLeft > 0; cell = above[row.length]) {
        cell.rowsLeft--;
        row.push(cell.text);
      }
    };
    for (const { text, rowspan, colspan } of cells) {
      fillFromAbove();
      const width = Math.max(1, Math.min(colspan, MOST_COLUMNS - row.length));
      for (let column = 0; column < width; column++) {
        const shown = column === 0 ? text : "";
        const repeated = shown.length > LONGEST_REPEATED ? "〃" : shown;
        if (row.length < MOST_COLUMNS) above[row.length] = { text: repeated, rowsLeft: rowspan - 1 };
        row.push(shown);
      }
    }
    for (fillFromAbove(); row.length < above.length; fillFromAbove()) row.push("");
    onRow(sumOf(row, (text) => text.length + CELL_OVERHEAD));
    while (row.at(-1) === "") row.pop();
    if (cells.some((cell) => cell.text)) grid.push(row);
  }
  return grid;
}
