import { foldCited } from "../japanese/fold.ts";
import { letterCitationsIn } from "./letters.ts";
import type { Span } from "./lists.ts";
import { readCitations } from "./read.ts";

// Where a list of citations could be cut. Whether a word then begins a new citation can depend on the documents.

export interface Word {
  text: string;
  /** What stands between it and the word before, as written. */
  gap: string;
  isAfterSpace: boolean;
  /** A citation that the readers of prose know begins with it. */
  isCitation: boolean;
}

const BRACKETED = /「(?:[^「」]|「[^「」]*」)*」|『[^『』]*』|《[^《》]*》|【[^【】]*】|\((?:[^()]|\([^()]*\))*\)/g;
const RANGE_MARK = /\s*(?:~|から|ないし)\s*|\s+まで/g;
// 及び is also in the names of some laws and circulars.
const GAP =
  /(?:[\s、､,;]|(?<=[\d条項号編章節款目)①-⑳\s、])(?:及び|および|並びに|ならびに))+|(?<=[\d条項号)①-⑳])(?:[・とや]|又は|または)\s*/g;
const ONLY_BETWEEN_CITATIONS = /^(?:[・とや]|又は|または)/;

/** A list in words. A citation, or anything in brackets, is never cut. */
export function wordsOf(list: string): Word[] {
  const original = list.trim().replace(/^(?:[「『]([^「」『』]*)[」』]|[(（]([^()（）]*)[)）])。?$/, "$1$2");
  const text = foldCited(original);
  const citations = readCitations(text, { isDraft: true });
  const spansOf = (pattern: RegExp): Span[] =>
    [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ start: index, end: index + found.length }));
  const whole = [...citations, ...spansOf(BRACKETED)];
  const marks = spansOf(RANGE_MARK);
  const starts = new Set([...citations, ...letterCitationsIn(text)].map(({ start }) => start));
  const gaps = spansOf(GAP).filter(
    ({ start, end }) =>
      !whole.some((span) => span.start < start && end < span.end) &&
      !marks.some((mark) => mark.start <= start && end <= mark.end) &&
      (!ONLY_BETWEEN_CITATIONS.test(text.slice(start, end)) || starts.has(end) || /\d/.test(text.charAt(end))),
  );
  return [{ start: 0, end: 0 }, ...gaps]
    .map(({ start, end }, index) => ({
      text: original.slice(end, gaps[index]?.start),
      gap: original.slice(start, end),
      isAfterSpace: text.slice(start, end).trim() === "",
      isCitation: starts.has(end),
    }))
    .filter((word) => word.text !== "");
}
