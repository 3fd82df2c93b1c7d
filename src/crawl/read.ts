import { hrefsOf, type ParsedPage } from "../formats/html/parse.ts";
import { UnreadablePage } from "../formats/unreadable.ts";
import type { Content, Document } from "../model/document.ts";
import type { Collection } from "../model/kind.ts";
import { kindNamed } from "../sources/index.ts";
import { tableName } from "../sources/nta/circulars/appendices.ts";
import { readCircularPage } from "../sources/nta/circulars/page.ts";
import { readCase, readTaxAnswer } from "../sources/nta/pages/articles.ts";
import { readLetter, readRuling } from "../sources/nta/pages/letters.ts";
import { prefaceOf } from "../sources/nta/pages/listing.ts";
import type { Entry, Listed } from "../store/entries.ts";
import { isPage } from "../support/paths.ts";

/** The pages of one index entry. `page` is absent for an entry that is only a PDF. */
export interface EntryPages {
  page?: ParsedPage;
  parts: ParsedPage[];
  missingParts: string[];
}

export interface Reading {
  documents: Document[];
  unplaced: string[];
}

const LAYOUTS = { article: readTaxAnswer, case: readCase, ruling: readRuling, letter: readLetter };
const SHORTEST_APPENDIX = 60;
const POSITIONS_PER_ENTRY = 10_000;

/** The documents on an entry's pages. */
export function readEntry(source: Collection, entry: Listed, pages: EntryPages): Reading {
  const kind = kindNamed(source.kind);
  const { page, parts, missingParts } = pages;
  if (kind.layout === "clauses" || !kind.identify) return readCircular(source, entry, pages);
  const content = page ? LAYOUTS[kind.layout](page, parts, entry) : pdfOnly(entry);
  if (page && content.blocks.length === 0) throw new UnreadablePage("題名のほかに本文がありません");
  if (missingParts.length > 0) content.missingParts = missingParts;
  return { documents: [{ kind: kind.name, ...kind.identify(entry.path), path: entry.path, content }], unplaced: [] };
}

/** The links of a page that lead to further pages of the same document. */
export function partLinks(source: Collection, entry: Listed, page: ParsedPage): string[] {
  const { hasPart } = kindNamed(source.kind);
  return hasPart ? hrefsOf(page).filter((href) => isPage(href) && hasPart(entry.path, href)) : [];
}

/** Orders the documents of a source as its indexes and pages do. */
export function positionOf(entry: Entry, indexOnPage: number): number {
  return entry.position * POSITIONS_PER_ENTRY + indexOnPage;
}

function readCircular(
  { book, indexes }: Collection,
  entry: Listed,
  { page, parts, missingParts }: EntryPages,
): Reading {
  if (!book) return { documents: [], unplaced: [] };
  const identity = { kind: "tsutatsu", taxonomy: book.abbr, path: entry.path } as const;
  if (!page) {
    const content = pdfOnly(entry);
    const docId = tableName(content.title) ?? content.title.replace(/\s/g, "").slice(0, 30);
    return { documents: [{ ...identity, docId, appendix: true, content }], unplaced: [] };
  }
  const blocks = indexes.includes(entry.path) ? prefaceOf(page) : [page, ...parts].flatMap((each) => each.blocks);
  const { sections, unplaced } = readCircularPage(blocks, book, entry);
  const text = blocks.map((block) => block.text).join("");
  if (
    sections.every(({ appendix }) => appendix) &&
    text.length < SHORTEST_APPENDIX &&
    !/削\s*除|省略|PDF|画像|附\s*則/.test(text)
  ) {
    throw new UnreadablePage("条項が見つかりません");
  }
  const documents = sections.map(({ number, appendix, content }): Document => {
    if (missingParts.length > 0) content.missingParts = missingParts;
    return { ...identity, docId: number, appendix, content };
  });
  return { documents, unplaced };
}

function pdfOnly({ label, path, date }: Listed): Content {
  const title = label.replace(/\s?[(（]PDF[^()（）]*[)）]/i, "");
  return { title, blocks: [], pdfs: [{ title: label, href: path }], issuedAt: date };
}
