import { bookByAbbr } from "../kinds/books.ts";
import type { Document } from "../kinds/document.ts";
import { taxesOf } from "../kinds/index.ts";
import { shorthandOf } from "../text/citation-names.ts";
import { type Citation, type ReadingContext, readCitations } from "../text/citations.ts";
import { articleTarget, clauseKey, keyOf, targetOf } from "../text/keys.ts";
import { documentOfRowSql, SLOT_MASK, textRow } from "./rows.ts";
import type { Store } from "./store.ts";

export interface LinkRow {
  /** The passage that cites, and where in it. */
  row: number;
  start: number;
  end: number;
  target: string;
  through: string | null;
}

const CITING_DOCUMENT = documentOfRowSql("row");

/** Records what each passage of a document cites. */
export function saveLinks(store: Store, id: number, document: Document, passages: Map<number, string>): void {
  dropLinks(store, id);
  const book = document.kind === "tsutatsu" ? bookByAbbr(document.taxonomy) : undefined;
  const context: ReadingContext = {
    ...shorthandOf(taxesOf(document.kind, document.taxonomy), book),
    // Prefaces and tables are full of file references that look like clause numbers, and 附則 cite former numbers.
    book: document.appendix ? undefined : book,
    inTaxAnswer: document.kind === "tax-answer",
  };
  const own = targetOf(document);
  for (const [row, text] of passages) {
    for (const citation of readCitations(text, context)) {
      const [target, through] = targetsOf(citation);
      if (!target || (target === own && !through)) continue;
      store.run(
        "INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?, ?)",
        row,
        citation.start,
        citation.end,
        target,
        through ?? null,
      );
    }
  }
}

export function dropLinks(store: Store, id: number): void {
  store.run("DELETE FROM links WHERE row BETWEEN ? AND ?", textRow(id, 0), textRow(id, SLOT_MASK));
}

/** The target that a citation points at, and the last one if it is a range. */
export function targetsOf(citation: Citation): [target?: string, through?: string] {
  if (citation.type === "tax-answer") return [keyOf({ kind: "tax-answer", docId: citation.number, taxonomy: "" })];
  if (citation.type === "law") return citation.article ? [articleTarget(citation.name, citation.article)] : [];
  if (!citation.book) return [];
  const book = bookByAbbr(citation.book)?.family ?? citation.book;
  const first = clauseKey(book, citation.number);
  const last = citation.through && clauseKey(book, citation.through);
  return last && last > first ? [first, last] : [first];
}

export function linksFrom(store: Store, id: number): LinkRow[] {
  return store.all("SELECT * FROM links WHERE row BETWEEN ? AND ?", textRow(id, 0), textRow(id, SLOT_MASK));
}

/** The first link of each document that cites a target. */
export function linksTo(store: Store, target: string): (LinkRow & { document: number })[] {
  return store.all(
    `SELECT ${CITING_DOCUMENT} AS document, min(row) AS row, start, end, target, through FROM (
       SELECT * FROM links WHERE target = ?1
       UNION ALL SELECT * FROM links INDEXED BY link_ranges WHERE through IS NOT NULL AND through >= ?1 AND target < ?1
     ) GROUP BY document`,
    target,
  );
}

/** Every cited document with one that cites it. */
export function citingPairs(store: Store): { cited: number; citing: number }[] {
  return store.all(
    `SELECT d.id AS cited, ${CITING_DOCUMENT} AS citing FROM documents AS d CROSS JOIN links AS l ON l.target = d.target
     UNION SELECT d.id, ${CITING_DOCUMENT} FROM links AS l CROSS JOIN documents AS d ON d.target BETWEEN l.target AND l.through
       WHERE l.through IS NOT NULL`,
  );
}
