import { fold } from "../japanese/fold.ts";
import {
  type Spelling,
  spellingOf,
  spellingPattern,
  withOuterNumbersInDigits,
  writtenForms,
} from "../japanese/spelling.ts";
import { labelToken, phraseOf } from "../japanese/tokens.ts";
import { rowReader } from "./row-texts.ts";
import type { RowRange } from "./rows.ts";
import { matchingRows } from "./search-index.ts";
import type { Store } from "./store.ts";

const MOST_PHRASES = 12;
const LONGEST_PHRASE = 24;
const MOST_SAMPLES = 16;
/** One token of the index. It holds no part of a Latin word, which the index knows only as a whole. */
const SAMPLE = /[^a-z]{2}/gu;

interface Lookup {
  spelling?: Spelling;
  most?: number;
  /** 千万円 may also be the end of 三千万円. That is near enough to rank by, and spares reading the rows. */
  isRough?: boolean;
  /** Other rows may be left out, to spare reading them. */
  isWanted?: (row: number) => boolean;
}

/** The rows that contain a folded word in any of its spellings, in order. No character is syntax. */
export function rowsWith(
  store: Store,
  rows: RowRange,
  word: string,
  { spelling = spellingOf(word), most, isRough, isWanted }: Lookup,
): number[] {
  let pattern: RegExp | undefined;
  const textOf = rowReader(store);
  const hasWord = (row: number): boolean => {
    if (isWanted?.(row) === false) return false;
    pattern ??= new RegExp(spellingPattern(spelling));
    return pattern.test(fold(textOf(row) ?? ""));
  };
  // A sentence has too many spellings to ask for each. The index finds parts of it, and the text decides.
  if (spelling.reduce((product, forms) => product * forms.length, 1) > MOST_PHRASES || word.length > LONGEST_PHRASE)
    return matchingRows(store, samplesOf(spelling).join(" AND "), rows).filter(hasWord);
  const withAny = (each: Spelling): number[] =>
    matchingRows(store, writtenForms(each).map(phraseOf).join(" OR "), rows, most);
  const found = withAny(spelling);
  const inDigits = !isRough && found.length > 0 && withOuterNumbersInDigits(spelling);
  if (!inDigits) return found;
  const certain = new Set(withAny(inDigits));
  return found.filter((row) => certain.has(row) || hasWord(row));
}

/** The rows of numbers and topics that are exactly this. */
export function rowsLabelled(store: Store, rows: RowRange, label: string): number[] {
  return matchingRows(store, `"${labelToken(label)}"`, rows);
}

/** Queries that every row with the word must match. Single tokens are quickest: the index skips along the rarest. */
function samplesOf(spelling: Spelling): string[] {
  const fixed = spelling.flatMap((forms) => (forms.length === 1 ? (forms[0]?.match(SAMPLE) ?? []) : []));
  const samples = fixed.filter((_, at) => at % Math.ceil(fixed.length / MOST_SAMPLES) === 0);
  if (samples.length >= 2) return samples.map(phraseOf);
  const slots = spelling.filter((forms) => !forms.includes("")).map((forms) => `(${forms.map(phraseOf).join(" OR ")})`);
  // A lone kana is looked up as a prefix, which is slow.
  const quick = slots.filter((slot) => !slot.includes("*"));
  return (quick.length > 0 ? quick : slots).slice(0, MOST_SAMPLES);
}
