import { getLawAction } from "../../library/actions.ts";
import { type Coverage, coverageOf, freshnessOf } from "../../library/coverage.ts";
import { missingDataOf, nothingLoaded } from "../../library/db-errors.ts";
import { downloadFor, downloadOfBooks } from "../../library/downloads.ts";
import type { Book } from "../../model/book.ts";
import type { Hit } from "../../search/hit.ts";
import { Scope } from "../../search/scope.ts";
import { kindNamed } from "../../sources/index.ts";
import { baseLaws, bookByAbbr } from "../../sources/nta/circulars/books.ts";
import type { Store } from "../../store/store.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { worded } from "../../support/audience.ts";
import { book, keyword, limit } from "../definition/shared-params.ts";
import { defineTool } from "../definition/tool.ts";
import { bookAbbrsIn } from "../definition/values.ts";
import { type HitRow, hitRow } from "./hits.ts";
import { searchByKeyword } from "./keyword-search.ts";

const NO_CLAUSES_LOADED = missingDataOf("tsutatsu");

export const searchTsutatsu = defineTool({
  name: "nta_search_tsutatsu",
  usage: "search tsutatsu <keyword…>",
  examples: ["search tsutatsu 役員 退職給与 --limit 5", "search tsutatsu 社宅 --book 所基通"],
  title: "通達をキーワードで検索",
  description:
    "法令解釈通達（消基通・所基通・法基通・相基通と、投入済みの評基通・措通など）から、すべての語を含む条項を探す。税務署が従う解釈の根拠を、国税庁の用語が分かっているときに探すのに使う。質問文や日常語なら nta_search。本文は nta_get_tsutatsu で読む。",
  params: { keyword, limit, book },
  run(args, { library }) {
    const { location } = library;
    const books = bookAbbrsIn(args.book);
    const ifMissing = books ? { ...NO_CLAUSES_LOADED, download: downloadOfBooks(books) } : NO_CLAUSES_LOADED;
    return library.search(ifMissing, (store) => {
      const scope = new Scope(store, ["tsutatsu"], books && (({ taxonomy }) => books.includes(taxonomy)));
      if (scope.count === 0)
        throw books
          ? nothingLoaded(location, { ...ifMissing, label: books.join("・") })
          : nothingLoaded(location, ifMissing, "tsutatsu");
      const text = args.keyword.trim();
      const { hits, related, notes } = searchByKeyword(scope, text, args.limit);
      const coverage = coverageOf(store, ["tsutatsu"], library, books && (({ id }) => books.includes(id)));
      const found = [...new Set(hits.map(({ document }) => bookByAbbr(document.taxonomy) as Book))];
      return {
        keyword: text,
        count: hits.length,
        hits: hits.map((hit) => clauseHit(store, hit)),
        message: hits.length > 0 ? undefined : whyNothing(text, coverage),
        related: unlessEmpty(related.map((hit) => clauseHit(store, hit))),
        search_notes: unlessEmpty(notes),
        freshness: freshnessOf(scope.groups, location, downloadFor("tsutatsu", scope.groups)),
        coverage,
        legal_status: kindNamed("tsutatsu").legal,
        base_laws_by_tsutatsu:
          hits.length > 0 ? Object.fromEntries(found.map((each) => [each.formal, baseLaws(each)])) : undefined,
        next_actions: unlessEmpty(found.map((each) => getLawAction(baseLaws(each)[0]))),
      };
    });
  },
});

function whyNothing(text: string, coverage: Coverage): string {
  const noMatch = worded({
    programs: `"${text}" にマッチする clause はありません`,
    people: `「${text}」を含む条項はありません`,
  });
  return coverage.complete ? noMatch : `投入済みの範囲には ${noMatch}。${coverage.note}`;
}

function clauseHit(store: Store, hit: Hit): HitRow & { tsutatsu?: string } {
  return { ...hitRow(store, hit), tsutatsu: bookByAbbr(hit.document.taxonomy)?.formal };
}
