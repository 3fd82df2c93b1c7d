import type { Scope } from "./scope.ts";

/** Some of a scope's documents, as flags in a flat array, because a Set of tens of thousands is slow. */
export class DocumentSet {
  readonly ids: number[] = [];
  private readonly flags: Uint8Array;

  constructor(
    private readonly scope: Scope,
    lists: number[][],
  ) {
    this.flags = new Uint8Array(scope.size);
    for (const ids of lists) {
      for (const id of ids) {
        const index = scope.indexOf(id);
        if (this.flags[index] === 0) this.ids.push(id);
        this.flags[index] = 1;
      }
    }
  }

  has(id: number): boolean {
    return this.flags[this.scope.indexOf(id)] === 1;
  }
}
