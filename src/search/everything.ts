import type { Spelling } from "../japanese/spelling.ts";
import type { Expansion } from "../japanese/thesaurus.ts";
import { voiceOf } from "../model/sections.ts";
import { repeatedCopies } from "../store/catalog.ts";
import { type Place, placeAt, sectionsOfRows } from "../store/places.ts";
import { textRow } from "../store/rows.ts";
import { type Candidates, findCandidates } from "./candidates.ts";
import type { Confidence } from "./confidence.ts";
import { confidenceIn } from "./confidence.ts";
import { type Hit, readHit, rounded } from "./hit.ts";
import { arrangeByDate, arrangePage } from "./page.ts";
import type { RowFactor } from "./passage.ts";
import type { Scope } from "./scope.ts";
import { questionScores } from "./scoring.ts";
import { type Highlighter, highlighter } from "./snippet.ts";
import { PAGE, QUESTION_SCORE, VOICE } from "./weights.ts";

export interface Answer {
  hits: (Hit & { isExact: boolean; place: Place })[];
  /** How many documents contain every word, are the one cited, or cite the same article of a statute. */
  exactCount: number;
  hasMore: boolean;
  confidence: Confidence;
  expansions: Expansion[];
}

export interface Request {
  limit: number;
  offset?: number;
  /** Documents that the text is known to name. They come first. */
  named?: number[];
  sort?: "relevance" | "date";
}

/** Ranks a scope for keywords, a question or a citation: finds the candidates, scores them and arranges a page. */
export function searchEverything(scope: Scope, text: string, { limit, offset = 0, named = [], sort }: Request): Answer {
  const candidates = findCandidates(scope, text, named);
  const { question, cited, exact, words, terms } = candidates;
  const scores = questionScores(scope, candidates);
  const copies = repeatedCopies(scope.store, scope.kinds, (id) => (cited.has(id) ? Infinity : scores.of(id)));
  const repeated = copies.filter((copy) => !cited.has(copy));
  for (const id of repeated) scores.drop(id);
  // What the text cites leads the results, whatever its score.
  for (const id of cited) scores.drop(id);
  const first = [...cited].map((id) => ({ id, score: QUESTION_SCORE.cited }));
  const ordered = [
    ...first,
    ...(sort === "date" ? arrangeByDate(scope, scores, exact) : arrangePage(scope, scores, offset + limit + 1, text)),
  ];

  const marks = highlighterOf(candidates);
  const hits = ordered.slice(offset, offset + limit).map(({ id, score }) => {
    const isExact = exact.has(id);
    const factors = voiceFactors(scope, id);
    const passage = (isExact ? words.passageOf(id, factors) : undefined) ??
      terms.passageOf(id, factors) ?? { row: textRow(id, 0) };
    const hit = readHit(scope.store, id, passage, marks, PAGE.snippetWidth.question);
    return {
      ...hit,
      place: placeAt(scope.store, passage.row, hit.offset),
      score: cited.has(id) ? score : rounded(score / (score + QUESTION_SCORE.midpoint)),
      reasons: [cited.has(id) ? "cited by number" : isExact ? "contains every word" : "related"],
      isExact,
    };
  });
  const confidence = confidenceIn(
    candidates,
    text,
    ordered.map(({ id }) => id),
  );
  return {
    hits,
    confidence,
    exactCount: exact.ids.length - repeated.filter((id) => exact.has(id)).length,
    hasMore: ordered.length > offset + limit,
    expansions: question.expansions,
  };
}

/** Where a document has several speakers, its finding makes the best snippet. */
function voiceFactors(scope: Scope, id: number): RowFactor | undefined {
  const { kind } = scope.kindScopeOf(id);
  if (kind.sections.length === 0) return undefined;
  const sections = sectionsOfRows(scope.store, id);
  return (row) => VOICE[voiceOf(kind, sections.get(row)) ?? "other"];
}

function highlighterOf({ words, terms }: Candidates): Highlighter {
  const typed = words.ids.length > 0 ? words.words.flat().map(({ spelling }) => spelling) : [];
  const found = (fragments: boolean): Spelling[] =>
    terms.found
      .filter(({ text, isFragment }) => text.length > 1 && isFragment === fragments)
      .map(({ spelling }) => spelling);
  return highlighter([...typed, ...found(false)], found(true));
}
