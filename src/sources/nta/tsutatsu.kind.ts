import type { Book } from "../../model/book.ts";
import { type Collection, defineKind } from "../../model/kind.ts";
import { internalOrder } from "../../model/legal-status.ts";
import { isRepealed } from "../../model/wording.ts";
import { folderOf, isPageOrPdf } from "../../support/paths.ts";
import { BOOKS, bookByAbbr, contentsPath } from "./circulars/books.ts";
import { numberKey } from "./circulars/clause-number.ts";
import { NTA } from "./site.ts";

export default defineKind({
  name: "tsutatsu",
  code: 0,
  site: NTA,
  role: "authority",
  label: "通達",
  usefulness: 0.97,
  searchTool: "nta_search_tsutatsu",
  taxesOf: (abbr) => bookByAbbr(abbr)?.taxes ?? ["sonota"],
  cite: ({ taxonomy, docId }) => taxonomy + docId,
  idKey: numberKey,
  isDeleted: isRepealed,
  isNumbered: true,
  hasBooks: true,
  legal: internalOrder("通達"),
  layout: "clauses",
  collections: BOOKS.map(collectionOf),
  // A long table runs on over pages that the contents do not list: 05_01.htm, 05_02.htm.
  hasPart: (entry, path) =>
    /\/(fuhyou?|betsu\w*)\/\d+_01\.htm$/.test(entry) && path.startsWith(entry.slice(0, -"01.htm".length)),
});

function collectionOf(book: Book): Collection {
  const contents = contentsPath(book);
  return {
    id: book.abbr,
    kind: "tsutatsu",
    label: book.formal,
    indexes: [contents],
    lists: (path) =>
      isPageOrPdf(path) &&
      path.startsWith(folderOf(contents)) &&
      !path.includes("/kaisei/") &&
      !(book.superseded && new RegExp(book.superseded).test(path)),
    taxonomy: book.abbr,
    book,
  };
}
