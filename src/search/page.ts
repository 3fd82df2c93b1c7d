import { fold } from "../japanese/fold.ts";
import type { Kind } from "../model/kind.ts";
import { DAY } from "../store/catalog.ts";
import { headingOf, idsByTarget } from "../store/documents.ts";
import { linksFrom } from "../store/links.ts";
import { kindCodeOf } from "../store/rows.ts";
import { Best, type Scored } from "./best.ts";
import type { DocumentSet } from "./document-set.ts";
import type { Scope } from "./scope.ts";
import type { Scores } from "./scoring.ts";
import { PAGE } from "./weights.ts";

/** The best documents of one kind that are not on the page yet. */
interface Queue {
  kind: Kind;
  items: Scored[];
  /** Falls with each result that the kind has had. */
  factor: number;
  step: number;
}

/** Step 3 of ranking: the first `count` documents. Kinds are mixed, so that a page has an article and its clause. */
export function arrangePage(scope: Scope, scores: Scores, count: number, text: string): Scored[] {
  const isMixed = scope.kinds.length > 1;
  const best = scope.kindScopes.map(() => new Best(isMixed ? count + PAGE.spare : count));
  for (const id of scores.ids) best[kindCodeOf(id)]?.offer(id, scores.of(id));
  const queues = scope.kindScopes.flatMap(({ kind }) => {
    const isNamed = kind.cue?.test(text);
    const step = kind.isLong && !isNamed ? PAGE.nextOfLongKind : PAGE.nextOfKind;
    return { kind, items: (best[kind.code] as Best).items, factor: isNamed ? PAGE.askedKind : 1, step };
  });
  for (const queue of queues.filter(({ kind }) => kind.hasEditions)) raiseParent(scope, queue, scores);
  if (!isMixed) return queues[0]?.items ?? [];
  raiseGrounds(scope, queues, scores);
  return interleave(scope, queues, count);
}

/** Step 3 for `--sort date`: the good matches, newest first. A loose match must not lead for being new. */
export function arrangeByDate(scope: Scope, scores: Scores, exact: DocumentSet): Scored[] {
  const all = scores.ids.map((id) => ({ id, score: scores.of(id) })).filter(({ score }) => score > 0);
  const least = PAGE.leastOfBestByDate * all.reduce((best, { score }) => Math.max(best, score), 0);
  return all
    .filter(({ id, score }) => (exact.ids.length > 0 ? exact.has(id) : score >= least))
    .sort((a, b) => scope.fact(b.id, DAY) - scope.fact(a.id, DAY) || byScore(a, b));
}

/** Raises the clauses that the best article rests on. */
function raiseGrounds(scope: Scope, queues: Queue[], scores: Scores): void {
  const article = queues.find(({ kind }) => kind.listsGrounds)?.items[0];
  if (!article) return;
  const cited = linksFrom(scope.store, article.id).flatMap(({ target, through }) =>
    idsByTarget(scope.store, target, through ?? target),
  );
  for (const queue of queues.filter(({ kind }) => kind.hasBooks)) {
    const grounds = [...new Set(cited)].filter((id) => kindCodeOf(id) === queue.kind.code && scope.has(id));
    const raised = grounds.map((id, order) => ({ id, score: scores.of(id) * (1 + PAGE.ground / (1 + order)) }));
    const others = queue.items.filter(({ id }) => !grounds.includes(id));
    queue.items = [...raised.filter(({ score }) => score > 0), ...others].sort(byScore);
  }
}

/** An order's article opens by citing the article of the act that it carries out, and cannot be read without it. */
function raiseParent(scope: Scope, queue: Queue, scores: Scores): void {
  const [best] = queue.items;
  const [link] = best ? linksFrom(scope.store, best.id) : [];
  const [parent] = link ? idsByTarget(scope.store, link.target) : [];
  if (!best || parent === undefined || kindCodeOf(parent) !== queue.kind.code || scores.of(parent) === 0) return;
  if (scope.groupOf(parent) === scope.groupOf(best.id)) return;
  const raised = { id: parent, score: Math.max(scores.of(parent), best.score * PAGE.parentOfBest) };
  queue.items = [...queue.items.filter(({ id }) => id !== parent), raised].sort(byScore);
}

/** Takes the best of the queues' next documents, again and again. */
function interleave({ store }: Scope, queues: Queue[], count: number): Scored[] {
  const page: Scored[] = [];
  const titles = new Set<string>();
  const lowered = new Set<number>();
  while (page.length < count && queues.some(({ items }) => items.length > 0)) {
    const queue = queues.reduce((best, each) => (nextScore(each) > nextScore(best) ? each : best));
    const score = nextScore(queue);
    const next = queue.items.shift() as Scored;
    // Every amendment of a circular has the same title. Clauses that share a title are different rules.
    const title = queue.kind.hasBooks ? String(next.id) : fold(headingOf(store, next.id).title);
    if (titles.has(title) && !lowered.has(next.id)) {
      lowered.add(next.id);
      queue.items = [...queue.items, { id: next.id, score: next.score * PAGE.repeatedTitle }].sort(byScore);
      continue;
    }
    titles.add(title);
    page.push({ id: next.id, score });
    queue.factor = Math.max(PAGE.leastKindFactor, queue.factor * queue.step);
  }
  return page;
}

function nextScore({ kind, items, factor }: Queue): number {
  return (items[0]?.score ?? 0) * factor * kind.usefulness;
}

function byScore(a: Scored, b: Scored): number {
  return b.score - a.score;
}
