import { isTitle, type PageBlock, paragraphBlock } from "../../../formats/html/blocks.ts";
import type { Book } from "../../../model/book.ts";
import { canonicalNumber, numberKey } from "./clause-number.ts";
import { captionText, couldBeHeading, endsClause, isCaption, isSetAsHeading, namesGroup } from "./headings.ts";
import { hasDistinctiveNumbers, type PrintedNumber, printedNumber } from "./openings.ts";
import { divisionLevel, LONGEST_HEADING, type Outline } from "./outline.ts";
import { refuseTooManyClauses } from "./part.ts";

export interface Clause {
  number: string;
  title: string;
  place: string[];
  blocks: PageBlock[];
}

/** Cuts blocks into clauses. A block that is neither in a clause nor a heading above one is `unplaced`. */
export function readClauses(
  blocks: PageBlock[],
  book: Book,
  outline: Outline,
): { clauses: Clause[]; unplaced: PageBlock[] } {
  const { clauses, outside } = new ClauseReader(book, outline, blocks);
  const places = new Set(clauses.flatMap(({ place }) => place));
  const isPlaced = (heading: string | undefined): boolean => heading !== undefined && places.has(heading);
  return { clauses, unplaced: blocks.filter((block) => outside.has(block) && !isPlaced(outside.get(block))) };
}

class ClauseReader {
  readonly clauses: Clause[] = [];
  /** Text outside every clause, with the heading in the outline that it has become part of. */
  readonly outside = new Map<PageBlock, string | undefined>();
  private readonly printed = new Map<PageBlock, PrintedNumber>();
  private readonly boldNumbers = new Set<string>();
  private current?: Clause;
  /** Lines whose role the next block decides: a caption, a group's heading, or text of the open clause. */
  private waiting: PageBlock[] = [];
  /** Text under a division heading that no clause has claimed yet. */
  private loose: PageBlock[] = [];

  constructor(
    private readonly book: Book,
    private readonly outline: Outline,
    blocks: PageBlock[],
  ) {
    for (const block of blocks) {
      const printed = block.block.type === "paragraph" ? printedNumber(block, book.numbering) : undefined;
      if (printed) this.printed.set(block, printed);
      if (printed?.isBold) this.boldNumbers.add(printed.number);
    }
    for (const block of blocks) this.read(block);
    this.endDivision();
  }

  private read(block: PageBlock): void {
    const printed = this.printed.get(block);
    const number = printed && this.numberOpenedBy(printed);
    if (printed && number) {
      this.startClause(number, block, printed);
    } else if ((isTitle(block) && isSetAsHeading(block)) || endsClause(block)) {
      this.endDivision();
      this.outline.enter(block.text);
      const namesBookOrDivision = divisionLevel(block.text) !== undefined || /通達|目次/.test(block.text);
      if (!namesBookOrDivision) this.outside.set(block, this.outline.place.at(-1));
    } else if (isSetAsHeading(block) || couldBeHeading(block)) {
      this.waiting.push(block);
    } else {
      this.addToBody([...this.waiting.splice(0), block]);
    }
  }

  private addToBody(blocks: PageBlock[]): void {
    for (const block of blocks) (this.current?.blocks ?? this.loose).push(block);
  }

  /** Closes the open clause at the end of a chapter, section or article, and settles the lines that were waiting. */
  private endDivision(): void {
    const firstDivision = this.waiting.findIndex(
      ({ text }) => divisionLevel(text) !== undefined && !/^[[〔［]/.test(text),
    );
    const divisions = firstDivision < 0 ? [] : this.waiting.splice(firstDivision);
    this.addToBody(this.waiting.splice(0));
    this.current = undefined;
    const loose = this.loose.splice(0);
    const start = loose.findIndex((block) => !isSetAsHeading(block) && !couldBeHeading(block));
    const { subject } = this.outline;
    if (start >= 0 && this.book.numbering === "restarting" && subject) {
      // An article with a single clause does not number it.
      const caption = loose[start - 1];
      this.addToOutline(loose.slice(0, Math.max(0, start - 1)));
      this.open(subject, caption, loose.slice(start));
      this.current = undefined;
    } else {
      this.addToOutline(loose);
    }
    this.addToOutline(divisions);
  }

  private startClause(number: string, block: PageBlock, { length }: PrintedNumber): void {
    const last = this.waiting.at(-1);
    const caption = last && !namesGroup(last) ? this.waiting.pop() : undefined;
    // Only the last bracketed line is the caption. Plain ones before it are remarks that close the previous clause.
    const remarksEnd = this.waiting.findIndex((line) => isSetAsHeading(line) || namesGroup(line));
    this.addToBody(this.waiting.splice(0, remarksEnd < 0 ? this.waiting.length : remarksEnd));
    this.addToOutline([...this.loose.splice(0), ...this.waiting.splice(0)]);
    const text = block.text.slice(length).trim();
    this.open(number, caption, text ? [paragraphBlock(text, block, 1)] : []);
  }

  private open(number: string, caption: PageBlock | undefined, blocks: PageBlock[]): void {
    this.current = { number, title: caption ? captionText(caption) : "", place: this.outline.place, blocks };
    refuseTooManyClauses(this.clauses.push(this.current));
  }

  /** Adds headings, and the short labels under them, to the outline. Prose among them stays outside every clause. */
  private addToOutline(lines: PageBlock[]): void {
    const labels: PageBlock[] = [];
    let length = 0;
    for (const line of lines) {
      const { block, text, links } = line;
      if (text === this.book.formal) continue;
      const isLabel = block.type !== "table" && !block.images && links.length === 0 && !/。$/m.test(text);
      if (divisionLevel(text) !== undefined && (isLabel || isSetAsHeading(line))) {
        this.outline.enter(text);
      } else if (isLabel && length + text.length <= LONGEST_HEADING) {
        labels.push(line);
        length += text.length;
      } else {
        this.outside.set(line, undefined);
      }
    }
    if (labels.length === 0) return;
    this.outline.enter(labels.map(({ text }) => text).join("　"));
    for (const label of labels) this.outside.set(label, this.outline.place.at(-1));
  }

  /** The full number of the clause that a printed number opens, or undefined if it is a citation or an item's label. */
  private numberOpenedBy({ number: printed, isBold, isSetApart, isDeleted }: PrintedNumber): string | undefined {
    const number = this.fullNumber(printed);
    if (!number) return undefined;
    const previous = this.clauses.at(-1)?.number;
    const isNext = !previous || numberKey(number) > numberKey(previous);
    const last = this.waiting.at(-1);
    const hasCaption = last !== undefined && isCaption(last);
    if (!hasDistinctiveNumbers(this.book.numbering))
      return (isBold && (isNext || hasCaption)) || (isNext && (hasCaption || isDeleted)) ? number : undefined;
    if (!isSetApart) return isNext && (isBold || hasCaption || isDeleted) ? number : undefined;
    if (isBold) return number;
    // In plain type, a number that the page also sets in bold is a citation.
    if (number === previous || this.boldNumbers.has(printed)) return undefined;
    const isSibling = previous?.replace(/[^-]*$/, "") === number.replace(/[^-]*$/, "");
    return hasCaption || isDeleted || (isNext && isSibling) ? number : undefined;
  }

  /** Where numbers restart under each article, the article comes first: 5 under 第47条関係 is 47-5. */
  private fullNumber(printed: string): string | undefined {
    const { numbering } = this.book;
    const restarts = numbering === "restarting" || (numbering === "stamp" && !printed.startsWith("第"));
    if (!restarts) return canonicalNumber(printed);
    const { subject } = this.outline;
    return subject && `${subject}-${printed}`;
  }
}
