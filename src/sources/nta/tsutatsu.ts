import { internalOrder, type Kind, type Source } from "../../model/kind.ts";
import { folderOf, isPageOrPdf } from "../../support/paths.ts";
import { BOOKS, type Book, contentsPath } from "./circulars/books.ts";

export const tsutatsu: Kind = {
  name: "tsutatsu",
  docType: "tsutatsu",
  label: "通達",
  weight: 1,
  legal: internalOrder("通達"),
  layout: "clauses",
  sources: BOOKS.map(sourceOf),
  taxonomies: [],
  // A long table runs on over pages that the contents do not list: 05_01.htm, 05_02.htm.
  hasPart: (entry, path) =>
    /\/(fuhyou?|betsu\w*)\/\d+_01\.htm$/.test(entry) && path.startsWith(entry.slice(0, -"01.htm".length)),
};

function sourceOf(book: Book): Source {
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
      !book.superseded?.test(path),
    taxonomy: book.abbr,
    book,
  };
}
