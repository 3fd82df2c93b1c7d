import { BOOKS } from "../../kinds/books.ts";
import type { KindName } from "../../kinds/document.ts";
import { KIND_NAMES, KINDS } from "../../kinds/index.ts";
import { headOfficeSpelling } from "../../kinds/taxes.ts";
import { catalogOf, type Shelf } from "../../store/catalog.ts";
import { documentsOf } from "../../store/documents.ts";
import { commandFor, type DbLocation, shownPath } from "../../store/location.ts";
import { DbUnusable } from "../../store/open.ts";
import { originOf } from "../../store/origin.ts";
import { SCHEMA_VERSION } from "../../store/schema.ts";
import type { Store } from "../../store/store.ts";
import { DAY_MS } from "../../text/dates.ts";
import { VERSION } from "../../version.ts";
import { ANY_DOCUMENT, needOf, nothingLoaded } from "../db-errors.ts";
import { invalid, oneOf } from "../params.ts";
import { book, booksIn, foldedId, kindsIn } from "../shared-params.ts";
import { type Coverage, coverageOf, downloadFor, type Freshness, freshnessOf, indexMark } from "../standing.ts";
import { summaryOf } from "../summary.ts";
import { defineTool } from "../tool.ts";

export const list = defineTool({
  name: "list",
  title: "DB にある文書を一覧にする",
  description: "通達の前文・附則・付表は、条項とは別に appendices に出ます。",
  params: {
    kind: { type: "string", required: true, description: `種別（${KIND_NAMES.join("、")}）` },
    book,
    taxonomy: { type: "string", description: "税目のフォルダーで絞る" },
    olderThan: { type: "integer", minimum: 0, description: "取得からこの日数より長くたった文書だけを、古い順に" },
  },
  run(args, { library }) {
    const kinds = kindsIn(args.kind);
    const books = args.book === undefined ? undefined : booksIn(args.book).map(({ abbr }) => abbr);
    const folder = args.taxonomy === undefined ? undefined : headOfficeSpelling(foldedId(args.taxonomy));
    const only = kinds.length === 1 ? kinds[0] : undefined;
    if (books && !kinds.includes("tsutatsu"))
      throw invalid(
        "book",
        args.book ?? "",
        "種別に tsutatsu が含まれていません",
        "--book は通達を絞るオプションです。",
      );
    const ofKinds = only ? needOf(only) : ANY_DOCUMENT;
    const need = books
      ? { ...ofKinds, label: books.join("・"), download: `download tsutatsu --book=${books}` }
      : ofKinds;
    return library.read(need, (store) => {
      const all = kinds
        .flatMap((kind) => documentsOf(store, kind))
        .filter(({ taxonomy }) => !books || books.includes(taxonomy));
      if (all.length === 0) throw nothingLoaded(library.location, need, books ? undefined : only);
      const folders = [
        ...new Set([
          ...kinds.flatMap((kind) => KINDS[kind].taxonomies),
          ...all.map(({ taxonomy }) => headOfficeSpelling(taxonomy)),
        ]),
      ];
      if (folder !== undefined && !folders.includes(folder))
        throw invalid("taxonomy", folder, oneOf(folders), "--taxonomy を外すと全件が出ます。");
      const before = new Date(Math.max(0, Date.now() - (args.olderThan ?? 0) * DAY_MS)).toISOString();
      const bookOrder = (taxonomy: string): number => BOOKS.findIndex(({ abbr }) => abbr === taxonomy);
      const rows = all
        .filter(({ taxonomy }) => !folder || headOfficeSpelling(taxonomy) === folder)
        .filter(({ fetchedAt }) => args.olderThan === undefined || fetchedAt < before)
        .sort((a, b) =>
          args.olderThan === undefined
            ? bookOrder(a.taxonomy) - bookOrder(b.taxonomy)
            : Date.parse(a.fetchedAt) - Date.parse(b.fetchedAt),
        );
      const origin = originOf(store);
      const [documents = [], appendices = []] = [0, 1].map((isAppendix) =>
        rows
          .filter(({ appendix }) => appendix === isAppendix)
          .map((row) => ({
            ...summaryOf(row, origin),
            taxonomy: row.kind === "tsutatsu" ? undefined : row.taxonomy,
            issuedAt: row.issuedAt ?? undefined,
            fetchedAt: row.fetchedAt,
            ...indexMark(row.orphanedAt),
          })),
      );
      const coverage = coverageOf(store, kinds, library.location, books && (({ id }) => books.includes(id)));
      return {
        count: documents.length,
        documents,
        appendices: appendices.length > 0 ? appendices : undefined,
        coverage,
      };
    });
  },
});

export const status = defineTool({
  name: "status",
  title: "DB の場所と中身を表示する",
  description: "DB のパスとそれを決めた設定、種別ごとの件数・網羅状況・鮮度を表示します。DB が無くても作りません。",
  params: {},
  async run(_args, { library }) {
    const { location } = library;
    const about = { version: VERSION, db_path: shownPath(location.path), setting: location.setting };
    const need = {
      ...ANY_DOCUMENT,
      code: "DB_UNUSABLE",
      error: `ローカル DB（${about.db_path}）を使えません`,
    } as const;
    const kindsOf = (store?: Store) =>
      Object.fromEntries(KIND_NAMES.map((kind) => [kind, kindStatus(store, kind, location)]));
    try {
      return await library.read(need, (store) => ({
        ...about,
        state: "ready",
        schema_version: SCHEMA_VERSION,
        origin: store.meta("origin"),
        kinds: kindsOf(store),
        hint: undefined,
      }));
    } catch (error) {
      const state = error instanceof Error && error.cause instanceof DbUnusable ? error.cause.state : undefined;
      if (state !== "absent" && state !== "empty") throw error;
      return {
        ...about,
        state,
        kinds: kindsOf(),
        hint: `まだ文書がありません。\`${commandFor(location, "download")}\` で投入できます。`,
      };
    }
  },
});

interface KindStatus {
  count: number;
  appendices?: number;
  withdrawn: number;
  books?: Record<string, number>;
  coverage: Coverage;
  freshness: Freshness;
}

function kindStatus(store: Store | undefined, kind: KindName, location: DbLocation): KindStatus {
  const shelves = store ? catalogOf(store, kind).shelves : [];
  const sum = (of: (shelf: Shelf) => number, taxonomy?: string): number =>
    shelves.reduce((total, shelf) => total + (!taxonomy || shelf.taxonomy === taxonomy ? of(shelf) : 0), 0);
  const counted = (shelf: Shelf): number => shelf.count - shelf.appendices;
  const books = BOOKS.map(({ abbr }) => [abbr, sum(counted, abbr)]).filter(([, count]) => count);
  return {
    count: sum(counted),
    ...(kind === "tsutatsu" && { appendices: sum(({ appendices }) => appendices), books: Object.fromEntries(books) }),
    withdrawn: sum(({ withdrawn }) => withdrawn),
    coverage: store ? coverageOf(store, [kind], location) : { complete: false, unread_pages: 0, missing_pages: 0 },
    freshness: freshnessOf(shelves, location, downloadFor(kind, shelves)),
  };
}
