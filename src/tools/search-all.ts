import { citationOf } from "../citations/keys.ts";
import { nextPageAction } from "../library/actions.ts";
import { citedDocuments } from "../library/cited-documents.ts";
import type { Coverage } from "../library/coverage.ts";
import { coverageOf, freshnessOf } from "../library/coverage.ts";
import { missingDataOf, NO_DOCUMENTS, nothingLoaded } from "../library/db-errors.ts";
import { alsoFiledAs } from "../library/describe/copies.ts";
import { editionFieldsOf } from "../library/describe/editions.ts";
import { placedSnippet, summaryOf } from "../library/describe/summary.ts";
import { downloadOfBooks, downloadOfKinds } from "../library/downloads.ts";
import { requireLoaded } from "../library/statutes/absence.ts";
import type { KindName } from "../model/document.ts";
import type { LegalStatus } from "../model/legal-status.ts";
import { TAXES, type Tax } from "../model/taxes.ts";
import type { Confidence } from "../search/confidence.ts";
import type { Period } from "../search/scope.ts";
import { Scope } from "../search/scope.ts";
import { ATTACHMENTS, KIND_NAMES, kindNamed, taxesOf } from "../sources/index.ts";
import { catalogOf, dayNumber } from "../store/catalog.ts";
import { documentById } from "../store/documents.ts";
import { urlOf } from "../store/origin.ts";
import { unlessEmpty } from "../support/arrays.ts";
import { argumentName, toolName } from "../support/audience.ts";
import { invalid, oneOf } from "../support/invalid-argument.ts";
import { book, keyword, kind, law, limit, offset } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";
import {
  bookAbbrsIn,
  kindsIn,
  kindsNarrowedBy,
  lawAbbrsIn,
  namesIn,
  periodIn,
  refuseIdleNarrowing,
} from "./definition/values.ts";

const MOST_OFFSET = 1000;

export const searchAll = defineTool({
  name: "nta_search",
  usage: "search all <keyword…>",
  examples: ["search 社員旅行は何泊まで経費？ --text", "search all 役員報酬 --kind tsutatsu,qa --tax hojin"],
  title: "すべての文書を検索",
  description:
    "法令の条文と、国税庁の通達・タックスアンサー・質疑応答事例・文書回答事例・事務運営指針・改正通達・個別通達・情報・Q&A集、裁決をまとめて探す。質問文、日常語、キーワード、引用のどれでもよく、解説記事とその根拠の通達を一緒に返す。どのツールか迷ったら最初にこれを使う。本文は結果の citation を nta_get に渡して読む。",
  help: "法令、通達、タックスアンサー、事例、裁決などをまとめて探します。質問文、ふだんの言葉、キーワード、引用のどれでも構いません。本文は、結果の先頭にある引用を houki-nta get に渡すと読めます。",
  group: "read",
  params: {
    keyword: { ...keyword, description: "質問文、キーワード、または引用（所基通36-30 など）" },
    kind,
    book,
    law,
    tax: {
      type: "string",
      isList: true,
      description: `税目で絞る。カンマ区切り（${Object.keys(TAXES).join("、")}。日本語の名前も可）`,
    },
    since: {
      type: "string",
      description: "文書の日付（発出日など）がこの日以降のものに絞る（2026-04-01、令和8年4月1日）",
    },
    until: { type: "string", description: "この日までのものに絞る" },
    sort: { type: "string", values: ["relevance", "date"], description: "date なら新しい順" },
    limit,
    offset: { ...offset, maximum: MOST_OFFSET },
  },
  async run(args, { library }) {
    const { location } = library;
    const books = bookAbbrsIn(args.book);
    const withBooks = kindsNarrowedBy("book");
    const laws = lawAbbrsIn(args.law);
    const withLaws = kindsNarrowedBy("law");
    const implied = [...(books ? withBooks : []), ...(laws ? withLaws : [])];
    const kinds = implied.length > 0 && args.kind === undefined ? implied : kindsIn(args.kind);
    refuseIdleNarrowing(args, kinds);
    const taxes = args.tax === undefined ? undefined : taxesIn(args.tax);
    const { since, until } = periodIn(args);
    const period: Period | undefined =
      since || until ? [since ? dayNumber(since) : 0, until ? dayNumber(until) : Infinity] : undefined;
    const only = kinds.length === 1 ? kinds[0] : undefined;
    const ofKinds = kinds.length < KIND_NAMES.length ? downloadOfKinds(kinds) : "download";
    const download = books ? downloadOfBooks(books) : ofKinds;
    const ifMissing = {
      ...NO_DOCUMENTS,
      label: books?.join("・") ?? (only ? missingDataOf(only).label : "文書"),
      download,
    };
    const { searchEverything } = await import("../search/everything.ts");
    return library.search(ifMissing, (store) => {
      const isAsked = (taxonomy: string, each: KindName): boolean =>
        (withBooks.includes(each) ? books : withLaws.includes(each) ? laws : undefined)?.includes(taxonomy) ?? true;
      if (laws) requireLoaded(store, laws, location);
      if (!kinds.some((each) => catalogOf(store, each).groups.some(({ taxonomy }) => isAsked(taxonomy, each))))
        throw nothingLoaded(location, ifMissing);
      const scope = new Scope(
        store,
        kinds,
        ({ taxonomy }, each) =>
          isAsked(taxonomy, each) && (!taxes || taxesOf(each, taxonomy).some((tax) => taxes.includes(tax))),
        period,
      );
      const text = args.keyword.trim();
      const { ids: cited, absence, paragraph } = citedDocuments(store, text);
      // A document that the filters leave out answers nothing, so the words around its citation are the question.
      const named = cited.filter((id) => scope.has(id));
      const leftOut =
        named.length === 0 && cited[0] !== undefined ? citationOf(documentById(store, cited[0])) : undefined;
      const { hits, confidence, exactCount, hasMore, expansions } = searchEverything(scope, text, { ...args, named });
      const coverage = coverageOf(
        store,
        kinds,
        library,
        books && (({ id, book: each }) => !each || books.includes(id)),
      );
      const results = hits.map(({ document, snippet, score, isExact, place }) => ({
        ...summaryOf(document, urlOf(store, document)),
        ...placedSnippet(document.kind, snippet, place),
        ...(document.id === named[0] && paragraph),
        ...editionFieldsOf(store, document),
        score,
        also_filed_as: alsoFiledAs(store, document),
        match: isExact ? "exact" : "related",
        legal_weight: document.deleted ? "reference" : legalWeightOf(kindNamed(document.kind).legal),
      }));
      const found = [...new Set(hits.map(({ document }) => kindNamed(document.kind)))];
      const read = results
        .slice(0, 1)
        .map(({ citation }) => ({ action: "nta_get", reason: "本文を読めます", example: { citation } }));
      const citing = leftOut && {
        action: "nta_cited_by",
        reason: `${leftOut} を引用している文書を探せます`,
        example: { citation: leftOut, kind: args.kind },
      };
      const weakness =
        (leftOut && results.length === 0
          ? coverage.note
          : weaknessHint(text, results.length, confidence, coverage, only)) ?? "";
      const isPastTheEnd = args.offset > 0 && results.length === 0;
      return {
        keyword: text,
        count: results.length,
        exact_count: exactCount,
        confidence: confidence.level,
        results,
        hint:
          absence ?? (isPastTheEnd ? "これより先の結果はありません。" : leftOutHint(leftOut) + weakness || undefined),
        expanded: unlessEmpty(expansions),
        searched: { kinds, books, laws, taxes, since, until, documents: scope.count },
        note:
          period &&
          `日付のない文書（通達の条項など）は、${argumentName("since")} と ${argumentName("until")} の対象になりません。`,
        freshness: freshnessOf(scope.groups, location, download),
        coverage,
        legal_status: Object.fromEntries(found.map(({ docType, legal }) => [docType, legal])),
        next_actions: unlessEmpty([
          ...read,
          ...(citing ? [citing] : []),
          ...(hasMore && args.offset + args.limit <= MOST_OFFSET
            ? [nextPageAction("nta_search", { ...args, offset: args.offset + args.limit })]
            : []),
        ]),
      };
    });
  },
});

function taxesIn(value: string): Tax[] {
  const all = Object.keys(TAXES) as Tax[];
  return namesIn(value).map((name) => {
    const tax = all.find((each) => each === name.toLowerCase() || TAXES[each] === name);
    if (!tax) throw invalid("tax", name, oneOf(all), `日本語でも指定できます（${Object.values(TAXES).join("、")}）。`);
    return tax;
  });
}

function legalWeightOf({ binds_citizens, binds_tax_office }: LegalStatus): string {
  if (binds_citizens) return "binds_everyone";
  return binds_tax_office ? "binds_tax_office" : "reference";
}

function leftOutHint(citation: string | undefined): string {
  return citation
    ? `${citation} は絞り込みの範囲外です。これを引用している文書は ${toolName("nta_cited_by")} で探せます。`
    : "";
}

/** Why the results may not answer the question: what is not collected, and what is not downloaded. */
function weaknessHint(
  text: string,
  count: number,
  confidence: Confidence,
  coverage: Coverage,
  only?: KindName,
): string | undefined {
  const { level, notCollected, isInEnglish } = confidence;
  if (level === "good") return undefined;
  if (isInEnglish)
    return "文書はすべて日本語です。日本語で質問してください。The documents are in Japanese: please ask in Japanese.";
  const others = [
    ...(coverage.other_books ?? []),
    ...(coverage.other_kinds ?? []).map((each) => kindNamed(each).label),
  ];
  return [
    count > 0 ? "質問に答える文書は、この中に無いかもしれません。" : `「${text}」に近い文書は見つかりませんでした。`,
    notCollected
      ? `${notCollected.subject}は収録していません（${notCollected.office}にお尋ねください）。`
      : "収録しているのは国税の資料で、地方税、社会保険、裁判所の判決は対象外です。国税の質問なら、別の言い方で試してください。",
    coverage.note,
    only === ATTACHMENTS.kind &&
      "添付 PDF は、読み込んだものだけを検索しています（download --pdfs ですべて読み込めます）。",
    others.length > 0 && `まだ取得していないもの: ${others.join("、")}。`,
  ]
    .filter(Boolean)
    .join("");
}
