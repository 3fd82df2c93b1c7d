import { citationOf } from "../citations/keys.ts";
import { kindNamed } from "../sources/index.ts";
import type { DocumentRow } from "../store/documents.ts";
import type { NtaError } from "../support/errors.ts";
import { invalid } from "../support/invalid-argument.ts";

/** The error for an argument that names several documents. */
export function ambiguous(path: string, value: string, rows: DocumentRow[]): NtaError {
  const candidates = rows.map((row) => ({
    citation: citationOf(row),
    ...(kindNamed(row.kind).hasBooks && { abbr: row.taxonomy, clauseNumber: row.docId }),
    docId: row.docId,
    title: row.title,
    issuedAt: row.issuedAt,
  }));
  const hint = `次のどれかを指定してください: ${candidates.map(({ citation }) => citation).join("、")}`;
  return invalid(path, value, `当てはまる文書が ${rows.length} 件あります`, hint, { candidates });
}
