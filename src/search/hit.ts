import { type Heading, headingOf } from "../store/documents.ts";
import { rowText } from "../store/row-texts.ts";
import type { Store } from "../store/store.ts";
import type { FoundPassage } from "./passage.ts";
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
  { row, text = rowText(store, row) }: FoundPassage,
  words: Highlighter,
  width: number,
): Pick<Hit, "document" | "snippet"> & { offset: number } {
  const document = headingOf(store, id);
  return { document, ...focusOn(text ?? document.title, words, width) };
}

export function rounded(score: number): number {
  return Math.round(score * 1000) / 1000;
}
