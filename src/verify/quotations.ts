import type { Span } from "../citations/lists.ts";
import { LIMITS } from "../support/limits.ts";

export interface Quotation extends Span {
  text: string;
  /** Set in 「」, and not in a block quote, 『』 or “”, which are used for much else. */
  isBracketed: boolean;
}

const LONGEST_LINE = 200;
const OPENER_OF: Record<string, string> = {
  "」": "「",
  "｣": "｢",
  "』": "『",
  "”": "“",
  "〟": "〝",
  "〞": "〝",
  "’": "‘",
};
const BLOCK = /^ {0,8}>.*(?:\n {0,8}>.*){0,100}/gm;
// In such a block it is the brackets that quote, and the rest is the writer's.
const QUOTES_WITHIN = /^[「『“]|[」』”]。?$|[」』”]と(?!は|いう)/;
// So it is in straight marks, which also hold the strings of JSON and CSV.
const REPORTS_WITHIN = /[」』]と(?!は|いう)/;
// A block may close with its source, on a line of its own or in parentheses.
const BLOCK_SOURCE = /(?:\n[ >]{1,12}){1,2}(?=(?:[-―—]|[(（]?出典).*$)|(?<=。)(?=[(（][^()（）\n]{1,60}[)）]$)/;

/** The outermost quotations of a text, in order. */
export function quotationsIn(text: string): Quotation[] {
  const all = [inBrackets(text), inStraightMarks(text), inBlocks(text)];
  return outermost(all.flatMap((some) => [...some.filter((quotation) => !isTooLong(quotation))]));
}

/** The outermost of those that stand in another. */
export function quotationsWithin(text: string, { start, end }: Span): Quotation[] {
  const inner = text
    .slice(start, end)
    .replace(/^( {0,8})>/gm, "$1 ")
    .slice(1);
  return quotationsIn(inner).map((each) => ({ ...each, start: each.start + start + 1, end: each.end + start + 1 }));
}

/** Those that are past the limit. A stray bracket can make one, so what stands in it is read as the writer's. */
export function overlongQuotationsIn(text: string): Span[] {
  return outermost([...inBrackets(text).filter(isTooLong), ...inBlocks(text).filter(isTooLong)]);
}

function isTooLong({ text }: Quotation): boolean {
  return text.length > LIMITS.quotationCharacters;
}

function outermost<Each extends Span>(all: Each[]): Each[] {
  let end = 0;
  return all
    .sort((a, b) => a.start - b.start)
    .filter((quotation) => {
      if (quotation.start < end) return false;
      end = quotation.end;
      return true;
    });
}

/** An opening bracket that is never closed is passed over. */
function* inBrackets(text: string): Generator<Quotation> {
  const open: Record<string, number[]> = { "「": [], "｢": [], "『": [], "“": [], "〝": [], "‘": [] };
  for (const { 0: mark, index } of text.matchAll(/[「」｢｣『』“”〝〟〞‘’]/g)) {
    open[mark]?.push(index);
    const start = open[OPENER_OF[mark] ?? ""]?.pop();
    if (start !== undefined)
      yield { start, end: index + 1, text: text.slice(start + 1, index), isBracketed: "」｣".includes(mark) };
  }
}

/** These marks open and close alike, so they pair up within a paragraph. ”…” is how an IME types them. */
function* inStraightMarks(text: string): Generator<Quotation> {
  let start: number | undefined;
  for (const { 0: mark, index } of text.matchAll(/["＂“”]|\n[ >]{0,12}\n/g)) {
    if (mark.length > 1) start = undefined;
    // After a digit, a lone mark is inches or seconds.
    else if (start === undefined) start = /\d/.test(text.charAt(index - 1)) && isLone(text, index) ? undefined : index;
    else {
      const inner = text.slice(start + 1, index);
      const isCurly = text.charAt(start) === "“" && mark !== '"';
      if (!isCurly && !REPORTS_WITHIN.test(inner)) yield { start, end: index + 1, text: inner, isBracketed: false };
      start = undefined;
    }
  }
}

/** Whether the marks of a line, from this one on, do not pair up. */
function isLone(text: string, at: number): boolean {
  const [line = ""] = text.slice(at, at + LONGEST_LINE).split("\n", 1);
  return line.split(/["＂“”]/).length % 2 === 0;
}

function* inBlocks(text: string): Generator<Quotation> {
  for (const { 0: block, index: start } of text.matchAll(BLOCK)) {
    const [body = ""] = block.trimEnd().split(BLOCK_SOURCE);
    const inner = body.replace(/^[ >]+/gm, "").trim();
    if (!QUOTES_WITHIN.test(inner)) yield { start, end: start + body.length, text: inner, isBracketed: false };
  }
}
