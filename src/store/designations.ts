import type { Document } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import type { DocumentRow } from "./documents.ts";
import type { Store } from "./store.ts";

const NEWEST_FIRST = "ORDER BY issuedAt DESC, id";

export function saveDesignations(store: Store, id: number, document: Document): void {
  const { designationsOf } = kindNamed(document.kind);
  if (!designationsOf) return;
  dropDesignations(store, id);
  for (const key of new Set(designationsOf(document))) store.run("INSERT INTO designations VALUES (?, ?)", key, id);
}

export function dropDesignations(store: Store, id: number): void {
  store.run("DELETE FROM designations WHERE document = ?", id);
}

export function designationsOfDocument(store: Store, id: number): string[] {
  return store.column("SELECT key FROM designations WHERE document = ?", id);
}

export function documentsDesignated(store: Store, key: string): DocumentRow[] {
  const sql = `SELECT * FROM documents WHERE id IN (SELECT document FROM designations WHERE key = ?) ${NEWEST_FIRST}`;
  return store.all(sql, key);
}

/** The documents with a designation that begins with a mark and has these words in it. */
export function documentsDesignatedLike(store: Store, mark: string, words: string): DocumentRow[] {
  const ids = "SELECT document FROM designations WHERE key > ?1 AND key < ?1 || char(1114111) AND instr(key, ?2)";
  return store.all(`SELECT * FROM documents WHERE id IN (${ids}) ${NEWEST_FIRST}`, mark, words);
}
