import { fold } from "./fold.ts";

/** A text without what layout changes: widths, spaces, brackets and punctuation. */
export function lettersOf(text: string): string {
  return fold(text).replace(/[^\p{L}\p{N}]/gu, "");
}

/** The pairs of neighbouring letters in a text. Japanese has no spaces to find words by. */
export function pairsOf(text: string): Set<string> {
  const letters = lettersOf(text);
  return new Set(Array.from({ length: Math.max(1, letters.length - 1) }, (_, at) => letters.slice(at, at + 2)));
}

/** From 0 to 1: how much of `part` is in `whole`. */
export function shareIn(part: Set<string>, whole: Set<string>): number {
  return part.intersection(whole).size / part.size;
}

/** From 0 to 1, where 1 is the same text. */
export function likeness(a: Set<string>, b: Set<string>): number {
  return (2 * a.intersection(b).size) / (a.size + b.size);
}
