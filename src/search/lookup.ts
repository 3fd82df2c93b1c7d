import { type Spelling, spellingPattern, withOuterNumbersInDigits } from "../japanese/spelling.ts";
import type { KindName } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import { type Occurrences, occurrencesIn, storedOccurrences } from "../store/occurrences.ts";
import type { RowText } from "../store/row-texts.ts";
import { aidRowsOf, rowsOfKinds } from "../store/rows.ts";
import { changedKinds } from "../store/search-index.ts";
import type { Store } from "../store/store.ts";
import { rowsWith } from "../store/word-rows.ts";
import type { Scope } from "./scope.ts";

/** A folded word, and the ways in which to look for it. */
export interface Form {
  text: string;
  spelling: Spelling;
}

export interface Found {
  /** They may include kinds outside the scope. */
  occurrences: Occurrences[];
  /** The rows of text that have the word, in order. A common word was summed up in advance, and comes without. */
  rows?: number[];
}

/** Exactly where any form of a keyword stands, at least in the rows that are wanted. */
export function lookUpWord(
  scope: Scope,
  [typed, ...others]: [Form, ...Form[]],
  isWanted: (row: number) => boolean,
): Found {
  const isSummedExactly = others.length === 0 && !withOuterNumbersInDigits(typed.spelling);
  const occurrences = isSummedExactly ? summedUp(scope, typed) : undefined;
  if (occurrences) return { occurrences };
  const rowsOf = ({ text, spelling }: Form): number[] =>
    rowsWith(scope.store, scope.rows, text, { spelling, isWanted });
  const rows =
    others.length > 0 ? [...new Set([typed, ...others].flatMap(rowsOf))].sort((a, b) => a - b) : rowsOf(typed);
  return { occurrences: occurrencesIn(rows), rows };
}

/** The same, among rows whose folded text is at hand. */
export function findWord(texts: RowText[], forms: Form[]): Found {
  const pattern = new RegExp(forms.map(({ spelling }) => spellingPattern(spelling)).join("|"));
  const rows = texts.filter(({ text }) => pattern.test(text)).map(({ row }) => row);
  return { occurrences: occurrencesIn(rows), rows };
}

/** Where a question's term stands, aids included. If it is in `most` rows of text, it is cut short to the aids. */
export function lookUpTerm(scope: Scope, term: Form, most: number): Found & { isCutShort?: boolean } {
  const occurrences = summedUp(scope, term);
  if (occurrences) return { occurrences };
  const [aids, rows] = aidsAndRows(scope.store, scope.kinds, term, most);
  if (rows.length === most) return { occurrences: occurrencesIn(aids), isCutShort: true };
  return { occurrences: occurrencesIn(aids.concat(rows)), rows };
}

/** The sums of a common term. Those of a kind that has changed since the last load are worked out again. */
function summedUp({ store, kinds }: Scope, term: Form): Occurrences[] | undefined {
  const stored = storedOccurrences(store, term.text);
  if (!stored) return undefined;
  const changed = store.memo("changed kinds", () => changedKinds(store)).filter((kind) => kinds.includes(kind));
  return [
    ...stored.filter(({ code }) => !changed.some((kind) => kindNamed(kind).code === code)),
    ...changed.flatMap((kind) => occurrencesIn(aidsAndRows(store, [kind], term).flat())),
  ];
}

function aidsAndRows(store: Store, kinds: KindName[], { text, spelling }: Form, most?: number): [number[], number[]] {
  const range = rowsOfKinds(kinds);
  return [
    rowsWith(store, aidRowsOf(range), text, { spelling, isRough: true }),
    rowsWith(store, range, text, { spelling, most, isRough: true }),
  ];
}
