import { foldWidth } from "../../japanese/fold.ts";
import { type Line, type PdfPage, withoutUnderlines } from "./pages.ts";

// From lines as they are printed to the paragraphs that were typed.

export interface FlowLine extends Line {
  page: number;
  /** The number at the foot of its page. */
  printedPage?: number;
  /** How many characters short of the right margin it ends. */
  room: number;
  /** It carries on the paragraph of the line before. */
  continues: boolean;
}

export interface Paragraph {
  text: string;
  /** From 1. */
  indent: number;
  /** Where it begins. */
  page: number;
}

const PAGE_NUMBER = /^(?:[-~(]? ?(\d{1,4}) ?[-~)]?(?:\/\d+)?|-? ?目次 ?-? ?\d+ ?-?|-? ?[ivxⅰ-ⅹ]{1,5} ?-?)$/;
/** A page number stands below this share of the page's height. */
const FOOTER_FROM = 0.87;
const ITEM =
  /^(?:(?:[・･○〇●◎■□◆※＊①-⑳⑴-⒇Ⅰ-Ⅻイロハニホヘトチアウエオ]|※?[\d０-９]{1,2}[.．]?|[(（](?:[\d０-９]{1,2}|注[\d０-９]*|[ァ-ンa-zａ-ｚ])[)）]) |[(（]注[\d０-９]*[)）][^ぁ-ん、。）]|【[^】]*】$)/;
const GLOSSARY_ENTRY = /^[^。、]{1,14}[·・･…]{3}.*[^\d０-９·・･…]$/;
const SENTENCE_END = /。[)）]?$/;
const MID_SENTENCE = /^[ぁ-ん、。」）ー]/;
// In widths of a character.
const ROOM_AFTER_WRAPPED_LINE = 2.5;
const WIDEST_LEADING = 2.6;
const SHORTEST_WRAPPED = 12;
const DEEPEST_INDENT = 6;

/** The lines of all pages, or of one side of their tables, as one text, without the page numbers. */
export function flowOf(pages: PdfPage[], side?: "before" | "after"): FlowLine[] {
  const linesOn = (page: PdfPage): Line[] => (side ? (page.sides?.[side] ?? []) : page.lines);
  const margins = new Map<number, number>();
  for (const [width, alike] of Map.groupBy(pages, (page) => Math.round(page.width))) {
    const rights = alike.flatMap((page) => linesOn(page).map(({ right }) => right)).sort((a, b) => b - a);
    margins.set(width, rights[Math.floor(rights.length / 10)] ?? width);
  }
  const flow = pages.flatMap((page) => {
    const lines = linesOn(page);
    const last = lines.at(-1);
    const foot = last && last.baseline > page.height * FOOTER_FROM ? PAGE_NUMBER.exec(foldWidth(last.text)) : null;
    const margin = (side && page.margins?.[side]) ?? margins.get(Math.round(page.width)) ?? page.width;
    const place = { page: page.number, printedPage: foot?.[1] ? Number(foot[1]) : undefined, continues: false };
    return lines
      .slice(0, foot ? -1 : undefined)
      .map((line): FlowLine => ({ ...line, ...place, room: (margin - line.right) / line.size }));
  });
  for (const [at, line] of flow.entries()) line.continues = carriesOn(line, flow[at - 1], flow[at - 2]);
  return flow;
}

function carriesOn(line: FlowLine, above: FlowLine | undefined, twoAbove: FlowLine | undefined): boolean {
  if (!above || line.hasGaps || Math.abs(line.size - above.size) > 1.5) return false;
  if (line.page === above.page && line.baseline - above.baseline > WIDEST_LEADING * line.size) return false;
  const [text, textAbove] = [line, above].map((each) => withoutUnderlines(each.text)) as [string, string];
  if (ITEM.test(text) || GLOSSARY_ENTRY.test(text) || (above.hasGaps && !MID_SENTENCE.test(text))) return false;
  const shift = (line.left - above.left) / line.size;
  if (SENTENCE_END.test(textAbove)) return above.room < 1 && (above.continues ? Math.abs(shift) : shift) < 1 / 3;
  if (textAbove.length < SHORTEST_WRAPPED && !MID_SENTENCE.test(text)) return false;
  if (above.room < ROOM_AFTER_WRAPPED_LINE) return true;
  // A box has a margin of its own, which shows as lines that end one under the other.
  const endsWith = (other?: Line): boolean =>
    other !== undefined && Math.abs(other.right - above.right) < above.size * 0.6;
  const isInBox =
    (above.continues && endsWith(twoAbove)) || (endsWith(line) && textAbove.length > 2 * SHORTEST_WRAPPED);
  return textAbove.length >= SHORTEST_WRAPPED && (isInBox || (MID_SENTENCE.test(text) && line.right < above.right + 1));
}

export function paragraphsOf(lines: FlowLine[]): Paragraph[] {
  const groups: FlowLine[][] = [];
  for (const line of lines) {
    const open = line.continues ? groups.at(-1) : undefined;
    if (open) open.push(line);
    else groups.push([line]);
  }
  const leftOf = (group: FlowLine[]): number => Math.min(...group.slice(0, 2).map(({ left }) => left));
  const margin = groups.reduce((least, group) => Math.min(least, leftOf(group)), Infinity);
  return groups.map((group) => ({
    text: joined(group),
    page: group[0]?.page ?? 1,
    indent: Math.min(DEEPEST_INDENT, Math.max(1, Math.round((leftOf(group) - margin) / (group[0]?.size || 1)))),
  }));
}

/** Japanese breaks a line anywhere, and English at a space. */
export function joined(lines: Line[]): string {
  const isWordBreak = (text: string, next = ""): boolean => /^[A-Za-z]/.test(next) && / [A-Za-z]+[,.]?$/.test(text);
  return lines.map(({ text }, at) => (isWordBreak(text, lines[at + 1]?.text) ? `${text} ` : text)).join("");
}
