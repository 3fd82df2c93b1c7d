import { withCommas } from "../../japanese/numerals.ts";
import { type Coverage, coverageOf, type Freshness, freshnessOf } from "../../library/coverage.ts";
import { missingDataOf, nothingLoaded } from "../../library/db-errors.ts";
import type { Library } from "../../library/library.ts";
import type { KindName } from "../../model/document.ts";
import type { LegalStatus } from "../../model/legal-status.ts";
import type { Hit } from "../../search/hit.ts";
import { Scope } from "../../search/scope.ts";
import { kindNamed } from "../../sources/index.ts";
import { FOLDER_SPELLINGS, headOfficeSpelling } from "../../sources/nta/folders.ts";
import { QA_TOPICS } from "../../sources/nta/qa.kind.ts";
import type { DocumentGroup } from "../../store/catalog.ts";
import { commandFor, type DbLocation } from "../../store/location.ts";
import type { Store } from "../../store/store.ts";
import { sumOf, unlessEmpty } from "../../support/arrays.ts";
import { argumentName, worded } from "../../support/audience.ts";
import type { NextAction } from "../../support/errors.ts";
import { keyword, limit } from "../definition/shared-params.ts";
import { defineTool } from "../definition/tool.ts";
import { foldedId } from "../definition/values.ts";
import { type HitRow, hitRow } from "./hits.ts";
import { searchByKeyword } from "./keyword-search.ts";
import { LETTER_KINDS } from "./letters.ts";

const hasPdf = {
  type: "boolean",
  description: "true なら添付 PDF のある文書だけ、false なら無い文書だけ",
  help: "添付 PDF のある文書だけ（--no-has-pdf なら無い文書だけ）",
} as const;

export const searchTaxAnswer = defineTool({
  name: "nta_search_tax_answer",
  usage: "search tax-answer <keyword…>",
  examples: ["search tax-answer 医療費控除"],
  title: "タックスアンサーをキーワードで検索",
  description:
    "タックスアンサー（国税庁の一般向け解説、約 750 件）から、すべての語を含む記事を探す。制度のあらまし、要件、手続を知りたいときに使う。質問文や日常語なら nta_search。本文は nta_get_tax_answer で読む。",
  params: { keyword, limit, hasPdf },
  async run(args, { library }) {
    const response = await searchDocuments("tax-answer", args, library);
    const no = response.results[0]?.docId;
    if (no) response.next_actions = [{ action: "nta_get_tax_answer", reason: "記事の本文を読めます", example: { no } }];
    return response;
  },
});

export const searchQa = defineTool({
  name: "nta_search_qa",
  usage: "search qa <keyword…>",
  examples: ["search qa ゴルフ会員権 --topic shohi"],
  title: "質疑応答事例をキーワードで検索",
  description:
    "質疑応答事例（具体的な事実関係についての照会と回答、約 1,900 件）から、すべての語を含む事例を探す。似た事例の当てはめを知りたいときに使う。本文は docId（税目/カテゴリ/番号）を nta_get_qa に渡して読む。",
  help: "具体的な事実関係についての照会と回答（約 1,900 件）から、すべての語を含む事例を探します。",
  params: { keyword, limit, hasPdf, topic: { type: "string", values: QA_TOPICS, description: "税目で絞る" } },
  run: (args, { library }) => searchDocuments("qa", { ...args, taxonomy: args.topic }, library),
});

export const letterSearches = LETTER_KINDS.map(({ kind, getTool, searchExample, about, searchAdvice }) => {
  const { label, searchTool, taxonomies } = kindNamed(kind);
  const taxonomy = { type: "string", description: `税目で絞る（${taxonomies.join("、")}）` } as const;
  return defineTool({
    name: searchTool,
    usage: `search ${kind} <keyword…>`,
    examples: [`search ${kind} ${searchExample}`],
    title: `${label}をキーワードで検索`,
    description: `${label}（${about}）から、すべての語を含む文書を探す。${searchAdvice}本文は ${getTool} で読む。`,
    params: { keyword, limit, hasPdf, taxonomy },
    run: (args, { library }) => searchDocuments(kind, args, library),
  });
});

interface SearchArgs {
  keyword: string;
  limit: number;
  hasPdf?: boolean;
  taxonomy?: string;
}

interface DocumentHit extends HitRow {
  taxonomy: string;
  issuedAt: string | null;
  basisDate: string | null;
}

interface SearchResponse {
  keyword: string;
  results: DocumentHit[];
  hint?: string;
  available_taxonomies?: string[];
  related?: DocumentHit[];
  search_notes?: string[];
  freshness: Freshness;
  coverage: Coverage;
  legal_status: LegalStatus;
  next_actions?: NextAction[];
}

function searchDocuments(kind: KindName, args: SearchArgs, library: Library): Promise<SearchResponse> {
  const { location } = library;
  const ifMissing = missingDataOf(kind);
  const folder = args.taxonomy?.trim() ? headOfficeSpelling(foldedId(args.taxonomy)) : undefined;
  const inFolder = (group: DocumentGroup): boolean => !folder || headOfficeSpelling(group.taxonomy) === folder;
  return library.search(ifMissing, (store) => {
    const scope = new Scope(
      store,
      [kind],
      (group) => inFolder(group) && (args.hasPdf ?? group.hasPdf) === group.hasPdf,
    );
    if (scope.total === 0) throw nothingLoaded(location, ifMissing, kind);
    const all = scope.kindScopes.at(-1)?.catalog.groups ?? [];
    const underFilter = all.filter(inFolder);
    const { hits, related, notes } = searchByKeyword(scope, args.keyword, args.limit);
    const spellings = [...FOLDER_SPELLINGS.keys()].filter((spelling) => headOfficeSpelling(spelling) === folder);
    if (kind === "bunshokaitou" && spellings.length > 0) {
      notes.push(`国税局は "${folder}" を "${spellings}" とも表記するため、両方をまとめて探しました`);
    }
    const coverage = coverageOf(store, [kind], library, (source) => !folder || (source.taxonomy ?? folder) === folder);
    const why =
      hits.length > 0
        ? undefined
        : whyNothing(kind, args, { all, underFilter, searched: scope.groups }, coverage, location);
    return {
      keyword: args.keyword,
      results: hits.map((hit) => documentHit(store, hit)),
      hint: why,
      available_taxonomies:
        underFilter.length > 0 ? undefined : [...new Set(all.map((group) => group.taxonomy))].sort(),
      related: unlessEmpty(related.map((hit) => documentHit(store, hit))),
      search_notes: unlessEmpty(notes),
      freshness: freshnessOf(underFilter.length > 0 ? underFilter : all, location, ifMissing.download),
      coverage,
      legal_status: kindNamed(kind).legal,
    };
  });
}

/** Names the first condition that left nothing: the tax, the PDF filter, or the keyword. */
function whyNothing(
  kind: KindName,
  { keyword: text, taxonomy: value, hasPdf: withPdf }: SearchArgs,
  groups: Record<"all" | "underFilter" | "searched", DocumentGroup[]>,
  coverage: Coverage,
  location: DbLocation,
): string {
  const name = kind === "qa" ? "topic" : "taxonomy";
  const among = (range: DocumentGroup[], ...conditions: (string | false | undefined)[]): string => {
    const stated = conditions.filter(Boolean).join("、");
    return `DB の${kindNamed(kind).label}${stated && `（${stated}）`} ${withCommas(sumOf(range, ({ count }) => count))} 件に`;
  };
  const filter = value?.trim() && `${argumentName(name)}="${value}"`;
  const unloaded = coverage.complete ? "" : `。${coverage.note}`;
  if (groups.underFilter.length === 0) {
    const folder = headOfficeSpelling(foldedId(value ?? ""));
    const isLoadable = (kind === "qa" || kind === "bunshokaitou") && kindNamed(kind).taxonomies.includes(folder);
    const load = isLoadable
      ? `。この税目は \`${commandFor(location, `download ${kind} --${name}=${folder}`)}\` で投入できます`
      : unloaded;
    const held = [...new Set(groups.all.map(({ taxonomy }) => taxonomy))].sort().join("、");
    const others = worded({ programs: "available_taxonomies の値", people: `${held} のどれか` });
    return `${among(groups.all)}、${filter} の文書はありません。${argumentName(name)} を外すか、${others}に変えてください${load}`;
  }
  if (groups.searched.length === 0) {
    return `${among(groups.underFilter, filter)}、PDF ${withPdf ? "付き" : "無し"}の文書はありません。${argumentName("hasPdf")} を外して検索してください${unloaded}`;
  }
  const noMatch = `${among(groups.searched, filter, withPdf !== undefined && `${argumentName("hasPdf")}=${withPdf}`)}「${text.trim()}」に合う文書はありません`;
  return coverage.complete
    ? `該当なし。${noMatch}。別のキーワードで試してください`
    : `投入済みの ${noMatch}${unloaded}`;
}

function documentHit(store: Store, hit: Hit): DocumentHit {
  const { kind, taxonomy, issuedAt, basisDate } = hit.document;
  return { ...hitRow(store, hit), taxonomy, issuedAt, basisDate: kind === "tax-answer" ? basisDate : null };
}
