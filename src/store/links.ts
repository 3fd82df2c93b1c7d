import { readStatuteLinks } from "../citations/in-statutes/read.ts";
import { articleTarget, clauseKey, keyOf, targetOf } from "../citations/keys.ts";
import { designationOf, letterCitationsIn, lettersBeside } from "../citations/letters.ts";
import { type Citation, type ReadingContext, readCitations } from "../citations/read.ts";
import { defaultsOf } from "../citations/shorthand.ts";
import { referenceOf } from "../citations/statutes.ts";
import { foldCited } from "../japanese/fold.ts";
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
  /** For an article, the paragraphs or items meant, set apart by spaces. An item is `paragraph.item`. */
  parts: string | null;
}

export interface LinkRow extends Link {
  /** The passage that cites. */
  row: number;
}

export type CitingLink = LinkRow & { document: number };

const CITING_DOCUMENT = documentOfRowSql("row");
// To the target ?1 or, if ?2 is set, to that part of it.
const LINKS_TO = `SELECT * FROM links WHERE target = ?1
    AND (?2 IS NULL OR instr(' ' || parts || ' ', ' ' || ?2 || ' ') OR instr(' ' || parts, ' ' || ?2 || '.'))
  UNION ALL SELECT * FROM links INDEXED BY link_ranges
    WHERE through IS NOT NULL AND through >= ?1 AND target < ?1 AND ?2 IS NULL`;

/** What each passage of a document cites. */
export function linksByRow(document: Document, passages: Map<number, string>): LinkRow[] {
  // Read as one text, since a name that one passage defines is used in the next.
  const links = linksIn(document, [...passages.values()].join("\n"));
  const rows: LinkRow[] = [];
  let offset = 0;
  for (const [row, text] of passages) {
    for (let link = links[rows.length]; link && link.end <= offset + text.length; link = links[rows.length])
      rows.push({ ...link, row, start: Math.max(0, link.start - offset), end: link.end - offset });
    offset += text.length + 1;
  }
  return rows;
}

/** The links' rows are counted from `firstRow`. */
export function saveLinks(store: Store, firstRow: number, links: LinkRow[]): void {
  for (const { row, start, end, target, through, parts } of links)
    store.run("REPLACE INTO links VALUES (?, ?, ?, ?, ?, ?)", firstRow + row, start, end, target, through, parts);
}

/** What a document's text cites, other than itself. */
export function linksIn(document: Document, text = plainText(document.content.blocks)): Link[] {
  const own = targetOf(document);
  const links = kindNamed(document.kind).hasEditions ? linksInStatute(document, text) : linksInProse(document, text);
  return links.filter(({ target, through }) => target !== own || through);
}

function linksInProse(document: Document, text: string): Link[] {
  const citations = readCitations(text, contextOf(document));
  // Only a date tells a 発遣番号 from those of other years.
  const letters = lettersBeside(citations, letterCitationsIn(foldCited(text))).filter(
    ({ letter }) => !letter.number || letter.when,
  );
  // マンション評価通達2 is no clause of 評価通達.
  const paragraphEnds = new Set(letters.flatMap(({ letter, end }) => (letter.name ? end : [])));
  const links = citations.flatMap((citation) => {
    if (citation.type === "clause" && paragraphEnds.has(citation.end)) return [];
    const [target, through = null] = targetsOf(citation);
    const { start, end } = citation;
    const parts =
      citation.type === "law" && !through ? partsOf(citation, citation.otherParagraphs, citation.otherItems) : null;
    return target ? { start, end, target, through, parts } : [];
  });
  const starts = new Set(links.map(({ start }) => start));
  const toLetters = letters.flatMap(({ letter, address, start, end }) => {
    const paragraph = address ? ` ${address.replace(/[ 第項]/g, "")}` : "";
    return starts.has(start)
      ? []
      : { start, end, target: designationOf(letter) + paragraph, through: null, parts: null };
  });
  return toLetters.length === 0 ? links : [...links, ...toLetters].sort((a, b) => a.end - b.end);
}

function linksInStatute(document: Document, text: string): Link[] {
  return readStatuteLinks(document, text.split("\n")).map((link) => {
    const { start, end, law, article, item, others } = link;
    const [target, through = null] = rangeOf(
      articleTarget(law, article),
      link.through && articleTarget(law, link.through),
    );
    const parts = through ? null : item ? partsOf(link, [], others) : partsOf(link, others);
    return { start, end, target, through, parts };
  });
}

type Numbers = (number | string)[];

/** An item with no paragraph is in an article that has only one. */
function partsOf(
  { paragraph, item }: { paragraph?: number | string; item?: number | string },
  otherParagraphs: Numbers = [],
  otherItems: Numbers = [],
): string | null {
  const own = item ? [item, ...otherItems].map((each) => `${paragraph ?? 1}.${each}`) : [paragraph ?? ""];
  return [...own, ...otherParagraphs].join(" ").trim() || null;
}

/** The labels 第1項 and 第12号の8 as a link's `parts` has them. */
export function partOfLabels(labels: string[]): string | null {
  const numberOf = (unit: string): string | undefined =>
    labels.find((label) => label.includes(unit))?.replace(/[第項号]/g, "");
  return partsOf({ paragraph: numberOf("項"), item: numberOf("号") });
}

function contextOf({ kind, taxonomy, appendix }: Document): ReadingContext {
  const book = bookByAbbr(taxonomy);
  const { act, basicBook } = defaultsOf(taxesOf(kind, taxonomy), book);
  return {
    act: kindNamed(kind).isByOutsiders ? undefined : act,
    basicBook,
    taxonomy: appendix ? undefined : taxonomy,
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
  if (citation.type === "document") {
    const keyOfId = (docId: string): string => keyOf({ taxonomy: "", ...citation, docId });
    return rangeOf(keyOfId(citation.docId), citation.through && keyOfId(citation.through));
  }
  if (citation.type === "law") {
    const { name, article, through, isVague, appendix } = citation;
    const place = appendix && referenceOf(citation);
    if (place && place.division === "appendix") return [articleTarget(name, place.number)];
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
export function linksTo(store: Store, target: string, part: string | null = null): CitingLink[] {
  return store.all(
    `SELECT ${CITING_DOCUMENT} AS document, min(row) AS row, start, end, target, through, parts FROM (${LINKS_TO})
     GROUP BY document`,
    target,
    part,
  );
}

export function everyLinkTo(store: Store, target: string, part: string | null): CitingLink[] {
  return store.all(`SELECT ${CITING_DOCUMENT} AS document, * FROM (${LINKS_TO}) ORDER BY row, start`, target, part);
}

/** Every link to a letter's designation, with or without a paragraph after it. */
export function linksToLetter(store: Store, key: string): CitingLink[] {
  const sql = `SELECT ${CITING_DOCUMENT} AS document, * FROM links WHERE target >= ?1 AND target < ?1 || '!' ORDER BY row DESC`;
  return store.all(sql, key);
}

/** Every cited document with one that cites it. */
export function citingPairs(store: Store): { cited: number; citing: number }[] {
  return store.all(
    `SELECT d.id AS cited, ${CITING_DOCUMENT} AS citing FROM documents AS d CROSS JOIN links AS l ON l.target = d.target
     UNION SELECT d.id, ${CITING_DOCUMENT} FROM links AS l CROSS JOIN documents AS d ON d.target BETWEEN l.target AND l.through
       WHERE l.through IS NOT NULL`,
  );
}
