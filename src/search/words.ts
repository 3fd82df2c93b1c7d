import { fold } from "../japanese/fold.ts";
import { WORD_BREAK } from "../japanese/tokens.ts";

/** The words of a keyword, folded, each once. */
export function wordsOf(keyword: string): string[] {
  const words = fold(keyword.toWellFormed()).split(WORD_BREAK);
  // Japanese quotation marks round a whole word are typed as " is.
  return [
    ...new Set(words.map((word) => (/^[「『“][^「」『』]+[」』”]$/.test(word) ? word.slice(1, -1) : word))),
  ].filter(Boolean);
}
