import type { KindName } from "../model/document.ts";
import type { Described } from "../model/kind.ts";
import { kindNamed } from "../sources/index.ts";
import { type DocumentRow, documentById } from "./documents.ts";
import { idsOf } from "./rows.ts";
import type { Store } from "./store.ts";

/** The documents that answer to one of the names that their kind gives them, such as a date. */
export function documentsNamed(store: Store, kind: KindName, name: string): DocumentRow[] {
  const { names, idKey } = kindNamed(kind);
  if (!names) return [];
  const byName = store.memo(`names of ${kind}`, () => {
    const sql = "SELECT id, docId, alias, issuedAt FROM documents WHERE id BETWEEN ? AND ?";
    const rows = store.all<Described & { id: number }>(sql, ...idsOf(kind));
    const pairs = rows.flatMap((row) => names.of(row).map((each) => ({ name: each, id: row.id })));
    return Map.groupBy(pairs, (pair) => pair.name);
  });
  return (byName.get(idKey(name)) ?? []).map(({ id }) => documentById(store, id));
}
