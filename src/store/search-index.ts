import { fold } from "../japanese/fold.ts";
import { indexTokens, labelToken } from "../japanese/tokens.ts";
import type { KindName } from "../model/document.ts";
import { saveRowTexts } from "./row-texts.ts";
import { documentOfAid, documentOfRow, fieldOfRow, kindOfId, NUMBER, type RowRange, TOPICS } from "./rows.ts";
import type { Store } from "./store.ts";

/** The ids of the rows that match an FTS5 query, in order; with `most`, only the first so many. */
export function matchingRows(store: Store, query: string, [first, last]: RowRange, most = -1): number[] {
  const sql = `SELECT json_group_array(rowid) FROM (
    SELECT rowid FROM terms WHERE terms MATCH ? AND rowid BETWEEN ? AND ? LIMIT +?)`;
  return JSON.parse(store.value<string>(sql, query, first, last, most) as string);
}

export interface IndexedText {
  row: number;
  text: string;
  tokens: string;
}

/** With no text, the row is removed. */
export type RowChange = Partial<IndexedText> & { row: number; before?: string };

export function indexedText(row: number, text: string): IndexedText {
  return { row, text, tokens: tokensOf(row, text) };
}

/** FTS5 starts a new segment whenever row ids go backwards, so changes are applied in order. */
export function applyRowChanges(store: Store, changes: RowChange[]): void {
  for (const { row, before, text, tokens } of changes.sort((a, b) => a.row - b.row)) {
    // A contentless table forgets a row only when told its tokens.
    if (before)
      store.run("INSERT INTO terms (terms, rowid, tokens) VALUES ('delete', ?, ?)", row, tokensOf(row, before));
    if (text) store.run("INSERT INTO terms (rowid, tokens) VALUES (?, ?)", row, tokens ?? tokensOf(row, text));
  }
  saveRowTexts(store, changes);
  const kinds = new Set(changes.map(({ row }) => kindOfId(row < 0 ? documentOfAid(row) : documentOfRow(row))));
  if (kinds.size > 0) store.setMeta("changedKinds", [...kinds.union(new Set(changedKinds(store)))].join());
}

/** The kinds whose rows have changed since a load last ended. */
export function changedKinds(store: Store): KindName[] {
  return store.meta("changedKinds")?.split(",").filter(Boolean) ?? [];
}

/** Merges the index into one segment, in which each term is one lookup. */
export function compactIndex(store: Store): void {
  store.run("INSERT INTO terms (terms) VALUES ('optimize')");
}

function tokensOf(row: number, text: string): string {
  const field = row < 0 ? undefined : fieldOfRow(row);
  return field === TOPICS || field === NUMBER ? text.split("\n").map(labelToken).join(" ") : indexTokens(fold(text));
}
