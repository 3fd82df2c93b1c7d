import { LIMITS } from "../support/limits.ts";

/** Bounds the work on a draft. What is past it is reported as unchecked, in one entry. */
export class Budget {
  private readonly counts = { citations: 0, quotations: 0 };
  private readonly wordings = new Set<string>();
  /** The offset of the first thing that was passed over. */
  exceededAt?: number;

  allows(sort: "citations" | "quotations", at: number): boolean {
    return this.counts[sort]++ < LIMITS.draftCitations || this.passOver(at);
  }

  /** Comparing words with a source is the slow part. A repeat costs nothing. */
  allowsComparing(wording: string, at: number): boolean {
    if (this.wordings.size < LIMITS.draftWordings) this.wordings.add(wording);
    return this.wordings.has(wording) || this.passOver(at);
  }

  passOver(at: number): false {
    this.exceededAt = Math.min(at, this.exceededAt ?? at);
    return false;
  }
}
