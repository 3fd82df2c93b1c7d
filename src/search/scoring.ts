import type { Tax } from "../model/taxes.ts";
import {
  APPENDIX,
  CITED_BY,
  factOf,
  GROUP,
  HAS_AID,
  IN_FORCE,
  STANDING,
  TITLE_LENGTH,
  TRANSITIONAL,
} from "../store/catalog.ts";
import { serialOf, TOPICS } from "../store/rows.ts";
import { sumOf } from "../support/arrays.ts";
import { Best } from "./best.ts";
import type { Candidates } from "./candidates.ts";
import type { KindScope, Scope } from "./scope.ts";
import { KEYWORD_SCORE, QUESTION_SCORE } from "./weights.ts";

/** The scores of a search's candidates, in a flat array because a Map of thousands is slow. Other documents score 0. */
export class Scores {
  readonly ids: number[] = [];
  private readonly values: Float32Array;

  constructor(private readonly scope: Scope) {
    this.values = new Float32Array(scope.size);
  }

  add(id: number, index: number, score: number): void {
    this.ids.push(id);
    this.values[index] = score;
  }

  of(id: number): number {
    return this.values[this.scope.indexOf(id)] as number;
  }

  scale(id: number, factor: number): void {
    const index = this.scope.indexOf(id);
    this.values[index] = (this.values[index] as number) * factor;
  }

  /** Keeps a candidate off the page. */
  drop(id: number): void {
    this.values[this.scope.indexOf(id)] = 0;
  }
}

/** Step 2 of ranking a question: each candidate's share of it, raised or lowered by what the document is. */
export function questionScores(scope: Scope, candidates: Candidates): Scores {
  const { question, exact, inNamedBook, related, words, terms } = candidates;
  const weights = QUESTION_SCORE;
  const standing = {
    ...weights.standing,
    ...(question.asksForTransition && { transitional: weights.askedTransition }),
  };
  const groupFactors = scope.kindScopes.map((kindScope) => groupFactorsOf(kindScope, question.taxes));
  const scores = new Scores(scope);
  const lacking: number[] = [];
  const [aided, unaided] = [new Best(weights.aidsCompared), new Best(weights.aidsCompared)];
  const shareOfExact = (id: number): number =>
    weights.exactShare + (words.inHead(id, TOPICS) ? weights.topicShare / words.words.length : 0);
  const raiseOfExact = (id: number): number =>
    weights.exact +
    weights.aboutWords * words.relevanceOf(id) +
    (inNamedBook.size > 0 && inNamedBook.has(id) ? weights.inNamedBook : 0);
  const add = (id: number, isExact: boolean): void => {
    const { kind, catalog, offset } = scope.kindScopeOf(id);
    const index = offset + serialOf(id);
    const titleCover = Math.min(
      1,
      terms.titleSpanAt(index) / (factOf(catalog, id, TITLE_LENGTH) + weights.titlePadding),
    );
    const citations = factOf(catalog, id, CITED_BY);
    const raised =
      1 +
      weights.titleCover * titleCover +
      (citations && weights.citedBy * Math.log(1 + citations)) +
      (isExact ? raiseOfExact(id) : 0);
    const share = terms.shareAt(index) + (isExact ? shareOfExact(id) : 0);
    const groupFactor = groupFactors[kind.code]?.[factOf(catalog, id, GROUP)] as number;
    const score = share * raised * groupFactor * standingFactor(factOf(catalog, id, STANDING), standing);
    scores.add(id, index, score);
    if (factOf(catalog, id, HAS_AID)) {
      aided.offer(id, score);
      unaided.offer(id, score * terms.partFromTextAt(index));
    } else lacking.push(id);
  };
  for (const id of exact.ids) add(id, true);
  for (const id of related) add(id, false);
  // A document with no aid would be crowded out. It is raised by as much as aids raise this question's best documents.
  const [withAids = 0, without = 0] = [aided, unaided].map(({ items }) => sumOf(items, ({ score }) => score));
  if (without > 0) for (const id of lacking) scores.scale(id, (weights.withoutAid * withAids) / without);
  return scores;
}

/** Step 2 of ranking a keyword, for a document that contains every word. */
export function keywordScore(scope: Scope, id: number, relevanceOfWords: number, isNumbered: boolean): number {
  const { citedBy, standing, number } = KEYWORD_SCORE;
  const { kind, catalog } = scope.kindScopeOf(id);
  const citations = factOf(catalog, id, CITED_BY);
  const relevance = relevanceOfWords + (citedBy.most * citations) / (citations + citedBy.half);
  const score = relevance * standingFactor(factOf(catalog, id, STANDING), standing);
  return isNumbered ? number.base + score * number.part : score * kind.weight;
}

/** For each group of a kind's catalog, the factor that its tax gives. */
function groupFactorsOf({ kind, catalog }: KindScope, asked: Partial<Record<Tax, number>>): number[] {
  return catalog.groups.map(
    ({ taxonomy }) => 1 + QUESTION_SCORE.askedTax * Math.max(...kind.taxesOf(taxonomy).map((tax) => asked[tax] ?? 0)),
  );
}

function standingFactor(standing: number, factors: typeof KEYWORD_SCORE.standing): number {
  if (standing === IN_FORCE) return factors.inForce;
  if (standing === TRANSITIONAL) return factors.transitional;
  return standing === APPENDIX ? factors.appendix : factors.obsolete;
}
