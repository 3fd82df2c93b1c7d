import type { KindName } from "../model/document.ts";
import { KINDS, kindNamed } from "../sources/index.ts";

// A row of the index is one passage, title or label of a document. Its id says which, so that a list of matching
// row ids is enough to rank by, and a kind is one range of ids. Only this file knows the bits:
//   document id: the kind's code (6 bits) | serial number within the kind (19)
//   row id:      the kind's code (6 bits) | 0 for the head, 1 for the text (1) | serial number (19) | slot (8)
//   search aid:  the document id, moved below zero. No kind's range holds it, so no keyword search can match it
// JavaScript's bit operators see only the low 32 bits of a row id, so its kind is read by division.

const SERIAL_BITS = 19;
const SERIAL_MASK = (1 << SERIAL_BITS) - 1;
const SLOT_BITS = 8;
const SLOT_MASK = (1 << SLOT_BITS) - 1;
const TEXT_BIT = 1 << (SERIAL_BITS + SLOT_BITS);
const ROWS_PER_KIND = 2 * TEXT_BIT;
const DOCUMENT_IDS = 64 << SERIAL_BITS;

/** Moves a serial number to the top of 32 bits, which leaves the rest for what is known of the document. */
export const SERIAL_SHIFT = 32 - SERIAL_BITS;

/** The fields of a document's head, one row each. The numbers are slots in users' DBs, and may go up to 7. */
export const TITLE = 0;
export const PLACE = 1;
export const CITING_TITLES = 2;
export const TOPICS = 3;
export const NUMBER = 4;
/** The fields of its text: the first passage, the other passages, and the lists of sources and links. */
export const OPENING = 8;
export const BODY = 9;
export const ASIDE = 10;

/** In the text, the slots from here on are asides. */
export const FIRST_ASIDE = 240;
export const MOST_ASIDES = SLOT_MASK + 1 - FIRST_ASIDE;

export type RowRange = [first: number, last: number];

export const AID_ROWS: RowRange = [-DOCUMENT_IDS, -1];
export const EVERY_ROW: RowRange = [-DOCUMENT_IDS, 64 * ROWS_PER_KIND];

export function idsOf(kind: KindName): [first: number, last: number] {
  const first = kindNamed(kind).code << SERIAL_BITS;
  return [first, first + SERIAL_MASK];
}

export function idOf(kindCode: number, serial: number): number {
  return (kindCode << SERIAL_BITS) | serial;
}

export function kindCodeOf(id: number): number {
  return id >> SERIAL_BITS;
}

export function kindOfId(id: number): KindName {
  return KINDS.find(({ code }) => code === kindCodeOf(id))?.name as KindName;
}

export function serialOf(id: number): number {
  return id & SERIAL_MASK;
}

export function headRow(id: number, slot: number): number {
  return kindCodeOf(id) * ROWS_PER_KIND + (serialOf(id) << SLOT_BITS) + slot;
}

export function textRow(id: number, slot: number): number {
  return headRow(id, slot) + TEXT_BIT;
}

export function fieldOfRow(row: number): number {
  const slot = row & SLOT_MASK;
  if ((row & TEXT_BIT) === 0) return slot;
  return slot === 0 ? OPENING : slot < FIRST_ASIDE ? BODY : ASIDE;
}

export function documentOfRow(row: number): number {
  // The shift drops the quotient's fraction.
  return ((row / ROWS_PER_KIND) << SERIAL_BITS) | ((row >> SLOT_BITS) & SERIAL_MASK);
}

/** `documentOfRow` in SQL. */
export function documentOfRowSql(column: string): string {
  return `(((${column} / ${ROWS_PER_KIND}) << ${SERIAL_BITS}) | ((${column} >> ${SLOT_BITS}) & ${SERIAL_MASK}))`;
}

export function aidRow(id: number): number {
  return id - DOCUMENT_IDS;
}

export function documentOfAid(row: number): number {
  return row + DOCUMENT_IDS;
}

/** The rows of the aids of the documents whose own rows are in a range. */
export function aidRowsOf([first, last]: RowRange): RowRange {
  return [aidRow(documentOfRow(first)), aidRow(documentOfRow(last))];
}

export function headRowsOf(id: number): RowRange {
  return [headRow(id, 0), headRow(id, SLOT_MASK)];
}

export function textRowsOf(id: number): RowRange {
  return [textRow(id, 0), textRow(id, SLOT_MASK)];
}

/** The text without its asides. */
export function bodyRowsOf(id: number): RowRange {
  return [textRow(id, 0), textRow(id, FIRST_ASIDE - 1)];
}

export function headRowsOfKind(kind: KindName): RowRange {
  const [first, last] = idsOf(kind);
  return [headRow(first, 0), headRow(last, SLOT_MASK)];
}

/** One range, which also holds any kind whose code lies between theirs. */
export function rowsOfKinds(kinds: KindName[]): RowRange {
  const codes = kinds.map((kind) => kindNamed(kind).code);
  return [Math.min(...codes) * ROWS_PER_KIND, (Math.max(...codes) + 1) * ROWS_PER_KIND - 1];
}
