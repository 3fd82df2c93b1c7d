import { fold, isWrittenOneWay } from "../japanese/fold.ts";
import { type Spelling, spellingPattern } from "../japanese/spelling.ts";
import { eachRowBetween, rowsBetween } from "../store/row-texts.ts";
import type { RowRange } from "../store/rows.ts";
import type { Store } from "../store/store.ts";
import { firstIndexWhere } from "../support/bisect.ts";

/** A word that a passage is chosen for. Where its rows are not known, it is looked for in the text. */
export interface Sought {
  spelling: Spelling;
  worth: number;
  rows?: number[];
  /** Made at first use, and kept for the next document. */
  test?: (text: string) => boolean;
}

/** Scales what a row's words are worth. */
export type RowFactor = (row: number) => number;

/** A row, with its text if that has been read already. */
export interface FoundPassage {
  row: number;
  text?: string;
}

/** Of a range of rows in one document, the first of those whose words are worth the most. */
export function bestPassage(
  store: Store,
  words: Sought[],
  range: RowRange,
  factorOf?: RowFactor,
): FoundPassage | undefined {
  const [first, last] = range;
  const [only] = words;
  // The first passage with a lone word is as good as any, so the rest need not be unpacked.
  if (only && words.length === 1 && !only.rows && !factorOf)
    return eachRowBetween(store, range).find(({ text }) => isIn(text, only));
  const passages = words.every(({ rows }) => rows) ? [] : rowsBetween(store, range);
  const sums: number[] = [];
  let best = -1;
  const add = (row: number, worth: number): void => {
    const slot = row - first;
    const sum = (sums[slot] ?? 0) + worth * (factorOf?.(row) ?? 1);
    sums[slot] = sum;
    if (best < 0 || sum > (sums[best] as number)) best = slot;
  };
  for (const word of words) {
    const { worth, rows } = word;
    if (rows) {
      let at = firstIndexWhere(rows.length, (index) => (rows[index] as number) >= first);
      for (; at < rows.length && (rows[at] as number) <= last; at++) add(rows[at] as number, worth);
      continue;
    }
    for (const { row, text } of passages) if (isIn(text, word)) add(row, worth);
  }
  return best < 0 ? undefined : (passages.find(({ row }) => row === first + best) ?? { row: first + best });
}

function isIn(text: string, word: Sought): boolean {
  word.test ??= testFor(word.spelling);
  return word.test(text);
}

/** Most words have one spelling that folding cannot change, and need neither a pattern nor folded text. */
function testFor(spelling: Spelling): (text: string) => boolean {
  const forms = spelling.flat();
  const needsFolding = !isWrittenOneWay(forms.join(""));
  if (forms.length === 1 && !needsFolding) return (text) => text.includes(forms[0] as string);
  const pattern = new RegExp(spellingPattern(spelling));
  return (text) => pattern.test(needsFolding ? fold(text) : text);
}
