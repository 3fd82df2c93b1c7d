import { type FlowLine, joined } from "../../../formats/pdf/flow.ts";
import { lettersOf } from "../../../japanese/likeness.ts";

// What stands between one answer and the next question's number: chapter lines, then a caption.

const LONGEST_CAPTION = 4;
const SHORTEST_TITLE = 3;
const MOST_HEADING_LINES = 6;
/** Outermost first. */
const HEADINGS = [
  /^(?:[Ⅰ-Ⅻ]+[ .．]|第[\d０-９一二三四五六七八九十]+[章編部])/,
  /^(?:[\d０-９]{1,2}[ .．]|法第.*関係$|第[\d０-９一二三四五六七八九十]+節)/,
  /^[(（][\d０-９]+[)）]|^[⑴-⒇]/,
  /^[【≪《〔＜]/,
];

/** The first line of the bracketed caption that ends just above a line, or that line if there is none. */
export function captionStart(lines: FlowLine[], at: number, floor: number): number {
  for (let start = at - 1; start >= Math.max(floor, at - LONGEST_CAPTION); start--)
    if (captionIn(lines.slice(start, at)) !== undefined) return start;
  return at;
}

/** The words of lines that are one pair of brackets. Captions nest brackets, and a remark such as 【再掲】 may follow. */
export function captionIn(lines: FlowLine[]): string | undefined {
  const [, inner, remark = ""] = /^[(（](.+)[)）] ?(【[^【】]*】)?$/.exec(joined(lines)) ?? [];
  if (inner === undefined) return /^【([^【】]+)】$/.exec(joined(lines))?.[1];
  let depth = 0;
  for (const char of inner) {
    depth += Number("(（".includes(char)) - Number(")）".includes(char));
    if (depth < 0) return undefined;
  }
  return depth === 0 ? inner + remark : undefined;
}

/**
 * The first of the chapter lines just above a line. The contents say which they are, since an answer can end in a
 * line that looks like one.
 */
export function headingsStart(lines: FlowLine[], at: number, floor: number, inContents: string): number {
  const listed = lettersOf(inContents);
  let first = at;
  for (let start = at - 1; start >= Math.max(floor, at - MOST_HEADING_LINES); start--) {
    const { text } = lines[start] as FlowLine;
    const isChapter = start === first - 1 && HEADINGS[0]?.test(text) && !text.includes("。");
    const isListed = levelOf(text) >= 0 && listed.includes(lettersOf(joined(lines.slice(start, first))));
    if (isListed || isChapter) first = start;
  }
  return first;
}

/** The lines of a chapter's title that the contents list, where words of introduction part it from its first question. */
export function introducedChapter(
  lines: FlowLine[],
  at: number,
  floor: number,
  headingsFound: string,
  inContents: string,
): [number, number] | undefined {
  const listed = lettersOf(inContents);
  if (levelOf(inContents) < 0 || (headingsFound && listed.startsWith(lettersOf(headingsFound)))) return undefined;
  const opensList = (start: number, end: number): boolean =>
    listed.startsWith(lettersOf(joined(lines.slice(start, end))));
  for (let start = at - 1; start >= floor; start--) {
    const { text } = lines[start] as FlowLine;
    if (levelOf(text) < 0 || lettersOf(text).length < SHORTEST_TITLE || !opensList(start, start + 1)) continue;
    let end = start + 1;
    while (end < at && opensList(start, end + 1)) end++;
    return [start, end];
  }
  return undefined;
}

/** The chapters that a question stands in. */
export class Chapters {
  private readonly open: string[] = [];

  enter(lines: FlowLine[]): string[] {
    let level = 0;
    for (const { text } of lines) {
      const own = levelOf(text);
      if (own >= 0) this.open.length = level = own;
      this.open[level] = (this.open[level] ?? "") + text;
    }
    return this.open.filter(Boolean);
  }
}

function levelOf(text: string): number {
  return HEADINGS.findIndex((pattern) => pattern.test(text));
}
