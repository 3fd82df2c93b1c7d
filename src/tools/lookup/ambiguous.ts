import type { NtaError } from "../../errors.ts";
import type { DocumentRow } from "../../store/documents.ts";
import { citationOf } from "../../text/keys.ts";
import { invalid } from "../params.ts";

/** The error for an argument that names several documents. */
export function ambiguous(path: string, value: string, rows: DocumentRow[]): NtaError {
  const candidates = rows.map((row) => ({
    citation: citationOf(row),
    ...(row.kind === "tsutatsu" && { abbr: row.taxonomy, clauseNumber: row.docId }),
    docId: row.docId,
    title: row.title,
    issuedAt: row.issuedAt,
  }));
  const hint = `次のどれかを指定してください: ${candidates.map(({ citation }) => citation).join("、")}`;
  return invalid(path, value, `当てはまる文書が ${rows.length} 件あります`, hint, { candidates });
}
