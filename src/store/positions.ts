import type { Entry } from "./records.ts";

const POSITIONS_PER_ENTRY = 10_000;

/** Orders the documents of a collection as its indexes and pages do. */
export function positionOf(entry: Entry, indexOnPage: number): number {
  return entry.position * POSITIONS_PER_ENTRY + indexOnPage;
}
