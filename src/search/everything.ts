import { readCitations } from "../citations/read.ts";
import { spellingOf } from "../japanese/spelling.ts";
import { documentsByTarget } from "../store/documents.ts";
import { linksTo, targetsOf } from "../store/links.ts";
import { NUMBER, textRow } from "../store/rows.ts";
import { type Hit, readHit, rounded } from "./hit.ts";
import { Matches, wordsWithNames } from "./matches.ts";
import { QuestionRanking } from "./question.ts";
import { readQuestion } from "./question-terms.ts";
import { inReadingOrder } from "./reading-order.ts";
import type { Scope } from "./scope.ts";
import { highlighter } from "./snippet.ts";
import { wordsOf } from "./term.ts";
import type { Expansion } from "./thesaurus.ts";

export interface Answer {
  hits: (Hit & { isExact: boolean })[];
  /** How many documents contain every word, are the one cited, or cite the same article of a statute. */
  exactCount: number;
  hasMore: boolean;
  expansions: Expansion[];
}

const SNIPPET_WIDTH = 130;
const CITED_SCORE = 1.5;
// A document is related only if it has this much of what the best one has.
const LEAST_OF_BEST = 0.3;

export interface Request {
  limit: number;
  offset?: number;
  /** Documents that the text is known to name. They come first. */
  named?: number[];
}

/** Ranks a scope for keywords, a question or a citation. */
export function searchEverything(scope: Scope, text: string, { limit, offset = 0, named = [] }: Request): Answer {
  const matches = new Matches(scope, wordsWithNames(wordsOf(text)));
  const { documents, citing, rest } = citationsIn(scope, text);
  const cited = new Set([
    ...named.filter((id) => scope.has(id)),
    ...documents,
    ...matches.ids.filter((id) => matches.inHead(id, NUMBER)),
  ]);
  const exact = new Set([...cited, ...citing, ...matches.ids]);
  const question = readQuestion(named.length > 0 && documents.length === 0 ? "" : rest);
  const ranking = new QuestionRanking(scope, question);

  let bestShare = 0;
  for (const id of ranking.ids) if (ranking.shareOf(id) > bestShare && scope.has(id)) bestShare = ranking.shareOf(id);
  const leastShare = bestShare >= question.leastShare ? bestShare * LEAST_OF_BEST : Number.POSITIVE_INFINITY;
  const ids = [...exact, ...ranking.ids.filter((id) => ranking.shareOf(id) >= leastShare && !exact.has(id))];
  const scoreOf = (id: number): number => {
    const isExact = exact.has(id);
    return cited.has(id) || (!isExact && ranking.shareOf(id) < leastShare) ? 0 : ranking.scoreOf(id, isExact);
  };
  const first = [...cited].map((id) => ({ id, score: CITED_SCORE }));
  const ordered = [...first, ...inReadingOrder(scope, ids, scoreOf, offset + limit + 1)];

  const words = ranking.words.filter((word) => word.length > 1).map(spellingOf);
  const pattern = highlighter(
    matches.ids.length > 0 ? [...matches.words.flat().map(({ spelling }) => spelling), ...words] : words,
  );
  const hits = ordered.slice(offset, offset + limit).map(({ id, score }) => {
    const isExact = exact.has(id);
    const row = (isExact ? matches.passageOf(id) : undefined) ?? ranking.passageOf(id) ?? textRow(id, 0);
    return {
      ...readHit(scope.store, id, row, pattern, SNIPPET_WIDTH),
      score: cited.has(id) ? score : rounded(score / (score + 0.5)),
      reasons: [cited.has(id) ? "cited by number" : isExact ? "contains every word" : "related"],
      isExact,
    };
  });
  return { hits, exactCount: exact.size, hasMore: ordered.length > offset + limit, expansions: question.expansions };
}

/**
 * The documents that a text cites, those that cite the same articles of a statute, and the text without its
 * citations, whose numbers would only be noise.
 */
function citationsIn(scope: Scope, text: string): { documents: number[]; citing: number[]; rest: string } {
  const documents: number[] = [];
  const citing: number[] = [];
  let rest = text;
  for (const citation of /[\d０-９条]/.test(text) ? readCitations(text) : []) {
    const [target, through] = targetsOf(citation);
    if (!target) continue;
    if (citation.type === "law") for (const { document } of linksTo(scope.store, target)) citing.push(document);
    else for (const { id } of documentsByTarget(scope.store, target, through)) documents.push(id);
    rest = rest.slice(0, citation.start) + " ".repeat(citation.end - citation.start) + rest.slice(citation.end);
  }
  return { documents: documents.filter((id) => scope.has(id)), citing: citing.filter((id) => scope.has(id)), rest };
}
