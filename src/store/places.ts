import type { Passage } from "./passages.ts";
import { textRowsOf } from "./rows.ts";
import type { Store } from "./store.ts";

// From a point in an index row back to where it stands in its document.

export interface Place {
  /** What `get` opens after the document's citation. */
  address?: string;
  section?: string;
}

export function savePlaces(store: Store, id: number, passages: Map<number, Passage>): void {
  dropPlaces(store, id);
  for (const [row, { section = null, addresses }] of passages) {
    if (section === null && addresses.every(([, address]) => !address)) continue;
    store.run("INSERT INTO places VALUES (?, ?, ?)", row, section, JSON.stringify(addresses));
  }
}

export function dropPlaces(store: Store, id: number): void {
  store.run("DELETE FROM places WHERE row BETWEEN ? AND ?", ...textRowsOf(id));
}

export function placeAt(store: Store, row: number, offset: number): Place {
  const found = store.one<{ section: string | null; addresses: string }>("SELECT * FROM places WHERE row = ?", row);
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
