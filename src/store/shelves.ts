import type { KindName } from "../model/document.ts";
import { contentOf, type DocumentRow } from "./documents.ts";
import { idsOf } from "./rows.ts";
import type { Store } from "./store.ts";

/** As much of a document as it takes to put it in a table of contents. */
export type ShelvedRow = Pick<DocumentRow, "id" | "docId" | "taxonomy" | "path" | "position" | "appendix">;

/** All of a kind, or of one book, in the order of the indexes. */
export function shelvedRows(store: Store, kind: KindName, book?: string): ShelvedRow[] {
  const rows = "SELECT id, docId, taxonomy, path, position, appendix FROM documents";
  return book === undefined
    ? store.all(`${rows} WHERE id BETWEEN ? AND ? ORDER BY position, id`, ...idsOf(kind))
    : store.all(`${rows} WHERE taxonomy = ? AND kind = ? ORDER BY position, id`, book, kind);
}

export function placeOfRow(store: Store, { id }: ShelvedRow): string[] {
  return contentOf(store, id).place ?? [];
}

/** By the path of each of a collection's entries, the headings above its link. */
export function listedPlaces(store: Store, collection: string): Map<string, string[]> {
  const sql = `SELECT path, json_extract(listed, '$.place') AS place FROM entries WHERE collection = ? AND place NOT NULL`;
  return store.memo(`listed places ${collection}`, () => {
    const rows = store.all<{ path: string; place: string }>(sql, collection);
    return new Map(rows.map(({ path, place }) => [path, JSON.parse(place)]));
  });
}

/** The documents whose titles have these characters in this order, and at most `longest` in all. */
export function documentsTitledLike(store: Store, characters: string[], longest: number): DocumentRow[] {
  const sql = "SELECT * FROM documents WHERE title GLOB ? AND length(title) <= ? ORDER BY id";
  return store.all(sql, `*${characters.join("*")}*`, longest);
}
