import { type Heading, headingWithPassage } from "../store/documents.ts";
import type { Store } from "../store/store.ts";
import { focusOn, type Highlighter } from "./snippet.ts";

export interface Hit {
  document: Heading;
  /** From 0 to 1.5. */
  score: number;
  reasons: string[];
  snippet: string;
}

/** A hit's heading, and a snippet from one of its rows or else from its title. */
export function readHit(
  store: Store,
  id: number,
  row: number,
  words: Highlighter,
  width: number,
): Pick<Hit, "document" | "snippet"> & { offset: number } {
  const document = headingWithPassage(store, id, row);
  return { document, ...focusOn(document.passage ?? document.title, words, width) };
}

export function rounded(score: number): number {
  return Math.round(score * 1000) / 1000;
}
