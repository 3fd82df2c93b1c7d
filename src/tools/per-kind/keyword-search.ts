import { lookUpFolded } from "../../citations/abbreviations.ts";
import { citedDocuments } from "../../library/cited-documents.ts";
import type { KindName } from "../../model/document.ts";
import type { Request } from "../../search/everything.ts";
import { type Hit, rounded } from "../../search/hit.ts";
import { searchKeyword } from "../../search/keyword.ts";
import { wordsWithNames } from "../../search/matches.ts";
import type { Scope } from "../../search/scope.ts";
import { PAGE } from "../../search/weights.ts";
import { wordsOf } from "../../search/words.ts";
import { kindNamed } from "../../sources/index.ts";
import { isForPeople } from "../../support/audience.ts";

/** What the six keyword searches share: the contract's rules on short words, abbreviations and aliases. */
export interface KeywordResult {
  hits: Hit[];
  /** The closest documents, when there are no hits. */
  related: Hit[];
  notes: string[];
}

export function searchByKeyword(scope: Scope, keyword: string, limit: number): KeywordResult {
  const [kind] = scope.kinds as [KindName];
  const all = wordsOf(keyword);
  const words = all.filter((word) => lengthOf(word) > 1);
  const notes = shortWordNotes(all);
  const names = wordsWithNames(words);
  const expanded = names.flatMap(([word, formal]) =>
    word && formal ? expansion(word.text, lookUpFolded(word.text)?.entry.formal) : [],
  );
  let hits = withReasons(searchKeyword(scope, names, limit), expanded);
  hits = withCitedFirst(scope, keyword, hits).slice(0, limit);
  if (hits.length === 0) hits = widenAliases(scope, words, limit, notes);
  let related: Hit[] = [];
  if (words.length === 0) related = searchKeyword(scope, wordsWithNames(all), limit);
  else if (hits.length === 0) related = ranked(scope, keyword, { limit: Math.min(limit, PAGE.mostRelated) });
  const withdrawn = hits.filter(({ document }) => document.withdrawnAt).length;
  if (withdrawn > 0)
    notes.push(`${hits.length} 件のうち ${withdrawn} 件は、国税庁の索引から外れた文書です。現在の取扱いとは限りません`);
  const weight = `doc_type=${kind} weight ${kindNamed(kind).weight.toFixed(2)}`;
  for (const hit of [...hits, ...related]) hit.reasons.unshift(weight);
  return { hits, related, notes };
}

// Loaded on demand, because most searches never need the thesaurus or the citation reader.
function ranked(scope: Scope, keyword: string, request: Request): Hit[] {
  const { searchEverything } = require("../../search/everything.ts") as typeof import("../../search/everything.ts");
  return searchEverything(scope, keyword, request).hits;
}

/** A document's text rarely holds its own citation, yet that must find it: 法基通9-2-32, No.1120. */
function withCitedFirst(scope: Scope, keyword: string, hits: Hit[]): Hit[] {
  const named = citedDocuments(scope.store, keyword).ids.filter((id) => scope.has(id));
  if (named.length === 0) return hits;
  const cited = ranked(scope, keyword, { limit: named.length, named });
  return [
    ...cited.map((hit) => ({ ...hit, reasons: ["clause exact match"] })),
    ...hits.filter(({ document }) => !named.includes(document.id)),
  ];
}

function shortWordNotes(words: string[]): string[] {
  const quoted = (length: number): string =>
    words.flatMap((word) => (lengthOf(word) === length ? `"${word}"` : [])).join("、");
  const single = quoted(1);
  const double = quoted(2);
  const notes: string[] = [];
  const how = /[a-z]/.test(double) ? "部分一致（英字は単語単位）" : "部分一致";
  // To a person, a short word is searched like any other.
  if (double && !isForPeople())
    notes.push(`${double} は 3 文字未満の語です。題名と本文の${how}で探しました。より長い語にすると絞り込めます`);
  if (single) notes.push(`${single} は 1 文字のため、検索条件から外しました`);
  return notes;
}

/** Tries the Agency's own term for an alias, then the law's name. */
function widenAliases(scope: Scope, words: string[], limit: number, notes: string[]): Hit[] {
  const aliases = new Map(
    words.flatMap((word) => (lookUpFolded(word)?.role === "alias" ? [[word, lookUpFolded(word)] as const] : [])),
  );
  if (aliases.size === 0) return [];
  const searchAs = (replacement: (word: string) => string | undefined): Hit[] => {
    const replaced = words.flatMap((word) => wordsOf(replacement(word) ?? word));
    const reasons = [...aliases.keys()].flatMap((word) => expansion(word, replacement(word)));
    return withReasons(searchKeyword(scope, wordsWithNames(replaced), limit), reasons);
  };
  const byTerm = searchAs((word) => aliases.get(word)?.term);
  const ceiling = byTerm.at(-1)?.score ?? 1;
  const byLaw = searchAs((word) => aliases.get(word)?.entry.formal)
    .filter(({ document }) => !byTerm.some((hit) => hit.document.id === document.id))
    .map((hit) => ({ ...hit, score: rounded(hit.score * ceiling) }));
  const hits = [...byTerm, ...byLaw].slice(0, limit);
  for (const [word, name] of hits.length > 0 ? aliases : []) {
    const formal = name?.entry.formal;
    const term = name?.term ? `。国税庁の用語 "${name.term}" を含む文書を先に並べています` : "";
    notes.unshift(
      `"${word}" を含む文書は見つかりませんでした。略称辞書で "${word}" は ${formal} の通称として登録されているため、"${formal}" を含む文書に広げて検索しました。"${formal}" という語が出てくるだけの文書も含まれます${term}`,
    );
  }
  return hits;
}

function expansion(word: string, name: string | undefined): string[] {
  return name ? [`abbreviation expanded: ${word} → ${name}`] : [];
}

function withReasons(hits: Hit[], reasons: string[]): Hit[] {
  for (const hit of hits) hit.reasons.push(...reasons);
  return hits;
}

/** In characters, as far as telling one or two from more: two take at most four code units. */
function lengthOf(word: string): number {
  return word.length > 4 ? word.length : [...word].length;
}
