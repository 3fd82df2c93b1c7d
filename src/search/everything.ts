import type { KindName } from "../kinds/document.ts";
import { KINDS } from "../kinds/index.ts";
import { documentsByTarget, headingWithPassage } from "../store/documents.ts";
import { linksFrom, targetsOf } from "../store/links.ts";
import { readCitations } from "../text/citations.ts";
import { fold } from "../text/fold.ts";
import { spellingOf } from "../text/spelling.ts";
import type { Expansion } from "../text/thesaurus.ts";
import { type Hit, readHit, rounded } from "./hit.ts";
import { matchAll, numberedHits, wordsWithNames } from "./keyword.ts";
import { QuestionRanking, type Ranked } from "./question.ts";
import { readQuestion } from "./question-terms.ts";
import type { Scope } from "./scope.ts";
import { highlighter } from "./snippet.ts";
import { wordsOf } from "./term.ts";

export interface Answer {
  hits: (Hit & { isExact: boolean })[];
  /** How many documents contain every word, or are the one cited. */
  exactCount: number;
  hasMore: boolean;
  expansions: Expansion[];
}

const SNIPPET_WIDTH = 130;
const LEAST_SHORTLIST = 20;
const CITED_SCORE = 1.5;
// A document is related if it has this much of what was asked, and scores this much of the best one.
const LEAST_COVERAGE = 0.22;
const LEAST_SHARE_OF_BEST = 0.3;
// How useful each kind is to someone who has not said which they want.
const USEFULNESS: Record<KindName, number> = {
  "tax-answer": 1,
  tsutatsu: 1,
  qa: 0.92,
  bunshokaitou: 0.78,
  "jimu-unei": 0.82,
  kaisei: 0.5,
};
const NEXT_OF_SAME_KIND = 0.9;
const SAME_TITLE = 0.6;
const CITED_BY_BEST_ARTICLE = 1.15;

/** Ranks a scope for keywords, a question or a citation. */
export function searchEverything(scope: Scope, text: string, limit: number, offset = 0): Answer {
  const matches = matchAll(scope, wordsWithNames(wordsOf(text)));
  const cited = new Set([...citedIn(scope, text), ...numberedHits(scope, matches)]);
  const exact = new Set([...cited, ...matches.ids]);
  const question = readQuestion(text);
  const { terms, expansions } = question;
  const ranking = new QuestionRanking(scope, question);
  // Rounded up, so that neighbouring pages are cut from the same list.
  const depth = offset + limit <= LEAST_SHORTLIST / 2 ? LEAST_SHORTLIST : Math.ceil((offset + limit + 1) / 100) * 100;
  const shortlist = ranking.shortlist(depth, exact).filter(({ id }) => !cited.has(id));
  const isClose = shortlist.some(({ coverage }) => coverage >= LEAST_COVERAGE);
  const best = Math.max(0, ...shortlist.map(({ score }) => score));
  const kept = shortlist.filter(({ id, score }) => exact.has(id) || (isClose && score >= best * LEAST_SHARE_OF_BEST));
  const first = [...cited].map((id) => ({ ...ranking.rescored(id, exact), score: CITED_SCORE }));
  const ordered = [...first, ...inReadingOrder(scope, kept, offset + limit + 1)];
  const words = terms.filter((term) => term.text.length > 1).map((term) => spellingOf(term.text));
  const pattern = highlighter([...matches.spellings, ...words]);
  const hits = ordered.slice(offset, offset + limit).map(({ id, row, score }) => ({
    ...readHit(scope.store, id, row, pattern, SNIPPET_WIDTH),
    score: cited.has(id) ? score : rounded(score / (score + 0.6)),
    reasons: [cited.has(id) ? "cited by number" : exact.has(id) ? "contains every word" : "related"],
    isExact: exact.has(id),
  }));
  return { hits, exactCount: exact.size, hasMore: ordered.length > offset + limit, expansions };
}

function citedIn(scope: Scope, text: string): number[] {
  if (!/[\d０-９]/.test(text)) return [];
  return readCitations(text).flatMap((citation) => {
    const [target, through] = targetsOf(citation);
    const documents = target ? documentsByTarget(scope.store, target, through) : [];
    return documents.map(({ id }) => id).filter((id) => scope.has(id));
  });
}

/** Best first; across kinds, mixed so that one page has the explaining article and the clause behind it. */
function inReadingOrder(scope: Scope, candidates: Ranked[], count: number): Ranked[] {
  const byScore = (a: Ranked, b: Ranked): number => b.score - a.score || a.id - b.id;
  if (scope.kinds.length === 1) return candidates.sort(byScore).slice(0, count);
  const kindOf = ({ id }: Ranked): KindName => scope.sectionOf(id).kind;
  const article = candidates.sort(byScore).find((each) => kindOf(each) === "tax-answer");
  const grounds = new Set(
    (article ? linksFrom(scope.store, article.id) : [])
      .filter(({ target }) => !target.includes("#") && !target.startsWith("No."))
      .flatMap(({ target, through }) => documentsByTarget(scope.store, target, through ?? target).map(({ id }) => id)),
  );
  const waiting = candidates.map((each) => {
    const factor = USEFULNESS[kindOf(each)] * (grounds.has(each.id) ? CITED_BY_BEST_ARTICLE : 1);
    return { ...each, score: each.score * factor, title: undefined as string | undefined };
  });
  const titles = new Set<string>();
  const ordered: Ranked[] = [];
  while (ordered.length < count && waiting.length > 0) {
    const next = waiting.reduce((best, each) => (byScore(each, best) < 0 ? each : best));
    const isFirstLook = next.title === undefined;
    next.title ??= fold(headingWithPassage(scope.store, next.id, 0).title);
    // The Agency files the same ruling under each tax that it touches.
    if (isFirstLook && titles.has(next.title) && KINDS[kindOf(next)].layout !== "clauses") {
      next.score *= SAME_TITLE;
      continue;
    }
    titles.add(next.title);
    ordered.push(...waiting.splice(waiting.indexOf(next), 1));
    for (const each of waiting) if (kindOf(each) === kindOf(next)) each.score *= NEXT_OF_SAME_KIND;
  }
  return ordered;
}
