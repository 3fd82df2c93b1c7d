import { citationOf } from "../../citations/keys.ts";
import { kindNamed } from "../../sources/index.ts";
import type { DocumentRow } from "../../store/documents.ts";
import type { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { shortened } from "../../support/text.ts";

const OPENING_LENGTH = 50;

/** The error for an argument that names several documents. */
export function ambiguous(path: string, value: string, rows: DocumentRow[]): NtaError {
  const candidates = rows.map((row) => ({
    citation: citationOf(row),
    ...(kindNamed(row.kind).hasBooks && { abbr: row.taxonomy, clauseNumber: row.docId }),
    docId: row.docId,
    title: row.title,
    issuedAt: row.issuedAt,
  }));
  const hint = `次のどれかを指定してください: ${rows.map(choiceOf).join("、")}`;
  return invalid(path, value, `当てはまる文書が ${rows.length} 件あります`, hint, { candidates });
}

/** Documents that share a date are told apart by their titles. */
export function choiceOf(row: DocumentRow): string {
  return citationOf(row) + (kindNamed(row.kind).names ? `「${shortened(row.title, OPENING_LENGTH)}」` : "");
}
