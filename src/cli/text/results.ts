import { inAgencyStyle } from "../../citations/agency-style.ts";
import { dayInJapan } from "../../japanese/dates.ts";
import { withCommas } from "../../japanese/numerals.ts";
import type { Coverage, Freshness } from "../../library/coverage.ts";
import type { EditionFields } from "../../library/describe/editions.ts";
import { STANDING_LABELS, type Summary } from "../../library/describe/summary.ts";
import { addedWordsLabel } from "../../render/labels.ts";
import type { Place } from "../../store/places.ts";
import type { NextAction } from "../../support/errors.ts";
import { asTyped } from "../../support/quoting.ts";
import type { Dated } from "./dated.ts";
import type { Sheet } from "./sheet.ts";

type Result = Dated<Summary & EditionFields & Place & { snippet: string; also_filed_as?: string[] }>;

/** What the searches and `cited-by` have in common. */
export interface Results {
  keyword?: string;
  results?: Result[];
  hits?: Result[];
  related?: Result[];
  total?: number;
  exact_count?: number;
  hint?: string;
  message?: string;
  note?: string;
  search_notes?: string[];
  expanded?: { word: string; terms: string[] }[];
  freshness?: Freshness;
  coverage: Coverage;
  next_actions?: NextAction[];
}

export function showCiting(sheet: Sheet, response: Results & Partial<Summary> & Place & { citation: string }): void {
  const { citation, address, title = "", standing } = response;
  const named = sheet.named(inAgencyStyle(citation, address), title, standing && STANDING_LABELS[standing]);
  sheet.line(`${named} を引用している文書`).blank();
  showResults(sheet, response);
}

export function showResults(sheet: Sheet, response: Results): void {
  const { keyword = "", related = [], total, exact_count, expanded, freshness, coverage } = response;
  const results = response.results ?? response.hits ?? [];
  const noMatch = response.hint ?? response.message;
  if (results.length === 0) sheet.line(noMatch ?? (total ? "これより先の結果はありません。" : "ありません。"));
  else sheet.note(noMatch);
  for (const result of results) showResult(sheet, result);
  if (related.length > 0) sheet.section("近い文書");
  for (const result of related) showResult(sheet, result);
  const [first = related[0]] = results;
  const facts = [
    results.length > 0 &&
      (total === undefined
        ? `${results.length} 件を表示`
        : `全 ${withCommas(total)} 件のうち ${results.length} 件を表示`) + moreOf(response),
    exact_count ? `すべての語を含む文書は ${withCommas(exact_count)} 件` : undefined,
    freshness?.oldest_fetched_at && `DB の取得日 ${dayInJapan(freshness.oldest_fetched_at)}`,
  ].filter(Boolean);
  const remarks = [
    facts.join(" / "),
    addedWordsLabel(keyword, expanded),
    ...(response.search_notes ?? []),
    first && `本文は houki-nta get ${asTyped(first.citation)} のようにして読めます。`,
  ];
  sheet.blank();
  for (const remark of remarks) sheet.aside(remark);
  sheet
    .note(response.note)
    .note(freshness?.warning)
    .note(coverage.note && noMatch?.includes(coverage.note) ? undefined : coverage.note);
}

/** How to ask for the next page of a list, if it has one. */
export function moreOf({ next_actions = [] }: { next_actions?: NextAction[] }): string {
  const offset = next_actions.find(({ example }) => example?.offset)?.example?.offset;
  return offset ? `（続きは --offset ${offset}）` : "";
}

function showResult(sheet: Sheet, result: Result): void {
  const { citation, title, snippet, sourceUrl, standing, address, section, revision, upcoming, outdated } = result;
  const text = snippet
    .replace(/<b>(.*?)<\/b>/g, (_, match: string) => sheet.paint("match", match))
    .replace(/&(lt|gt|amp);/g, (_, name: string) => ({ lt: "<", gt: ">" })[name] ?? "&");
  // A statute is cited with its paragraph. Any other document is named whole.
  const name = revision ? inAgencyStyle(citation, address) : citation;
  const place = [...new Set([section, !revision && address])].filter(Boolean).join(" ");
  const coming = outdated ? undefined : upcoming?.[0];
  const dating = (result.dating ?? result.date ?? "") + (coming ? `（${coming.enforced_on} に改正あり）` : "");
  sheet
    .blank()
    .line(sheet.named(name, title, standing && STANDING_LABELS[standing]))
    .aside([dating, place && `箇所: ${place}`].filter(Boolean).join(" / "), 2)
    .line(text, 2)
    .raw(`  ${sheet.paint("dim", sourceUrl)}`)
    .note(outdated, 2)
    .aside(result.also_filed_as && `同じ文書: ${result.also_filed_as.join("、")}`, 2);
}
