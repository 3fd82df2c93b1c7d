import type { Book } from "../../model/book.ts";
import { nameOfBooks } from "../../sources/nta/circulars/books.ts";
import { NUMBER_HELP } from "../../sources/nta/circulars/clause-number.ts";
import { commandFor } from "../../store/location.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { isForPeople, toolName } from "../../support/audience.ts";
import { NtaError } from "../../support/errors.ts";
import type { UnreadPlaces } from "../absence.ts";
import { searchAction } from "../actions.ts";
import { downloadAction, downloadOfBooks } from "../downloads.ts";
import type { Library } from "../library.ts";
import { doubtAboutClause, nearestClauses } from "./why-absent.ts";

interface Searched {
  /** The clause numbers that were seen instead, in order. */
  numbers: string[];
  unread: UnreadPlaces;
  /** The origin of the dead pages. */
  origin: string;
  /** Whether the DB can take a download. */
  canLoad: boolean;
  /** How many of the nearest numbers to list. */
  mostListed: number;
}

export function clauseNotFound(
  { location }: Library,
  books: Book[],
  number: string,
  { numbers, unread, origin, canLoad, mostListed }: Searched,
): NtaError {
  const [book] = books as [Book];
  const name = nameOfBooks(books);
  const download = downloadOfBooks(books.map(({ abbr }) => abbr));
  const nearest = nearestClauses(book, number, numbers, mostListed);
  const doubt = doubtAboutClause(books, number, nearest, unread);
  const hint = [
    `番号は${NUMBER_HELP[book.numbering]}の形です。${toolName("nta_search_tsutatsu")} でも探せます。`,
    canLoad ? `新しい条項は \`${commandFor(location, download)}\` で取り込めます。` : "",
    numbers.length > mostListed && !isForPeople()
      ? `available_clauses は、全 ${numbers.length} 件のうち番号の近い ${mostListed} 件です。`
      : "",
  ];
  return new NtaError(
    "ARTICLE_NOT_FOUND",
    doubt ? `${name}に ${number} があるかどうか判断できません（${doubt.reason}）` : `${name}に ${number} はありません`,
    {
      hint: hint.join(""),
      retryable: false,
      certain: !doubt,
      missing_pages: unlessEmpty(unread.deadPages.map((path) => origin + path)),
      available_clauses: nearest,
      available_clauses_total: numbers.length,
      next_actions: [
        searchAction("nta_search_tsutatsu", { keyword: number }),
        ...(canLoad ? [downloadAction(location, download)] : []),
      ],
    },
  );
}
