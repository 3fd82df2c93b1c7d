import { hrefsOf } from "../../../formats/html/parse.ts";
import { readHtml } from "../../../formats/html/read.ts";
import { UnreadablePage } from "../../../formats/unreadable.ts";
import type { Book } from "../../../model/book.ts";
import type { Document } from "../../../model/document.ts";
import type { EntryFiles, Reading } from "../../../model/entry.ts";
import { unlessEmpty } from "../../../support/arrays.ts";
import { isPdf } from "../../../support/paths.ts";
import { contentOf, partBlocks, pdfOnly } from "../pages/content.ts";
import { NTA_LAYOUT } from "../pages/layout.ts";
import { followParts, type Parts, unfollowedLinks } from "../pages/parts.ts";
import { tableName } from "./appendices.ts";
import { coverPath } from "./books.ts";
import { prefaceOf } from "./contents.ts";
import { readCircularPage } from "./page.ts";
import type { CircularPart } from "./part.ts";

const SHORTEST_APPENDIX = 60;
const LONGEST_NAME = 30;

/** The clauses and appendices on a page of a circular. */
export async function readCircular(entry: EntryFiles): Promise<Reading> {
  const { collection, listed } = entry;
  const book = collection.book as Book;
  const identity = { kind: collection.kind, taxonomy: book.abbr, path: listed.path };
  if (isPdf(listed.path)) {
    const content = { ...pdfOnly(listed), abolished: listed.abolished };
    const docId = tableName(content.title) ?? content.title.replace(/\s/g, "").slice(0, LONGEST_NAME);
    return { documents: [{ ...identity, docId, appendix: true, content }] };
  }
  const page = readHtml(await entry.file(), NTA_LAYOUT);
  const isCover = listed.path === coverPath(book);
  const isContents = isCover || collection.indexes.includes(listed.path);
  // A long table runs on over pages that the contents do not list: 05_01.htm, 05_02.htm.
  const stem = /^(.*\/(?:fuhyou?|betsu\w*)\/\d+_)01\.htm$/.exec(listed.path)?.[1];
  const runsOn = (path: string): boolean => stem !== undefined && path.startsWith(stem);
  const rest = await followParts(entry, hrefsOf(page), runsOn);
  const blocks = isContents && !isCover ? prefaceOf(page) : [page, ...rest.pages].flatMap((each) => each.blocks);
  const { sections, unplaced } = readCircularPage(blocks, book, listed);
  const text = blocks.map((block) => block.text).join("");
  const isEmpty = text.length < SHORTEST_APPENDIX && !/削\s*除|省略|PDF|画像|附\s*則/.test(text);
  if (isEmpty && sections.every(({ appendix }) => appendix)) throw new UnreadablePage("条項が見つかりません");

  const isOfBook = (path: string): boolean => collection.lists?.(path) === true && !runsOn(path);
  // A link that stands in no clause, such as 次のページ, carries the last one on.
  const placed = new Set(sections.flatMap(({ links }) => links));
  const loose = isContents ? [] : hrefsOf(page).filter((href) => !placed.has(href));
  const documents: Document[] = [];
  for (const section of sections) {
    const links = isCover ? [] : section === sections.at(-1) ? [...section.links, ...loose] : section.links;
    const { pages, missing } = await followParts(entry, links, isOfBook);
    const content = withParts(section, { pages, missing: [...rest.missing, ...missing] });
    documents.push({
      ...identity,
      docId: section.number,
      appendix: section.appendix,
      content: { ...content, abolished: listed.abolished },
    });
  }
  const unfollowed = unfollowedLinks(
    entry,
    isContents ? [] : [page],
    (path) => runsOn(path) || isOfBook(path) || path.includes("/kaisei/"),
  );
  return { documents, unplaced: unlessEmpty(unplaced), unfollowed: unlessEmpty(unfollowed) };
}

/** A clause with the pages that it links to as its 次表 or 別紙. */
function withParts({ content }: CircularPart, { pages, missing }: Parts): Document["content"] {
  if (pages.length + missing.length === 0) return content;
  const added = contentOf("", pages.flatMap(partBlocks));
  return {
    ...content,
    blocks: [...content.blocks, ...added.blocks],
    pdfs: unlessEmpty([...(content.pdfs ?? []), ...(added.pdfs ?? [])]),
    missingParts: unlessEmpty(missing),
  };
}
