import type { Book } from "../../model/book.ts";
import { nameOfBooks } from "../../sources/nta/circulars/books.ts";
import { withoutPart } from "../../sources/nta/circulars/clause-number.ts";
import { NTA } from "../../sources/nta/site.ts";
import { originOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";
import { unreadPlacesOfClause } from "../absence.ts";
import { missingDataOf, nothingLoaded } from "../db-errors.ts";
import { ambiguous } from "../documents/ambiguous.ts";
import { downloadOfBooks } from "../downloads.ts";
import type { Library } from "../library.ts";
import { type OpenedDocument, openStored } from "../opened.ts";
import { fetchClause } from "./live.ts";
import { clauseNotFound } from "./not-found.ts";
import { collectionOfBook, numbersOf, storedClauses } from "./stored.ts";
import { numbersAround } from "./why-absent.ts";

/** A clause from the DB or, for the four basic circulars, from the site. */
export async function obtainClause(
  library: Library,
  books: Book[],
  number: string,
  { mayFetch = true, mostListed = 10 } = {},
): Promise<OpenedDocument> {
  const live = mayFetch && books.length === 1 && books[0]?.basic ? books[0] : undefined;
  const label = nameOfBooks(books);
  const ifMissing = {
    ...missingDataOf(collectionOfBook(books[0] as Book).kind),
    error: `ローカル DB に${label}が入っていません`,
    label,
    download: downloadOfBooks(books.map(({ abbr }) => abbr)),
  };
  const fromDb = (store: Store): OpenedDocument | undefined => {
    const rows = storedClauses(store, books, number);
    if (rows.length > 1) throw ambiguous("clause", number, rows);
    if (rows[0]) return openStored(store, rows[0]);
    const unread = unreadPlacesOfClause(store, books, number);
    if (live && unread.unloaded.length > 0) return undefined;
    if (books.every(({ abbr }) => numbersOf(store, abbr).length === 0))
      throw nothingLoaded(library.location, ifMissing);
    const numbers = numbersAround(store, books, number);
    throw clauseNotFound(library, books, number, {
      numbers,
      unread,
      origin: originOf(store, NTA),
      canLoad: true,
      mostListed,
    });
  };
  if (!live) return (await library.read(ifMissing, fromDb)) as OpenedDocument;
  return (await library.readIfUsable(ifMissing, fromDb)) ?? fetchClause(library, live, withoutPart(number), mostListed);
}
