import { articleTarget, clauseKey, keyOf, targetOf } from "../citations/keys.ts";
import { type Citation, type ReadingContext, readCitations } from "../citations/read.ts";
import { defaultsOf } from "../citations/shorthand.ts";
import type { Document } from "../model/document.ts";
import { plainText } from "../model/wording.ts";
import { kindNamed, taxesOf } from "../sources/index.ts";
import { bookByAbbr } from "../sources/nta/circulars/books.ts";
import { documentOfRowSql, textRowsOf } from "./rows.ts";
import type { Store } from "./store.ts";

export interface Link {
  start: number;
  end: number;
  target: string;
  through: string | null;
}

export interface LinkRow extends Link {
  /** The passage that cites. */
  row: number;
}

const CITING_DOCUMENT = documentOfRowSql("row");

/** Records what each passage of a document cites. */
export function saveLinks(store: Store, id: number, document: Document, passages: Map<number, string>): void {
  dropLinks(store, id);
  // Read as one text, since a name that one passage defines is used in the next.
  const links = linksIn(document, [...passages.values()].join("\n"));
  let next = 0;
  let offset = 0;
  for (const [row, text] of passages) {
    for (let link = links[next]; link && link.end <= offset + text.length; link = links[++next]) {
      const place = [Math.max(0, link.start - offset), link.end - offset];
      store.run("INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?, ?)", row, ...place, link.target, link.through);
    }
    offset += text.length + 1;
  }
}

/** What a document's text cites, other than itself. */
export function linksIn(document: Document, text = plainText(document.content.blocks)): Link[] {
  const own = targetOf(document);
  return readCitations(text, contextOf(document)).flatMap((citation) => {
    const [target, through = null] = targetsOf(citation);
    return target && (target !== own || through) ? { start: citation.start, end: citation.end, target, through } : [];
  });
}

function contextOf({ kind, taxonomy, appendix }: Document): ReadingContext {
  const book = bookByAbbr(taxonomy);
  const { act, basicBook } = defaultsOf(taxesOf(kind, taxonomy), book);
  return {
    act: kindNamed(kind).isByOutsiders ? undefined : act,
    basicBook,
    // Prefaces and tables are full of file references that look like clause numbers, and 附則 cite former numbers.
    book: appendix ? undefined : book,
    inTaxAnswer: kindNamed(kind).isNumbered && !book,
  };
}

export function dropLinks(store: Store, id: number): void {
  store.run("DELETE FROM links WHERE row BETWEEN ? AND ?", ...textRowsOf(id));
}

/** The target that a citation points at, and the last one if it is a range. */
export function targetsOf(citation: Citation): [target?: string, through?: string] {
  if (citation.type === "document") return [keyOf({ taxonomy: "", ...citation })];
  if (citation.type === "law") {
    const { name, article, through, isVague } = citation;
    return article && !isVague ? rangeOf(articleTarget(name, article), through && articleTarget(name, through)) : [];
  }
  if (!citation.book) return [];
  const book = bookByAbbr(citation.book)?.family ?? citation.book;
  return rangeOf(clauseKey(book, citation.number), citation.through && clauseKey(book, citation.through));
}

function rangeOf(first: string, last: string | undefined): [string, string?] {
  return last && last > first ? [first, last] : [first];
}

export function linksFrom(store: Store, id: number): LinkRow[] {
  return store.all("SELECT * FROM links WHERE row BETWEEN ? AND ?", ...textRowsOf(id));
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
