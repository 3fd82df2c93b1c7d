import type { Book } from "../../model/book.ts";
import { nameOfBooks } from "../../sources/nta/circulars/books.ts";
import {
  inNumberOrder,
  isNumberOf,
  NUMBER_HELP,
  namesAppendix,
  nearestNumbers,
} from "../../sources/nta/circulars/clause-number.ts";
import { commandFor } from "../../store/location.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { NtaError } from "../../support/errors.ts";
import { isOfOtherBook } from "../absence.ts";
import { searchAction } from "../actions.ts";
import { downloadAction, downloadOfBooks } from "../db-errors.ts";
import type { Library } from "../library.ts";

const MOST_LISTED = 50;

interface Searched {
  /** The clause numbers that were seen instead. */
  numbers: string[];
  /** The addresses of dead pages that could hold the clause. */
  dead: string[];
  /** Pages that could hold it are still unread. */
  isPartial: boolean;
  /** Whether the DB can take a download. */
  canLoad: boolean;
}

/** Why we cannot say that the clause does not exist. */
function whyUnsure(books: Book[], number: string, dead: string[], isPartial: boolean): string | undefined {
  if (dead.length > 0) return "載っている可能性のあるページを国税庁サイトから取得できません";
  if (isPartial) return "まだ読んでいないページがあります";
  if (namesAppendix(number)) return "条項ではない部分には、収録していないものがあります";
  if (!isNumberOf(books, number)) return "条項の番号として読み取れません";
  return isOfOtherBook(books, number) ? "収録していない措置法通達の条項です" : undefined;
}

export function clauseNotFound(
  { location }: Library,
  books: Book[],
  number: string,
  { numbers, dead, isPartial, canLoad }: Searched,
): NtaError {
  const [book] = books as [Book];
  const name = nameOfBooks(books);
  const download = downloadOfBooks(books.map(({ abbr }) => abbr));
  const nearest = new Set(nearestNumbers(number, inNumberOrder(numbers), MOST_LISTED));
  const reason = whyUnsure(books, number, dead, isPartial);
  const isCertain = reason === undefined;
  const hint = [
    `番号は${NUMBER_HELP[book.numbering]}の形です。nta_search_tsutatsu でも探せます。`,
    canLoad ? `新しい条項は \`${commandFor(location, download)}\` で取り込めます。` : "",
    numbers.length > MOST_LISTED
      ? `available_clauses は、全 ${numbers.length} 件のうち番号の近い ${MOST_LISTED} 件です。`
      : "",
  ];
  return new NtaError(
    "ARTICLE_NOT_FOUND",
    isCertain ? `${name}に ${number} はありません` : `${name}に ${number} があるかどうか判断できません（${reason}）`,
    {
      hint: hint.join(""),
      retryable: false,
      certain: isCertain,
      missing_pages: unlessEmpty(dead),
      available_clauses: numbers.filter((each) => nearest.has(each)),
      available_clauses_total: numbers.length,
      next_actions: [
        searchAction("nta_search_tsutatsu", { keyword: number }),
        ...(canLoad ? [downloadAction(location, download)] : []),
      ],
    },
  );
}
