import type { KindName } from "../model/document.ts";
import { KIND_NAMES, kindNamed } from "../sources/index.ts";

// A row of the index is one passage, title or label of a document. Its id says which, so that a list of matching
// row ids is enough to rank by, and a kind is one range of ids:
//   kind (3 bits) | 0 for the head, 1 for the text (1) | the document's number within its kind (19) | slot (8)

export const SERIAL_BITS = 19;
export const SERIAL_MASK = (1 << SERIAL_BITS) - 1;
export const TEXT_BIT = 1 << 27;
export const SLOT_MASK = 0xff;

/** The slots of a document's head. */
export const TITLE = 0;
export const PLACE = 1;
export const CITING_TITLES = 2;
export const TOPICS = 3;
export const NUMBER = 4;

/** In the text, the slots from here on hold lists of sources and links. */
export const FIRST_ASIDE = 240;

export function firstIdOf(kind: KindName): number {
  return kindNamed(kind).code << SERIAL_BITS;
}

export function kindOfId(id: number): KindName {
  return KIND_NAMES[id >> SERIAL_BITS] as KindName;
}

export function headRow(id: number, slot: number): number {
  return ((id >> SERIAL_BITS) << 28) | ((id & SERIAL_MASK) << 8) | slot;
}

export function textRow(id: number, slot: number): number {
  return headRow(id, slot) | TEXT_BIT;
}

export function documentOfRow(row: number): number {
  return ((row >> 28) << SERIAL_BITS) | ((row >> 8) & SERIAL_MASK);
}

/** `documentOfRow` in SQL. */
export function documentOfRowSql(column: string): string {
  return `(((${column} >> 28) << ${SERIAL_BITS}) | ((${column} >> 8) & ${SERIAL_MASK}))`;
}

export type RowRange = [first: number, last: number];

export function rowsOfKinds(kinds: KindName[]): RowRange {
  const starts = kinds.map((kind) => headRow(firstIdOf(kind), 0));
  return [Math.min(...starts), Math.max(...starts) + 2 * TEXT_BIT - 1];
}
