import type { Book, Numbering } from "../../kinds/books.ts";
import type { Listed } from "../../store/entries.ts";
import { BRANCHED, canonicalNumber, foldNumbers, NUMBER_FORMS, numberKey } from "../../text/clause-number.ts";
import type { PageBlock } from "../blocks.ts";
import { divisionLevel, Outline } from "../outline.ts";
import { readAppendices, tableName } from "./appendices.ts";
import { contentOf, isTitle } from "./content.ts";
import type { Section } from "./section.ts";

/** How a clause's number opens its first paragraph. */
const OPENINGS: Record<Numbering, RegExp> = {
  section: new RegExp(`^${NUMBER_FORMS.section}`),
  article: new RegExp(`^${NUMBER_FORMS.article}`),
  running: new RegExp(`^${NUMBER_FORMS.running}`),
  restarting: /^\d{1,3}(?:[-の]\d{1,2})?(?!\d)/,
  stamp: new RegExp(String.raw`^(?:第\d+条(?:の\d+)?(?:~第\d+条)?|${BRANCHED})`),
};
const CAPTION = /^[(（](?!注|参考|算式|計算|例|[昭平令][和成]?\s?[\d０-９元])[^\n]*$/;
const REPEALED = /^[(（]?削\s*除/;
const OPENS_APPENDIX = /^[(（]?(?:前文|附\s*則)|通達.{0,12}(?:制定|改正)について/;

interface OpenClause {
  number: string;
  title: string;
  place: string[];
  blocks: PageBlock[];
}

export interface CircularPage {
  sections: Section[];
  /** Text that stands outside every clause and is no heading. */
  unplaced: string[];
}

/** Cuts a page of a circular into its clauses. A page without any is an appendix. */
export function readCircularPage(pageBlocks: PageBlock[], book: Book, entry: Listed): CircularPage {
  const blocks = pageBlocks.filter((block) => !isLinkWithinBook(block));
  const appendixAt = OPENS_APPENDIX.test(entry.label) ? 0 : blocks.findIndex(opensAppendix);
  const reader = new ClauseReader(book, new Outline(entry.place));
  reader.read(appendixAt < 0 ? blocks : blocks.slice(0, appendixAt));
  if (reader.clauses.length === 0) return { sections: readAppendices(pageBlocks, entry.label), unplaced: [] };
  const sections = reader.clauses.map(({ number, title, place, blocks: body }) => ({
    number,
    content: contentOf(title, body, { place }),
  }));
  const rest = appendixAt < 0 ? [] : readAppendices(blocks.slice(appendixAt), blocks[appendixAt]?.text ?? "");
  return { sections: [...sections, ...rest], unplaced: reader.unplaced };
}

class ClauseReader {
  readonly clauses: OpenClause[] = [];
  readonly unplaced: string[] = [];
  private current?: OpenClause;
  /** Headings whose role the next block decides: a caption, or a subheading inside the clause. */
  private headings: PageBlock[] = [];
  /** Text under a division heading that no clause has claimed yet. */
  private loose: PageBlock[] = [];

  constructor(
    private readonly book: Book,
    private readonly outline: Outline,
  ) {}

  read(blocks: PageBlock[]): void {
    for (const block of blocks) {
      const opening = this.openingOf(block);
      if (opening) this.startClause(opening, block);
      else if (isTitle(block) || (looksLikeHeading(block) && endsClause(block))) this.startDivision(block);
      else if (looksLikeHeading(block) || isPlainDivision(block)) this.headings.push(block);
      else this.body().push(...this.headings.splice(0), block);
    }
    this.endDivision();
  }

  private body(): PageBlock[] {
    return this.current?.blocks ?? this.loose;
  }

  private startDivision(heading: PageBlock): void {
    this.endDivision();
    this.outline.enter(heading.text);
  }

  private endDivision(): void {
    const firstDivision = this.headings.findIndex(({ text }) => divisionLevel(text) !== undefined);
    const divisions = firstDivision < 0 ? [] : this.headings.splice(firstDivision);
    this.body().push(...this.headings.splice(0));
    this.current = undefined;
    const loose = this.loose.splice(0);
    const start = loose.findIndex((block) => !looksLikeHeading(block));
    const { subject } = this.outline;
    if (start < 0) {
      divisions.unshift(...loose);
    } else if (this.book.numbering === "restarting" && subject) {
      // An article with a single clause does not number it.
      const title = start > 0 ? captionText(loose[start - 1] as PageBlock) : "";
      const place = [...this.outline.place, ...loose.slice(0, Math.max(0, start - 1)).map(({ text }) => text)];
      this.clauses.push({ number: subject, title, place, blocks: loose.slice(start) });
    } else {
      this.unplaced.push(...loose.map(({ text }) => text));
    }
    for (const { text } of divisions) this.outline.enter(text);
  }

  private startClause({ number, length }: Opening, block: PageBlock): void {
    const last = this.headings.at(-1);
    const caption = last && divisionLevel(last.text) === undefined ? this.headings.pop() : undefined;
    // What stands between a division's heading and its first clause describes the division.
    for (const { text } of [...this.loose.splice(0), ...this.headings.splice(0)]) this.outline.enter(text);
    const text = block.text.slice(length).trim();
    const first =
      block.block.type === "paragraph" && text ? [{ ...block, text, block: { ...block.block, indent: 1, text } }] : [];
    this.current = { number, title: caption ? captionText(caption) : "", place: this.outline.place, blocks: first };
    this.clauses.push(this.current);
  }

  private openingOf({ block, text, boldLead }: PageBlock): Opening | undefined {
    if (block.type !== "paragraph") return undefined;
    const { numbering } = this.book;
    const head = foldNumbers(text.slice(0, 80));
    const bold = foldNumbers(boldLead.slice(0, 80));
    // Bold type ends the number where the text after it starts with digits of its own.
    const isAllNumber = OPENINGS[numbering].exec(bold.replace(/\s/g, ""))?.[0] === bold.replace(/\s/g, "");
    const whole = OPENINGS[numbering].exec(head)?.[0];
    const isSetApart = whole !== undefined && /^(?:\s|$)/.test(head.slice(whole.length));
    const printed = isSetApart ? whole : isAllNumber ? bold : undefined;
    if (!printed) return undefined;
    const number = this.numberOf(printed.replace(/\s/g, ""));
    if (!number) return undefined;
    const previous = this.clauses.at(-1)?.number;
    const isNext = !previous || numberKey(number) > numberKey(previous);
    const hasCaption = CAPTION.test(this.headings.at(-1)?.text ?? "");
    const isRepealed = REPEALED.test(head.slice(printed.length).trim());
    // A bare number could as well label an item, so it needs more to show that it opens a clause.
    const isDistinctive = numbering === "section" || numbering === "article";
    const opens = isDistinctive
      ? bold !== "" || hasCaption || isRepealed || (isNext && previous?.split("-")[0] === number.split("-")[0])
      : (bold !== "" && (isNext || hasCaption)) || (isNext && (hasCaption || isRepealed));
    return opens ? { number, length: printed.length } : undefined;
  }

  private numberOf(printed: string): string | undefined {
    const { numbering } = this.book;
    const restarts = numbering === "restarting" || (numbering === "stamp" && !printed.startsWith("第"));
    if (!restarts) return canonicalNumber(printed);
    const { subject } = this.outline;
    return subject && `${subject}-${printed}`;
  }
}

interface Opening {
  number: string;
  /** How much of the block's text the number takes. */
  length: number;
}

function looksLikeHeading({ block, text, boldLead, centered }: PageBlock): boolean {
  if (block.type !== "paragraph") return block.type === "heading";
  if (text.length > 300 || block.images) return false;
  return boldLead === text || (centered && divisionLevel(text) !== undefined) || isPlainCaption(text);
}

// Set in plain type, this is a heading only if a clause follows it directly.
function isPlainDivision({ block, text }: PageBlock): boolean {
  return (
    block.type === "paragraph" &&
    /関係[〕］]?$|^第.{1,3}[編章節款][^。]{0,30}$/.test(text) &&
    divisionLevel(text) !== undefined
  );
}

function isPlainCaption(text: string): boolean {
  return CAPTION.test(text) && /^[(（][^()（）。]{3,}[)）]$/.test(text) && !/[=＝×÷]/.test(text);
}

// 〔設例1〕 and 〔表5〕 stand inside a clause, so brackets alone do not end one.
function endsClause({ block, text }: PageBlock): boolean {
  const isSubheading = block.type === "heading" && !text.includes("関係") && /^第.*条/.test(text);
  return divisionLevel(text) !== undefined && !isSubheading && (!/^[[〔［]/.test(text) || text.includes("関係"));
}

function captionText({ text }: PageBlock): string {
  return /^[(（]/.test(text) ? text.replace(/^[(（]|[)）]$/g, "").trim() : text;
}

function opensAppendix(block: PageBlock): boolean {
  if (!looksLikeHeading(block)) return false;
  return /^附\s*則(?:$|\s|[(（])/.test(block.text) || (tableName(block) !== undefined && /削\s*除/.test(block.text));
}

/** A line that is nothing but a link to the book's contents or front matter. */
function isLinkWithinBook({ text, links }: PageBlock): boolean {
  const [link] = links;
  return link !== undefined && text.replace(/^●\s*/, "") === link.title && /^●|^目次/.test(text);
}
