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
