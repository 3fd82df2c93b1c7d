import { fold } from "../japanese/fold.ts";
import { type Spelling, spellingOf, spellingPattern, withOuterNumbersInDigits } from "../japanese/spelling.ts";
import { labelToken, phraseOf, WORD_BREAK } from "../japanese/tokens.ts";
import type { RowRange } from "../store/rows.ts";
import { matchingRows, rowText } from "../store/search-index.ts";
import type { Store } from "../store/store.ts";

const MOST_PHRASES = 12;
const LONGEST_PHRASE = 24;
const MOST_SAMPLES = 6;
const SAMPLE = /[\u4e00-\u9fffァ-ヴー]{2,4}/g;

/** The words of a keyword, folded, each once. */
export function wordsOf(keyword: string): string[] {
  const words = fold(keyword.toWellFormed()).split(WORD_BREAK);
  // Japanese quotation marks round a whole word are typed as " is.
  return [
    ...new Set(words.map((word) => (/^[「『“][^「」『』]+[」』”]$/.test(word) ? word.slice(1, -1) : word))),
  ].filter(Boolean);
}

interface Lookup {
  spelling?: Spelling;
  /** Rows that have this label match too. */
  label?: string;
  most?: number;
}

/** The rows that contain a folded word in any of its spellings. No character is syntax. */
export function rowsWith(
  store: Store,
  rows: RowRange,
  word: string,
  { spelling = spellingOf(word), label, most }: Lookup,
): number[] {
  let pattern: RegExp | undefined;
  const hasWord = (row: number): boolean => {
    pattern ??= new RegExp(spellingPattern(spelling));
    return pattern.test(fold(rowText(store, row) ?? ""));
  };
  const count = spelling.reduce((product, forms) => product * forms.length, 1);
  if (count <= MOST_PHRASES && word.length <= LONGEST_PHRASE) {
    const withAny = (each: Spelling): number[] => {
      const written = each.reduce((starts, forms) => starts.flatMap((start) => forms.map((form) => start + form)));
      return matchingRows(
        store,
        written.map(phraseOf).join(" OR ") + (label ? ` OR "${labelToken(label)}"` : ""),
        rows,
        most,
      );
    };
    const found = withAny(spelling);
    const inDigits = found.length !== most && withOuterNumbersInDigits(spelling);
    if (!inDigits) return found;
    const certain = new Set(withAny(inDigits));
    return found.filter((row) => certain.has(row) || hasWord(row));
  }
  // A sentence has too many spellings to ask for each. The index finds parts of it, and the text decides.
  const found = matchingRows(store, samplesOf(spelling).join(" AND "), rows).filter(hasWord);
  const labelled = label && found.length > 0 ? matchingRows(store, `"${labelToken(label)}"`, rows) : [];
  return labelled.length > 0 ? [...new Set([...found, ...labelled])].sort((a, b) => a - b) : found;
}

/** Queries that every row with the word must match. Kanji and katakana make the quickest ones. */
function samplesOf(spelling: Spelling): string[] {
  const fixed = spelling.flatMap((forms) => (forms.length === 1 ? (forms[0]?.match(SAMPLE) ?? []) : []));
  if (fixed.length >= 2)
    return [...new Set(fixed)]
      .sort((a, b) => b.length - a.length)
      .slice(0, MOST_SAMPLES)
      .map(phraseOf);
  const slots = spelling.filter((forms) => !forms.includes("")).slice(0, MOST_SAMPLES);
  return slots.map((forms) => `(${forms.map(phraseOf).join(" OR ")})`);
}
