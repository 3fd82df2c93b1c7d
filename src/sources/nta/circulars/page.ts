import { isTitle, linksOf, type PageBlock } from "../../../formats/html/blocks.ts";
import { UnreadablePage } from "../../../formats/unreadable.ts";
import type { Book } from "../../../model/book.ts";
import type { Listed } from "../../../model/entry.ts";
import { LIMITS } from "../../../support/limits.ts";
import { isPdf } from "../../../support/paths.ts";
import { contentOf } from "../pages/content.ts";
import { isDeletedTable, readAppendices, tableName } from "./appendices.ts";
import { readClauses } from "./clauses.ts";
import { isSetAsHeading } from "./headings.ts";
import { readLiquorPage } from "./liquor.ts";
import { separateClauses } from "./openings.ts";
import { divisionLevel, Outline } from "./outline.ts";
import type { CircularPart } from "./part.ts";

const FRONT_OR_BACK_MATTER = /^[●(（\s]*(?:前文|附\s*則)|^\D{0,60}通達.{0,12}(?:制定|改正)について/;

export interface CircularPage {
  sections: CircularPart[];
  /** Text that is neither in a clause nor a heading above one. It is also kept as a section, so that searches find it. */
  unplaced: string[];
}

/** Cuts a page of a circular into its clauses and appendices. */
export function readCircularPage(pageBlocks: PageBlock[], book: Book, entry: Listed): CircularPage {
  const blocks = pageBlocks.filter((block) => !isLinkWithinBook(block, book));
  const isMatter = FRONT_OR_BACK_MATTER.test(entry.label);
  if (book.numbering === "liquor" && !isMatter) return { sections: readLiquorPage(blocks, entry), unplaced: [] };
  const provisionsAt = isMatter ? 0 : blocks.findIndex(opensProvisions);
  const main = provisionsAt < 0 ? blocks : blocks.slice(0, provisionsAt);
  const paragraphs = main
    .values()
    .flatMap((block) => (isDeletedTable(block) ? [] : separateClauses(block, book.numbering)))
    .take(LIMITS.pageParagraphs + 1)
    .toArray();
  if (paragraphs.length > LIMITS.pageParagraphs)
    throw new UnreadablePage(`段落の数が ${LIMITS.pageParagraphs} を超えています`);
  const { clauses, unplaced } = readClauses(paragraphs, book, new Outline(entry.place));
  const [first] = clauses;
  if (!first) return { sections: readAppendices(pageBlocks, entry.label), unplaced: unreadClauses(main, entry) };
  const sections: CircularPart[] = [
    ...clauses.map(({ number, title, place, blocks: body }) => ({
      number,
      content: contentOf(title, body, { place }),
      links: linksOf(body),
    })),
    ...readAppendices(main.filter(isDeletedTable), ""),
    ...(provisionsAt < 0 ? [] : readAppendices(blocks.slice(provisionsAt), "附則")),
  ];
  if (unplaced.length > 0) {
    const content = contentOf(`${first.number} のページの、条項の外にある記載`, unplaced, { place: first.place });
    sections.push({ number: `欄外${first.number}`, appendix: true, content, links: linksOf(unplaced) });
  }
  return { sections, unplaced: unplaced.filter((block) => !isPageNotice(block, blocks)).map(({ text }) => text) };
}

/** The text to report when the contents list a page among the clauses, but no clause was found on it. */
function unreadClauses(blocks: PageBlock[], { label, scopes }: Listed): string[] {
  if (tableName(label) || blocks.some(({ text }) => tableName(text))) return [];
  const isListedAsClauses = divisionLevel(label) !== undefined || /^旧?[\d０-９]/.test(label);
  const isText = ({ text, boldLead }: PageBlock): boolean =>
    isListedAsClauses ? text.includes("。") : scopes !== undefined && /^[\d０-９]/.test(boldLead);
  return blocks.filter(isText).map(({ text }) => text);
}

/** A remark on the whole page, or its name as a 別紙 or a part of the book, above the first heading. */
function isPageNotice(block: PageBlock, page: PageBlock[]): boolean {
  const isAboveTitle = page.indexOf(block) < page.findIndex(isTitle);
  return isAboveTitle && /^※|^別紙.?$|^第.\s.{1,60}関係$/.test(block.text);
}

function opensProvisions(block: PageBlock): boolean {
  return /^附\s*則(?:$|\s|[(（])/.test(block.text) && (isSetAsHeading(block) || block.centered);
}

/** A line that is nothing but a link to the book's contents or front matter, or to the next page. */
function isLinkWithinBook({ text, links }: PageBlock, book: Book): boolean {
  const [link] = links;
  if (!link || isPdf(link.href)) return false;
  if (/^[(（][前次][)）][^。]*$/.test(text)) return true;
  const isOfCover =
    /^別紙.$|通達の制定について（法令解釈通達）$/.test(text) && text === link.title && book.cover !== undefined;
  return isOfCover || (text.replace(/^●\s*/, "") === link.title && /^●|^目次/.test(text));
}
