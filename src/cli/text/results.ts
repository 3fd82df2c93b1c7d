import { withCommas } from "../../japanese/numerals.ts";
import type { Coverage, Freshness } from "../../library/coverage.ts";
import type { EditionFields } from "../../library/editions.ts";
import { STANDING_LABELS, type Summary } from "../../library/summary.ts";
import type { Place } from "../../store/places.ts";
import type { Sheet } from "./sheet.ts";

type Result = Summary & EditionFields & Place & { snippet: string; date?: string; also_filed_as?: string[] };

/** What the searches and `cited-by` have in common. */
export interface Results {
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
}

export function showResults(sheet: Sheet, response: Results): void {
  const { related = [], total, exact_count, expanded, freshness, coverage } = response;
  const results = response.results ?? response.hits ?? [];
  const noMatch = response.hint ?? response.message;
  if (results.length === 0) sheet.line(noMatch ?? "この文書を引用している文書はありません。");
  else sheet.note(noMatch);
  for (const result of results) showResult(sheet, result);
  if (related.length > 0) sheet.section("近い文書");
  for (const result of related) showResult(sheet, result);
  const facts = [
    results.length > 0 &&
      (total === undefined
        ? `${results.length} 件を表示`
        : `全 ${withCommas(total)} 件のうち ${results.length} 件を表示`),
    exact_count ? `すべての語を含む文書は ${withCommas(exact_count)} 件` : undefined,
    expanded && `言い換え: ${expanded.map(({ word, terms }) => `${word} → ${terms.join("・")}`).join("、")}`,
    freshness?.days_since_oldest != null &&
      (freshness.days_since_oldest === 0 ? "取得から 1 日未満" : `取得から最長 ${freshness.days_since_oldest} 日`),
  ].filter(Boolean);
  if (facts.length > 0) sheet.blank().line(sheet.paint("dim", facts.join(" / ")));
  for (const note of response.search_notes ?? []) sheet.line(sheet.paint("dim", note));
  sheet
    .note(response.note)
    .note(freshness?.warning)
    .note(noMatch ? undefined : coverage.note);
}

function showResult(
  sheet: Sheet,
  {
    citation,
    title,
    snippet,
    sourceUrl,
    standing,
    also_filed_as,
    address,
    section,
    date,
    revision,
    upcoming,
    outdated,
  }: Result,
): void {
  const text = snippet
    .replace(/<b>(.*?)<\/b>/g, (_, match: string) => sheet.paint("match", match))
    .replace(/&(lt|gt|amp);/g, (_, name: string) => ({ lt: "<", gt: ">" })[name] ?? "&");
  sheet.blank().line(sheet.named(citation, title, standing && STANDING_LABELS[standing]));
  const place = [...new Set([section, address])].filter(Boolean).join(" ");
  const facts = [place && `箇所: ${place}`, !revision && date && `日付: ${date}`].filter(Boolean).join(" / ");
  if (facts) sheet.line(sheet.paint("dim", facts), 2);
  sheet.line(text, 2).raw(`  ${sheet.paint("dim", sourceUrl)}`);
  const coming = outdated ? undefined : upcoming?.[0];
  if (revision)
    sheet.line(
      sheet.paint("dim", `${revision.enforced_on} 施行の版${coming ? `（${coming.enforced_on} に改正あり）` : ""}`),
      2,
    );
  sheet.note(outdated, 2);
  if (also_filed_as) sheet.line(sheet.paint("dim", `同じ文書: ${also_filed_as.join("、")}`), 2);
}
