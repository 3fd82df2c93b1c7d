import type { Book } from "../../model/book.ts";
import { type Collection, defineKind } from "../../model/kind.ts";
import { internalOrder } from "../../model/legal-status.ts";
import { isRepealed } from "../../model/wording.ts";
import { folderOf, isPageOrPdf } from "../../support/paths.ts";
import { BOOKS, bookByAbbr, contentsPath } from "./circulars/books.ts";
import { couldHold, numberKey } from "./circulars/clause-number.ts";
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
  isDeleted: (content) => content.abolished !== undefined || isRepealed(content),
  isNumbered: true,
  hasBooks: true,
  // 相基通 prints one chapter's heading and its first section's as one.
  filingsOf: ({ place }) => [place[0]?.includes("\n第") ? place.flatMap((each) => each.split(/\n(?=第)/)) : place],
  legal: internalOrder("通達"),
  collections: BOOKS.map(collectionOf),
  narrowedBy: "book",
  idForm: undefined,
  async readIndex(file, collection) {
    const link = collection.book?.pdfLink;
    if (!link) return (await import("./circulars/contents.ts")).readContents(file, collection);
    return (await import("./booklets/landing.ts")).readLanding(file, { landings: collection.indexes, link });
  },
  read: async (entry) =>
    entry.collection.book?.pdfLink
      ? (await import("./booklets/read.ts")).readClauses(entry)
      : (await import("./circulars/read.ts")).readCircular(entry),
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
      !path.includes("/kaisei/", folderOf(contents).length - 1) &&
      !(book.superseded && new RegExp(book.superseded).test(path)),
    taxonomy: book.abbr,
    book,
    couldHold: ({ scopes }, number) => couldHold(scopes, number, book.numbering),
    priority: book.basic ? 2 : 4,
    toleratesDeadIndexes: book.mayBeAbsent,
    isOptional: !book.basic,
    ...(book.pdfLink && {
      listsCurrentEdition: true,
      toleratesDeadIndexes: true,
      lists: undefined,
      couldHold: undefined,
    }),
  };
}
