import { type Book, nameOfBooks } from "../../kinds/books.ts";
import { originOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";
import { withoutPart } from "../../text/clause-number.ts";
import { downloadOfBooks, needOf, nothingLoaded } from "../db-errors.ts";
import type { Library } from "../library.ts";
import { doubtAboutClause } from "./absence.ts";
import { ambiguous } from "./ambiguous.ts";
import { clauseNotFound } from "./clause-not-found.ts";
import { type Held, heldOf } from "./held.ts";
import { fetchClause } from "./live-clause.ts";
import { numbersOf, storedClauses } from "./stored-clauses.ts";

/** A clause from the DB or, for the four basic circulars, from the site. */
export async function obtainClause(library: Library, books: Book[], number: string, mayFetch = true): Promise<Held> {
  const live = mayFetch && books.length === 1 && books[0]?.basic ? books[0] : undefined;
  const label = nameOfBooks(books);
  const need = {
    ...needOf("tsutatsu"),
    error: `ローカル DB に${label}が入っていません`,
    label,
    download: downloadOfBooks(books.map(({ abbr }) => abbr)),
  };
  const fromDb = (store: Store): Held | undefined => {
    const rows = storedClauses(store, books, number);
    if (rows.length > 1) throw ambiguous("clause", number, rows);
    if (rows[0]) return heldOf(store, rows[0]);
    const { unloaded, deadPages } = doubtAboutClause(store, books, number);
    if (live && unloaded.length > 0) return undefined;
    const numbers = [...new Set(books.flatMap(({ abbr }) => numbersOf(store, abbr)))];
    if (numbers.length === 0) throw nothingLoaded(library.location, need);
    const dead = deadPages.map((path) => originOf(store) + path);
    throw clauseNotFound(library, books, number, { numbers, dead, isPartial: unloaded.length > 0, canLoad: true });
  };
  if (!live) return (await library.read(need, fromDb)) as Held;
  return (await library.readIfUsable(need, fromDb)) ?? fetchClause(library, live, withoutPart(number));
}
