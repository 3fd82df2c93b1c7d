import type { RowRange } from "../store/rows.ts";
import { firstIndexWhere } from "../support/bisect.ts";

export interface Scored {
  id: number;
  score: number;
}

/** Keeps the best few of many, without sorting them all. Of equal scores, the first offered stays ahead. */
export class Best {
  readonly items: Scored[] = [];
  private floor = 0;

  constructor(private readonly limit: number) {}

  offer(id: number, score: number): void {
    if (score <= this.floor) return;
    const { items } = this;
    let at = items.length;
    while (at > 0 && (items[at - 1] as Scored).score < score) at--;
    items.splice(at, 0, { id, score });
    if (items.length > this.limit) items.pop();
    if (items.length === this.limit) this.floor = (items.at(-1) as Scored).score;
  }
}

/** The rows that hold a word, in order. */
export interface Posting {
  rows: number[];
  worth: number;
}

/** Scales what a row's words are worth. */
export type RowFactor = (row: number) => number;

/** Of a range of rows in one document, the first of those whose words are worth the most. */
export function bestRow(postings: Posting[], [first, last]: RowRange, factorOf?: RowFactor): number | undefined {
  const sums: number[] = [];
  let best = -1;
  for (const { rows, worth } of postings) {
    let at = firstIndexWhere(rows.length, (index) => (rows[index] as number) >= first);
    for (; at < rows.length && (rows[at] as number) <= last; at++) {
      const slot = (rows[at] as number) - first;
      const sum = (sums[slot] ?? 0) + worth * (factorOf?.(first + slot) ?? 1);
      sums[slot] = sum;
      if (best < 0 || sum > (sums[best] as number)) best = slot;
    }
  }
  return best < 0 ? undefined : first + best;
}
