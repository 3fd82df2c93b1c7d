import { fold, foldOrigins, isWrittenOneWay, keepsOffsets } from "../japanese/fold.ts";
import { KANJI, okuriganaAfter, plainForm, type Spelling, spellingPattern } from "../japanese/spelling.ts";

const LEAD = 24;
const MOST_MATCHES = 60;
// These follow a noun directly, and are no part of it.
const CONJUNCTIONS = ["又は", "及び", "並び", "若し"];

export interface Highlighter {
  /** Finds the words in folded text, longest first. */
  pattern: RegExp;
  /** Whether folding can hide any of them. Most words are plain kanji, and are found in the text as it stands. */
  needsFolding: boolean;
  /** Those that are only parts of a longer word. The whole run of kanji around one is marked. */
  fragments: Set<string>;
}

export function highlighter(spellings: Spelling[], fragments: Spelling[] = []): Highlighter {
  const all = [...spellings, ...fragments];
  const source = all
    .toSorted((a, b) => plainForm(b).length - plainForm(a).length)
    .map(spellingPattern)
    .join("|");
  return {
    pattern: new RegExp(source || "(?!)", "g"),
    needsFolding: !isWrittenOneWay(all.flat(2).join("")),
    fragments: new Set(fragments.map(plainForm)),
  };
}

/** The part of a text with the most matches, in the Agency's own spelling. `<b>` is the only markup. */
export function snippetOf(text: string, words: Highlighter, width: number): string {
  return focusOn(text, words, width).snippet;
}

/** A snippet, and the offset in the text of the match that it is cut around. */
export function focusOn(text: string, words: Highlighter, width: number): { snippet: string; offset: number } {
  const { pattern, needsFolding, fragments } = words;
  const folded = needsFolding ? fold(text) : text;
  const matches: Match[] = [];
  pattern.lastIndex = 0;
  for (let found = pattern.exec(folded); found?.[0] && matches.length < MOST_MATCHES; found = pattern.exec(folded)) {
    matches.push({ start: found.index, end: pattern.lastIndex, word: found[0] });
  }
  if (needsFolding && !keepsOffsets(text, folded)) {
    const origins = foldOrigins(text, matches.at(-1)?.end ?? 0);
    for (const match of matches) {
      const [start = 0, last = start] = [origins[match.start], origins[match.end - 1]];
      match.start = start;
      match.end = origins.find((origin) => origin > last) ?? text.length;
    }
  }
  const wholeWords = matches.map(({ start, end, word = "" }) => {
    const isFragment = fragments.has(word);
    while (isFragment && KANJI.test(text.charAt(start - 1))) start--;
    while (isFragment && KANJI.test(text.charAt(end)) && !CONJUNCTIONS.includes(text.slice(end, end + 2))) end++;
    return { start, end: end + okuriganaAfter(text, end) };
  });
  const offset = densest(matches, width - LEAD);
  return { snippet: excerpt(text, wholeWords, offset, width), offset };
}

export interface Match {
  start: number;
  end: number;
  word?: string;
}

/** About `width` characters around an offset, with the matches in it marked. */
export function excerpt(text: string, matches: Match[], around: number, width: number, lead = LEAD): string {
  const start = wholeCharacter(text, Math.max(0, Math.min(around - lead, text.length - width)));
  let end = wholeCharacter(text, Math.min(text.length, start + width));
  let snippet = start > 0 ? "…" : "";
  let at = start;
  for (const match of matches) {
    if (match.end <= at || match.start >= end) continue;
    const from = Math.max(match.start, at);
    const marked = `${escaped(text.slice(from, match.end))}</b>`;
    const adjoins = from === at && at > start;
    snippet = adjoins ? snippet.slice(0, -4) + marked : `${snippet}${escaped(text.slice(at, from))}<b>${marked}`;
    at = match.end;
    end = Math.max(end, at);
  }
  return snippet + escaped(text.slice(at, end)) + (end < text.length ? "…" : "");
}

/** Where the window starts that holds the most of the different words. */
function densest(matches: Match[], width: number): number {
  let [best, bestWeight] = [0, 0];
  for (const [index, { start }] of matches.entries()) {
    const words: string[] = [];
    for (let next = index; next < matches.length && (matches[next] as Match).start < start + width; next++) {
      const word = (matches[next] as Match).word as string;
      if (!words.includes(word)) words.push(word);
    }
    const weight = words.join("").length;
    if (weight > bestWeight) [best, bestWeight] = [start, weight];
  }
  return best;
}

function wholeCharacter(text: string, at: number): number {
  return (text.charCodeAt(at) & 0xfc00) === 0xdc00 ? at - 1 : at;
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": " " };

function escaped(text: string): string {
  return text.replace(/[&<>\n]/g, (char) => ENTITIES[char] as string);
}
