import { DAY_MS } from "../japanese/dates.ts";
import { coverageOf } from "../library/coverage.ts";
import { missingDataOf, NO_DOCUMENTS, nothingLoaded } from "../library/db-errors.ts";
import { type EditionFields, editionFieldsOf } from "../library/describe/editions.ts";
import { type IndexMark, indexMark } from "../library/describe/index-mark.ts";
import { type Summary, summaryOf } from "../library/describe/summary.ts";
import { downloadOfBooks } from "../library/downloads.ts";
import { requireLoaded } from "../library/statutes/absence.ts";
import { KIND_NAMES, kindNamed } from "../sources/index.ts";
import { BOOKS } from "../sources/nta/circulars/books.ts";
import { headOfficeSpelling } from "../sources/nta/folders.ts";
import { type DocumentRow, documentsOf } from "../store/documents.ts";
import { urlOf } from "../store/origin.ts";
import type { Store } from "../store/store.ts";
import { unlessEmpty } from "../support/arrays.ts";
import { invalid, oneOf } from "../support/invalid-argument.ts";
import { book, law } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";
import { bookAbbrsIn, foldedId, kindsIn, lawAbbrsIn, refuseIdleNarrowing } from "./definition/values.ts";

export const list = defineTool({
  name: "list",
  usage: "list <kind>",
  examples: ["list tax-answer", "list tsutatsu --book 相基通"],
  isShellOnly: true,
  title: "DB にある文書を一覧にする",
  description: "通達の前文・附則・付表と、個別通達の一部改正の通知は、本体の後ろに分けて出ます。",
  group: "load",
  params: {
    kind: { type: "string", required: true, description: `種別（${KIND_NAMES.join("、")}）` },
    book,
    law,
    taxonomy: { type: "string", description: "税目のフォルダーで絞る" },
    olderThan: { type: "integer", minimum: 0, description: "取得からこの日数より長くたった文書だけを、古い順に" },
  },
  run(args, { library }) {
    const kinds = kindsIn(args.kind);
    const books = bookAbbrsIn(args.book);
    const laws = lawAbbrsIn(args.law);
    const folder = args.taxonomy === undefined ? undefined : headOfficeSpelling(foldedId(args.taxonomy));
    const only = kinds.length === 1 ? kinds[0] : undefined;
    refuseIdleNarrowing(args, kinds);
    const ofKinds = only ? missingDataOf(only) : NO_DOCUMENTS;
    const ifMissing = books ? { ...ofKinds, label: books.join("・"), download: downloadOfBooks(books) } : ofKinds;
    return library.read(ifMissing, (store) => {
      if (laws) requireLoaded(store, laws, library.location);
      const all = kinds
        .flatMap((kind) => documentsOf(store, kind))
        .filter(({ taxonomy }) => (!books && !laws) || books?.includes(taxonomy) || laws?.includes(taxonomy));
      if (all.length === 0) throw nothingLoaded(library.location, ifMissing, books ? undefined : only);
      const folders = [
        ...new Set([
          ...kinds.flatMap((kind) => kindNamed(kind).taxonomies),
          ...all.map(({ taxonomy }) => headOfficeSpelling(taxonomy)),
        ]),
      ];
      if (folder !== undefined && !folders.includes(folder))
        throw invalid("taxonomy", folder, oneOf(folders), "--taxonomy を外すと全件が出ます。");
      const rows = inListOrder(
        all.filter(({ taxonomy }) => !folder || headOfficeSpelling(taxonomy) === folder),
        args.olderThan,
      );
      const documents = rows.filter((row) => !row.appendix).map((row) => itemOf(store, row));
      const appendices = rows.filter((row) => row.appendix).map((row) => itemOf(store, row));
      const coverage = coverageOf(store, kinds, library, books && (({ id }) => books.includes(id)));
      return {
        count: documents.length,
        documents,
        appendices: unlessEmpty(appendices),
        coverage,
      };
    });
  },
});

/** In the order of the books; or, with `olderThan`, only the old ones and the oldest first. */
function inListOrder(rows: DocumentRow[], olderThan: number | undefined): DocumentRow[] {
  if (olderThan === undefined) {
    const bookOrder = ({ taxonomy }: DocumentRow): number => BOOKS.findIndex(({ abbr }) => abbr === taxonomy);
    // Statutes keep the order in which they were loaded.
    const firstIds = new Map(rows.toSorted((a, b) => b.id - a.id).map(({ taxonomy, id }) => [taxonomy, id]));
    const lawOrder = ({ kind, taxonomy }: DocumentRow): number =>
      (kindNamed(kind).hasEditions && firstIds.get(taxonomy)) || 0;
    return rows.sort((a, b) => bookOrder(a) - bookOrder(b) || lawOrder(a) - lawOrder(b));
  }
  const before = new Date(Math.max(0, Date.now() - olderThan * DAY_MS)).toISOString();
  return rows
    .filter(({ fetchedAt }) => fetchedAt < before)
    .sort((a, b) => Date.parse(a.fetchedAt) - Date.parse(b.fetchedAt));
}

interface Item extends Summary, IndexMark, Pick<EditionFields, "revision"> {
  taxonomy?: string;
  issuedAt?: string;
  fetchedAt: string;
}

function itemOf(store: Store, row: DocumentRow): Item {
  return {
    ...summaryOf(row, urlOf(store, row)),
    taxonomy: kindNamed(row.kind).hasBooks ? undefined : row.taxonomy,
    issuedAt: row.issuedAt ?? undefined,
    revision: editionFieldsOf(store, row).revision,
    fetchedAt: row.fetchedAt,
    ...indexMark(row.withdrawnAt),
  };
}
