import { headRow, TITLE, TOPICS, textRow } from "../store/rows.ts";
import { Best } from "./best.ts";
import { type Hit, readHit, rounded } from "./hit.ts";
import { Matches, type Word } from "./matches.ts";
import type { Scope } from "./scope.ts";
import { keywordScore } from "./scoring.ts";
import { highlighter } from "./snippet.ts";
import { PAGE } from "./weights.ts";

/** The documents of one kind that contain every word, best first. */
export function searchKeyword(scope: Scope, words: Word[], limit: number): Hit[] {
  const matches = new Matches(scope, words);
  const best = new Best(limit);
  const numbered = matches.numbered();
  for (const id of matches.ids) best.offer(id, keywordScore(scope, id, matches.relevanceOf(id), numbered.includes(id)));
  const pattern = highlighter(words.flat().map(({ spelling }) => spelling));
  return best.items.map(({ id, score }) => {
    const reasons = numbered.includes(id) ? ["clause exact match"] : [];
    const isInTitle = matches.inHead(id, TITLE);
    if (isInTitle) reasons.push(matches.inHead(id, TOPICS) ? "title is about the keyword" : "title match");
    const { document, snippet } = readHit(
      scope.store,
      id,
      matches.passageOf(id) ?? { row: isInTitle ? headRow(id, TITLE) : textRow(id, 0) },
      pattern,
      PAGE.snippetWidth.keyword,
    );
    return { document, snippet, score: rounded(score), reasons };
  });
}
