import {
  ASIDE,
  BODY,
  CITING_TITLES,
  documentOfAid,
  documentOfRow,
  fieldOfRow,
  kindCodeOf,
  OPENING,
  PLACE,
  SERIAL_SHIFT,
  serialOf,
  TITLE,
} from "./rows.ts";
import type { Store } from "./store.ts";

/**
 * The documents of one kind that have a term. Each is one number that says where in it the term stands:
 * serial number (19 bits) | passages that have it (6) | asides that have it (2) | the flags below (5)
 */
export interface Occurrences {
  code: number;
  documents: Uint32Array;
}

export const IN_TITLE = 1;
export const IN_PLACE = 2;
export const IN_CITING_TITLES = 4;
export const IN_OPENING = 8;
export const IN_AID = 16;
export const ONE_ASIDE = 1 << 5;
export const ONE_PASSAGE = 1 << 7;
export const ASIDES = ONE_PASSAGE - ONE_ASIDE;
export const PASSAGES = (1 << SERIAL_SHIFT) - ONE_PASSAGE;

/** Sums up the rows that hold a term, aids included, by document. */
export function occurrencesIn(rows: number[]): Occurrences[] {
  const byKind = new Map<number, number[]>();
  const places = new Map<number, number>();
  let documents: number[] = [];
  let [last, at] = [-1, 0];
  for (const row of rows) {
    const id = row < 0 ? documentOfAid(row) : documentOfRow(row);
    if (kindCodeOf(id) !== kindCodeOf(last)) documents = byKind.getOrInsert(kindCodeOf(id), []);
    if (id !== last) at = places.getOrInsert(id, documents.length);
    last = id;
    const serial = serialOf(id);
    const found = documents[at] ?? serial << SERIAL_SHIFT;
    documents[at] = row < 0 ? found | IN_AID : withField(found, fieldOfRow(row));
  }
  return [...byKind].map(([code, each]) => ({ code, documents: new Uint32Array(each) }));
}

/** A count that is full stays so. */
function withField(found: number, field: number): number {
  const counted = (found & PASSAGES) === PASSAGES ? found : found + ONE_PASSAGE;
  if (field === BODY) return counted;
  if (field === OPENING) return counted | IN_OPENING;
  if (field === ASIDE) return (found & ASIDES) === ASIDES ? found : found + ONE_ASIDE;
  if (field === TITLE) return found | IN_TITLE;
  return found | (field === PLACE ? IN_PLACE : field === CITING_TITLES ? IN_CITING_TITLES : 0);
}

/** What the index said of a common term when the last load ended. Each kind is its code, its count and its documents. */
export function storedOccurrences(store: Store, term: string): Occurrences[] | undefined {
  const bytes = store.value<Uint8Array>("SELECT occurrences FROM common_terms WHERE term = ?", term);
  if (!bytes) return undefined;
  const numbers = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / Uint32Array.BYTES_PER_ELEMENT);
  const kinds: Occurrences[] = [];
  for (let at = 0; at < numbers.length; ) {
    const end = at + 2 + (numbers[at + 1] as number);
    kinds.push({ code: numbers[at] as number, documents: numbers.subarray(at + 2, end) });
    at = end;
  }
  return kinds;
}

export function saveOccurrences(store: Store, term: string, kinds: Occurrences[]): void {
  const parts = kinds.flatMap(({ code, documents }) => [Uint32Array.of(code, documents.length), documents]);
  store.run(
    "INSERT INTO common_terms VALUES (?, ?)",
    term,
    Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer))),
  );
}
