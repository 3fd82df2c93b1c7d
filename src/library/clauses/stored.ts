import { clauseKey } from "../../citations/keys.ts";
import type { Book } from "../../model/book.ts";
import type { Collection } from "../../model/kind.ts";
import { collectionById } from "../../sources/index.ts";
import { numberKey, typedNumber, withoutPart } from "../../sources/nta/circulars/clause-number.ts";
import { clauseNumbers, type DocumentRow, documentByKey, documentsOf } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";

/** The stored clauses with this number, of which there are several only if `books` is. */
export function storedClauses(store: Store, books: Book[], number: string): DocumentRow[] {
  const find = (wanted: string): DocumentRow[] =>
    books.flatMap(({ abbr }) => documentByKey(store, clauseKey(abbr, wanted)) ?? []);
  const exact = find(number);
  const rows = exact.length > 0 || withoutPart(number) === number ? exact : find(withoutPart(number));
  if (rows.length > 0) return rows;
  // An appendix is named by its title, whose 第 and 条 the reading of numbers has dropped.
  if (/[^\d\-の・~共()]/.test(number)) {
    const appendices = books.flatMap(({ abbr }) => appendicesOf(store, abbr));
    const byId = appendices.filter(({ docId }) => typedNumber(docId) === number);
    return byId.length > 0
      ? byId
      : appendices.filter(({ title, deleted }) => !deleted && typedNumber(title) === number);
  }
  // Two neighbouring articles are joined by ・ and a run of them by ~, which writers do not keep apart.
  if (/^[\dの]+[・~][\dの]+\(?共/.test(number))
    return find(withoutPart(number).replace(/[・~]/, (mark) => (mark === "~" ? "・" : "~")));
  // Articles that were repealed together are printed as one range: 印基通 第107条～第114条.
  const key = numberKey(number);
  return books
    .filter(({ numbering }) => numbering === "stamp" && /^\d+$/.test(number))
    .flatMap(({ abbr }) => numbersOf(store, abbr).filter((each) => /^\d+~\d+$/.test(each)))
    .filter((range) => {
      const [first = "", last = ""] = numberKey(range).split("~");
      return first <= key && key <= last;
    })
    .flatMap(find);
}

export function numbersOf(store: Store, book: string): string[] {
  return store.memo(`numbers ${book}`, () => clauseNumbers(store, book));
}

function appendicesOf(store: Store, book: string): DocumentRow[] {
  return store.memo(`appendices ${book}`, () =>
    documentsOf(store, collectionOfBook({ abbr: book }).kind, book).filter(({ appendix }) => appendix),
  );
}

export function collectionOfBook({ abbr }: Pick<Book, "abbr">): Collection {
  return collectionById(abbr) as Collection;
}
