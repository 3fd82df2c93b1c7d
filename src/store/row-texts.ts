import { packText, unpackText } from "./packing.ts";
import type { RowRange } from "./rows.ts";
import type { Store } from "./store.ts";

// The text of the index's rows. Neighbouring rows are packed together, since one alone is too short to shrink.

const ROWS_PER_PACK = 8;

export interface RowText {
  row: number;
  text: string;
}

export function rowText(store: Store, row: number): string | undefined {
  return rowReader(store)(row);
}

/** Reads rows that are asked for in order, and unpacks once for neighbours. */
export function rowReader(store: Store): (row: number) => string | undefined {
  let first: number | undefined;
  let texts: (string | null)[] = [];
  return (row) => {
    if (first !== firstOfPack(row)) {
      first = firstOfPack(row);
      texts = textsIn(store, first);
    }
    return texts[row - first] ?? undefined;
  };
}

export function rowsBetween(store: Store, range: RowRange): RowText[] {
  return [...eachRowBetween(store, range)];
}

/** Unpacks no further than it is read. */
export function* eachRowBetween(store: Store, [from, to]: RowRange): Generator<RowText> {
  const sql = "SELECT first, zstd FROM passages WHERE first BETWEEN ? AND ?";
  for (const { first, zstd } of store.all<{ first: number; zstd: Uint8Array }>(sql, firstOfPack(from), to)) {
    const texts = unpacked(zstd);
    for (let row = Math.max(first, from); row <= to && row < first + texts.length; row++)
      if (texts[row - first]) yield { row, text: texts[row - first] as string };
  }
}

/** A row with no text is removed. */
export function saveRowTexts(store: Store, rows: { row: number; text?: string }[]): void {
  for (const [first, changed] of Map.groupBy(rows, ({ row }) => firstOfPack(row))) {
    const texts = textsIn(store, first);
    for (const { row, text } of changed) texts[row - first] = text ?? null;
    if (texts.some(Boolean)) store.run("REPLACE INTO passages VALUES (?, ?)", first, packText(JSON.stringify(texts)));
    else store.run("DELETE FROM passages WHERE first = ?", first);
  }
}

function firstOfPack(row: number): number {
  return Math.floor(row / ROWS_PER_PACK) * ROWS_PER_PACK;
}

function textsIn(store: Store, first: number): (string | null)[] {
  const zstd = store.value<Uint8Array>("SELECT zstd FROM passages WHERE first = ?", first);
  return zstd ? unpacked(zstd) : [];
}

function unpacked(zstd: Uint8Array): (string | null)[] {
  return JSON.parse(unpackText(zstd));
}
