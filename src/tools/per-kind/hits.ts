import { type IndexMark, indexMark } from "../../library/describe/index-mark.ts";
import { type Summary, summaryOf } from "../../library/describe/summary.ts";
import type { Hit } from "../../search/hit.ts";
import { urlOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";

export interface HitRow extends Summary, IndexMark {
  snippet: string;
  score: number;
  scoreReasons: string[];
}

/** What the results of the six keyword searches share. */
export function hitRow(store: Store, { document, snippet, score, reasons }: Hit): HitRow {
  const summary = summaryOf(document, urlOf(store, document));
  return { ...summary, snippet, score, scoreReasons: reasons, ...indexMark(document.withdrawnAt) };
}
