import { type PageBlock, paragraphBlock } from "../../../formats/html/blocks.ts";
import { foldNumbers } from "../../../japanese/fold.ts";
import type { Numbering } from "../../../model/book.ts";
import { BRANCHED, NUMBER_FORMS } from "./clause-number.ts";

// How a clause's number opens its first paragraph.

const FORMS: Record<Numbering, string> = {
  ...NUMBER_FORMS,
  restarting: String.raw`\d{1,3}(?:[-の]\d{1,2})?(?!\d)`,
  stamp: String.raw`(?:第\d+条(?:の\d+)?(?:~第\d+条)?|${BRANCHED})`,
};
const OPENINGS = patterns((form) => `^${form}`);
const DELETED_RUNS = patterns((form) => String.raw`^(${form}) ?(から|~|及び|、) ?(${form})(?:まで)?\s*(?=\(?削\s*除)`);
const HEAD_LENGTH = 80;
const LONGEST_RUN = 50;

export interface PrintedNumber {
  number: string;
  /** How much of the block's text the number takes. */
  length: number;
  isBold: boolean;
  /** False where the text runs on from the number, as it does from a citation. */
  isSetApart: boolean;
  isDeleted: boolean;
}

/** Whether the book's numbers can be told by their form alone, as 9-2-32 can. A bare 25 could also label an item. */
export function hasDistinctiveNumbers(numbering: Numbering): boolean {
  return numbering === "section" || numbering === "article" || numbering === "chapter";
}

/** The number that a line opens with, if it has the book's form. */
export function printedNumber({ text, boldLead }: Line, numbering: Numbering): PrintedNumber | undefined {
  const head = foldNumbers(text.slice(0, HEAD_LENGTH));
  const bold = foldNumbers(boldLead.slice(0, HEAD_LENGTH));
  const printed = (number: string, isSetApart = true): PrintedNumber => ({
    number: number.replace(/\s/g, ""),
    length: number.length,
    isBold: bold !== "",
    isSetApart,
    isDeleted: /^\s*\(?削\s*除/.test(head.slice(number.length)),
  });
  const whole = OPENINGS[numbering].exec(head)?.[0];
  const after = head.slice(whole?.length);
  if (whole && /^(?:\s|$)/.test(after)) return printed(whole);
  // Bold type ends the number where the text after it starts with digits of its own.
  const boldNumber = bold.replace(/\s/g, "");
  const rest = boldNumber.slice(OPENINGS[numbering].exec(boldNumber)?.[0].length);
  if (rest !== boldNumber && rest === "") return printed(bold);
  if (!hasDistinctiveNumbers(numbering)) return undefined;
  // A space can stray into a number that is not set in bold: 28 の3-2.
  const spaced = /^\d+(?: ?[-の] ?\d+)+(?=\s|$)/.exec(head)?.[0];
  const joined = spaced?.replaceAll(" ", "");
  if (spaced && joined && OPENINGS[numbering].exec(joined)?.[0] === joined) return printed(spaced);
  // A bold number opens a clause even if it has more parts than the book's form allows.
  if (rest !== boldNumber && /^(?:[-の]\d+)+$/.test(rest)) return printed(bold);
  return whole && !/^[ぁ-ん\d《≪、・~及又-]|^\(\(/.test(after) ? printed(whole, false) : undefined;
}

type Line = Pick<PageBlock, "text" | "boldLead">;

/** Splits a block so that each clause starts a paragraph, even one printed in a heading, a table or after a `<br>`. */
export function separateClauses(line: PageBlock, numbering: Numbering): PageBlock[] {
  const { block, cells } = line;
  if (block.type === "paragraph")
    return splitAtNumbers(line, numbering).flatMap((each) => spellOutRun(each, numbering));
  if (!hasDistinctiveNumbers(numbering)) return [line];
  if (block.type === "heading") return (block.level > 1 && fromHeading(line, numbering)) || [line];
  // A table that holds a whole clause only lays the page out, or was never closed.
  const holdsClause = cells?.some((cell) => cell.text.includes("。") && printedNumber(cell, numbering)?.isBold);
  return cells && holdsClause ? cells.flatMap((cell) => separateClauses(cell, numbering)) : [line];
}

/** A heading that holds a clause's number, as its caption and a paragraph that opens with the number. */
function fromHeading(heading: PageBlock, numbering: Numbering): PageBlock[] | undefined {
  const printed = printedNumber({ text: heading.text, boldLead: "" }, numbering);
  if (!printed) return undefined;
  const caption = heading.text.slice(printed.length).trim();
  if (printed.isDeleted || !/^[(（].*[)）]$/.test(caption)) return [paragraphBlock(heading.text, heading)];
  return [paragraphBlock(caption, heading), paragraphBlock(heading.text.slice(0, printed.length))];
}

/** In a paragraph that was never closed, only a line break parts one clause, and its caption, from the last. */
function splitAtNumbers(paragraph: PageBlock, numbering: Numbering): PageBlock[] {
  if (!hasDistinctiveNumbers(numbering) || !paragraph.text.includes("\n")) return [paragraph];
  const lines = paragraph.text.split("\n");
  const opens = lines.map((text) => printedNumber({ text, boldLead: "" }, numbering)?.isSetApart);
  const starts = lines.flatMap((text, at) =>
    at === 0 || opens[at] || (opens[at + 1] && /^[(（]/.test(text)) ? at : [],
  );
  return starts.map((start, at) => {
    const text = lines.slice(start, starts[at + 1]).join("\n");
    return at === 0 ? { ...paragraphBlock(text, paragraph), boldLead: paragraph.boldLead } : paragraphBlock(text);
  });
}

/** 5-1から5-3まで 削除 stands for three clauses, and each can be looked up. */
function spellOutRun(paragraph: PageBlock, numbering: Numbering): PageBlock[] {
  if (!paragraph.boldLead && !hasDistinctiveNumbers(numbering)) return [paragraph];
  const [run, first = "", word = "", last = ""] =
    DELETED_RUNS[numbering].exec(foldNumbers(paragraph.text.slice(0, HEAD_LENGTH))) ?? [];
  if (!run || OPENINGS[numbering].exec(run)?.[0] === run.trim()) return [paragraph];
  const stemOf = (number: string): string => number.replace(/\d+$/, "");
  const stem = stemOf(first);
  const from = Number(first.slice(stem.length));
  const to = Number(last.slice(stem.length));
  const isCountable = /から|~/.test(word) && stem === stemOf(last) && to > from && to - from <= LONGEST_RUN;
  const numbers = isCountable ? Array.from({ length: to - from + 1 }, (_, at) => stem + (from + at)) : [first, last];
  const rest = paragraph.text.slice(run.length);
  if (rest.length > HEAD_LENGTH * 2) return [paragraph];
  return numbers.map((number) => ({ ...paragraphBlock(`${number}　${rest}`, paragraph), boldLead: number }));
}

function patterns(sourceOf: (form: string) => string): Record<Numbering, RegExp> {
  const entries = Object.entries(FORMS).map(([numbering, form]) => [numbering, new RegExp(sourceOf(form))]);
  return Object.fromEntries(entries);
}
