import type { Passage } from "./passages.ts";
import { textRowsOf } from "./rows.ts";
import type { Store } from "./store.ts";

// From a point in an index row back to where it stands in its document.

export interface Place {
  /** What `get` opens after the document's citation. */
  address?: string;
  section?: string;
}

export interface PlaceRow {
  row: number;
  section: string | null;
  addresses: string;
}

export function placeRowsOf(passages: Map<number, Passage>): PlaceRow[] {
  return [...passages]
    .filter(([, { section, addresses }]) => section || addresses.some(([, address]) => address))
    .map(([row, { section = null, addresses }]) => ({ row, section, addresses: JSON.stringify(addresses) }));
}

/** The places' rows are counted from `firstRow`. */
export function savePlaces(store: Store, firstRow: number, places: PlaceRow[]): void {
  for (const { row, section, addresses } of places)
    store.run("INSERT INTO places VALUES (?, ?, ?)", firstRow + row, section, addresses);
}

export function dropPlaces(store: Store, id: number): void {
  store.run("DELETE FROM places WHERE row BETWEEN ? AND ?", ...textRowsOf(id));
}

export function placeAt(store: Store, row: number, offset: number): Place {
  const found = store.one<PlaceRow>("SELECT * FROM places WHERE row = ?", row);
  if (!found) return {};
  const addresses: Passage["addresses"] = JSON.parse(found.addresses);
  const address = addresses.findLast(([start]) => start <= offset)?.[1];
  return { address: address || undefined, section: found.section ?? undefined };
}

/** The section of each of a document's rows. */
export function sectionsOfRows(store: Store, id: number): Map<number, string | null> {
  const sql = "SELECT row, section FROM places WHERE row BETWEEN ? AND ?";
  const rows = store.all<{ row: number; section: string | null }>(sql, ...textRowsOf(id));
  return new Map(rows.map(({ row, section }) => [row, section]));
}
