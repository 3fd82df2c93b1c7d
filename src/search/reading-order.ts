import { fold } from "../japanese/fold.ts";
import { kindNamed } from "../sources/index.ts";
import { documentsByTarget, headingWithPassage } from "../store/documents.ts";
import { linksFrom } from "../store/links.ts";
import { kindOfId, SERIAL_BITS } from "../store/rows.ts";
import { Best, type Scored } from "./best.ts";
import type { Scope } from "./scope.ts";

const NEXT_OF_SAME_KIND = 0.9;
const SAME_TITLE = 0.6;
const FIRST_GROUND = 0.5;
// Room for repeated titles to sink, so that a later page continues an earlier one.
const SPARE = 20;

/** The first `count` documents, best first. Kinds are mixed, so that a page has an article and the clause behind it. */
export function inReadingOrder(scope: Scope, ids: number[], scoreOf: (id: number) => number, count: number): Scored[] {
  const isMixed = scope.kinds.length > 1;
  const lists = scope.kindScopes.map(() => new Best(isMixed ? count + SPARE : count));
  for (const id of ids) lists[id >> SERIAL_BITS]?.offer(id, scoreOf(id));
  const queues = lists.flatMap(({ items }) => (items[0] ? { kind: kindOfId(items[0].id), items, factor: 1 } : []));
  if (!isMixed) return queues[0]?.items ?? [];

  const article = queues.find(({ kind }) => kind === "tax-answer")?.items[0];
  const clauses = queues.find(({ kind }) => kind === "tsutatsu");
  if (article && clauses) {
    // An article names its main ground first.
    const grounds = clausesCitedBy(scope, article.id).map((id, order) => ({
      id,
      score: scoreOf(id) * (1 + FIRST_GROUND / (1 + order)),
    }));
    const others = clauses.items.filter(({ id }) => !grounds.some((ground) => ground.id === id));
    clauses.items = [...grounds.filter(({ score }) => score > 0), ...others].sort(byScore);
  }
  const titles = new Set<string>();
  const sunk = new Set<number>();
  const ordered: Scored[] = [];
  const headScore = ({ kind, items, factor }: (typeof queues)[number]): number =>
    (items[0]?.score ?? 0) * factor * kindNamed(kind).usefulness;
  while (ordered.length < count && queues.some(({ items }) => items.length > 0)) {
    const queue = queues.reduce((best, each) => (headScore(each) > headScore(best) ? each : best));
    const score = headScore(queue);
    const next = queue.items.shift() as Scored;
    // The Agency files the same ruling under each tax that it touches, and titles every amendment alike.
    const title = queue.kind === "tsutatsu" ? String(next.id) : fold(headingWithPassage(scope.store, next.id, 0).title);
    if (titles.has(title) && !sunk.has(next.id)) {
      sunk.add(next.id);
      queue.items = [...queue.items, { id: next.id, score: next.score * SAME_TITLE }].sort(byScore);
      continue;
    }
    titles.add(title);
    ordered.push({ id: next.id, score });
    // The penalty levels off, or deep pages would prefer any other kind's noise.
    queue.factor = Math.max(0.5, queue.factor * NEXT_OF_SAME_KIND);
  }
  return ordered;
}

function clausesCitedBy(scope: Scope, article: number): number[] {
  const cited = linksFrom(scope.store, article)
    .filter(({ target }) => /通\D{0,3}\d/.test(target) && !target.includes("#"))
    .flatMap(({ target, through }) => documentsByTarget(scope.store, target, through ?? target));
  return [...new Set(cited.map(({ id }) => id))].filter((id) => scope.has(id));
}

function byScore(a: Scored, b: Scored): number {
  return b.score - a.score;
}
