import { matchesAnywhere } from "../store/search-index.ts";
import type { Store } from "../store/store.ts";
import { fold } from "../text/fold.ts";
import { type Spelling, spellingOf } from "../text/spelling.ts";
import { phraseOf, WORD_BREAK } from "../text/tokens.ts";

const MOST_UNCHECKED_SPELLINGS = 8;

/** The words of a keyword, folded, each once. */
export function wordsOf(keyword: string): string[] {
  return [...new Set(fold(keyword.toWellFormed()).split(WORD_BREAK))].filter(Boolean);
}

/** An FTS5 query for the rows that contain a folded word in any of its spellings. Nothing in it is syntax. */
export function queryFor(store: Store, word: string, spelling: Spelling = spellingOf(word)): string {
  let written = [""];
  for (const forms of spelling) {
    // A long word has too many spellings to try, so those that the index cannot continue are dropped on the way.
    if (written.length > MOST_UNCHECKED_SPELLINGS) {
      written = written.filter((start) => matchesAnywhere(store, phraseOf(start)));
    }
    written = written.flatMap((start) => forms.map((form) => start + form));
  }
  return (written.length > 0 ? written : [word]).map(phraseOf).join(" OR ");
}
