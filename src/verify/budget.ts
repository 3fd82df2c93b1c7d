import { LIMITS } from "../support/limits.ts";

/** Bounds the work on a draft. What is past it is reported as unchecked, in one entry. Repeats cost nothing. */
export class Budget {
  private readonly seen = { citations: new Set<string>(), wordings: new Set<string>() };
  /** The offset of the first thing that was passed over. */
  exceededAt?: number;

  allows(sort: "citations" | "wordings", key: string, at: number): boolean {
    const seen = this.seen[sort];
    if (seen.size < (sort === "citations" ? LIMITS.draftCitations : LIMITS.draftWordings)) seen.add(key);
    if (seen.has(key)) return true;
    this.exceededAt = Math.min(at, this.exceededAt ?? at);
    return false;
  }
}
