import type { KindName } from "../model/document.ts";
import { plainText } from "../model/wording.ts";
import { kindNamed } from "../sources/index.ts";
import { contentOf } from "./documents.ts";
import { idsOf } from "./rows.ts";
import type { Store } from "./store.ts";

// Copies of a page differ in their spacing and brackets, and in the sizes given for their PDFs.
const INCIDENTAL = /[\s()（）]|[\d,.]+[KM]B/g;

/**
 * The Agency files a ruling under each tax that it touches. Documents are copies if they have the same title, date,
 * text and standing, under more than one tax. Clauses never are: the same words in two books are two rules.
 */
export function findCopies(store: Store, kind: KindName): number[][] {
  if (kindNamed(kind).hasBooks) return [];
  const sameHeading = store.column<string>(
    `SELECT json_group_array(id) FROM documents WHERE id BETWEEN ? AND ? AND size > 0
     GROUP BY title, issuedAt, withdrawnAt IS NULL HAVING count(DISTINCT taxonomy) > 1`,
    ...idsOf(kind),
  );
  const textOf = (id: number): string => plainText(contentOf(store, id).blocks).replace(INCIDENTAL, "");
  return sameHeading
    .flatMap((ids) => [...Map.groupBy(JSON.parse(ids) as number[], textOf).values()])
    .filter((ids) => ids.length > 1)
    .map((ids) => ids.sort((a, b) => a - b));
}
