import { fold } from "../japanese/fold.ts";
import { indexTokens, labelToken } from "../japanese/tokens.ts";
import { fieldOfRow, NUMBER, type RowRange, TOPICS } from "./rows.ts";
import type { Store } from "./store.ts";

/** The ids of the rows that match an FTS5 query, in order; with `most`, only the first so many. */
export function matchingRows(store: Store, query: string, [first, last]: RowRange, most = -1): number[] {
  const sql = `SELECT json_group_array(rowid) FROM (
    SELECT rowid FROM terms WHERE terms MATCH ? AND rowid BETWEEN ? AND ? LIMIT +?)`;
  return JSON.parse(store.value<string>(sql, query, first, last, most) as string);
}

export function rowText(store: Store, row: number): string | undefined {
  return store.value("SELECT text FROM passages WHERE row = ?", row);
}

/** The first row of a range whose text has a word exactly as written. */
export function firstRowContaining(store: Store, [first, last]: RowRange, word: string): number | undefined {
  return store.value(
    "SELECT row FROM passages WHERE row BETWEEN ? AND ? AND instr(text, ?) LIMIT 1",
    first,
    last,
    word,
  );
}

export function rowsBetween(store: Store, [first, last]: RowRange): { row: number; text: string }[] {
  return store.all("SELECT row, text FROM passages WHERE row BETWEEN ? AND ?", first, last);
}

export interface RowChange {
  row: number;
  before?: string;
  after?: string;
}

/** FTS5 starts a new segment whenever row ids go backwards, so changes are applied in order. */
export function applyRowChanges(store: Store, changes: RowChange[]): void {
  for (const { row, before, after } of changes.sort((a, b) => a.row - b.row)) {
    if (before === after) continue;
    // A contentless table forgets a row only when told its tokens.
    if (before)
      store.run("INSERT INTO terms (terms, rowid, tokens) VALUES ('delete', ?, ?)", row, tokensOf(row, before));
    if (after) store.run("INSERT INTO terms (rowid, tokens) VALUES (?, ?)", row, tokensOf(row, after));
    if (after) store.run("INSERT OR REPLACE INTO passages VALUES (?, ?)", row, after);
    else store.run("DELETE FROM passages WHERE row = ?", row);
  }
}

export function clearIndex(store: Store): void {
  store.db.run(
    "INSERT INTO terms (terms) VALUES ('delete-all'); DELETE FROM passages; DELETE FROM links; DELETE FROM places",
  );
}

/** Merges the index into one segment, in which each term is one lookup. */
export function compactIndex(store: Store): void {
  store.run("INSERT INTO terms (terms) VALUES ('optimize')");
}

function tokensOf(row: number, text: string): string {
  const field = row < 0 ? undefined : fieldOfRow(row);
  return field === TOPICS || field === NUMBER ? text.split("\n").map(labelToken).join(" ") : indexTokens(fold(text));
}
