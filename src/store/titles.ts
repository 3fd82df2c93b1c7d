import type { DocumentRow } from "./documents.ts";
import type { Store } from "./store.ts";

/** The documents whose titles have these characters in this order, and at most `longest` in all. */
export function documentsTitledLike(store: Store, characters: string[], longest: number): DocumentRow[] {
  const sql = "SELECT * FROM documents WHERE title GLOB ? AND length(title) <= ? ORDER BY id";
  return store.all(sql, `*${characters.join("*")}*`, longest);
}
