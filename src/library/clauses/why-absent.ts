import type { Book } from "../../model/book.ts";
import {
  couldHold,
  inNumberOrder,
  isNumberOf,
  namesAppendix,
  nearestNumbers,
  pageScope,
} from "../../sources/nta/circulars/clause-number.ts";
import { entriesOf } from "../../store/entries.ts";
import type { Store } from "../../store/store.ts";
import { type Doubt, doubtAboutPlaces, isOfOtherBook, type UnreadPlaces } from "../absence.ts";
import { numbersOf } from "./stored.ts";

/** Undefined if the clause certainly does not exist. `nearest` are the numbers around it. */
export function doubtAboutClause(
  books: Book[],
  number: string,
  nearest: string[],
  unread: UnreadPlaces,
): Doubt | undefined {
  const outOfScope = (reason: string): Doubt => ({ status: "out_of_scope", reason });
  if (namesAppendix(number)) return outOfScope("条項ではない部分には、収録していないものがあります");
  if (nearest.some((each) => each.startsWith(`${number}-`)))
    return outOfScope("条項ではなく、節や条の全体を指しています");
  if (!isNumberOf(books, number) && !/^[\dの・~共]+(?:-[\dの]+)+$/.test(number))
    return outOfScope("条項の番号として読み取れません");
  // 第17条第1項関係1 may well mean the clause that is printed under 第1項及び第2項関係.
  const headingOf = (each: string): string => each.replace(/\d+(?:の\d+)?$/, "");
  const isLiquor = books.length === 1 && books[0]?.numbering === "liquor";
  if (isLiquor && !doubtAboutPlaces(unread) && !nearest.some((each) => headingOf(each) === headingOf(number)))
    return outOfScope("この書き方の見出しがありません。複数の項をまとめた見出しの下にあるかもしれません");
  if (isOfOtherBook(books, number)) return outOfScope("収録していない措置法通達の条項です");
  return doubtAboutPlaces(unread);
}

/** The numbers, in order, of those of the books whose contents list the number's article, or else of them all. */
export function numbersAround(store: Store, books: Book[], number: string): string[] {
  const listsIt = ({ abbr, numbering }: Book): boolean =>
    store
      .memo(`scopes ${abbr}`, () => entriesOf(store, abbr).flatMap(({ listed }) => listed.scopes ?? []))
      .some((scope) => couldHold([scope], number, numbering));
  const listing = books.length > 1 ? books.filter(listsIt) : [];
  const names = (listing.length > 0 ? listing : books).map(({ abbr }) => abbr);
  return store.memo(`numbers of ${names}`, () =>
    inNumberOrder([...new Set(names.flatMap((abbr) => numbersOf(store, abbr)))]),
  );
}

/** The numbers nearest to an absent one. First come those that it may have become: 10・10の2-1 for 10-1. */
export function nearestClauses({ numbering }: Book, number: string, numbers: string[], count: number): string[] {
  const item = number.slice(number.lastIndexOf("-"));
  const renumbered = numbers.filter(
    (each) =>
      numbering === "article" && each.endsWith(item) && couldHold([pageScope(each, numbering)], number, numbering),
  );
  return [...new Set([...renumbered, ...nearestNumbers(number, numbers, count)])].slice(0, count);
}
