import { firstIndexWhere } from "../text/bisect.ts";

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

/** The part of a sorted list of rows from `first` to `last`. */
export function rowsWithin(rows: number[], first: number, last: number): number[] {
  const start = firstIndexWhere(rows.length, (index) => (rows[index] as number) >= first);
  let end = start;
  while (end < rows.length && (rows[end] as number) <= last) end++;
  return rows.slice(start, end);
}
