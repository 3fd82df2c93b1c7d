import type { KindName } from "../model/document.ts";
import { IN_FORCE, STANDING } from "../store/catalog.ts";
import { headRow, headRowsOfKind, NUMBER, TITLE, TOPICS, textRow, textRowsOf } from "../store/rows.ts";
import { firstRowContaining } from "../store/search-index.ts";
import { Best } from "./best.ts";
import { type Hit, readHit, rounded } from "./hit.ts";
import { Matches, type Word } from "./matches.ts";
import type { Scope } from "./scope.ts";
import { keywordScore } from "./scoring.ts";
import { highlighter } from "./snippet.ts";
import { rowsWith } from "./term.ts";
import { PAGE } from "./weights.ts";

/** Longer words are seldom in enough titles to make the shortcut worth trying. */
const LONGEST_COMMON_WORD = 3;

/** The documents of one kind that contain every word, best first. */
export function searchKeyword(scope: Scope, words: Word[], limit: number): Hit[] {
  const inTitles = enoughTitles(scope, words, limit);
  const matches = inTitles ?? new Matches(scope, words);
  const best = new Best(limit);
  for (const id of matches.ids) best.offer(id, keywordScore(scope, matches, id));
  const pattern = highlighter(words.flat().map(({ spelling }) => spelling));
  return best.items.map(({ id, score }) => {
    const reasons = matches.inHead(id, NUMBER) ? ["clause exact match"] : [];
    const isInTitle = matches.inHead(id, TITLE);
    if (isInTitle) reasons.push(matches.inHead(id, TOPICS) ? "title is about the keyword" : "title match");
    const passage = inTitles ? firstPassageWith(scope, id, words[0] as Word) : matches.passageOf(id);
    const { document, snippet } = readHit(
      scope.store,
      id,
      passage ?? (isInTitle ? headRow(id, TITLE) : textRow(id, 0)),
      pattern,
      PAGE.snippetWidth.keyword,
    );
    return { document, snippet, score: rounded(score), reasons };
  });
}

/** Any title outranks any text, so a word that fills the page from titles alone spares reading its thousands of passages. */
function enoughTitles(scope: Scope, words: Word[], limit: number): Matches | undefined {
  const [word] = words;
  if (words.length > 1 || word?.length !== 1 || (word[0]?.text.length ?? 0) > LONGEST_COMMON_WORD) return undefined;
  const matches = new Matches(scope, words, headRowsOfKind(scope.kinds[0] as KindName));
  return matches.ids.filter((id) => scope.fact(id, STANDING) === IN_FORCE).length >= limit ? matches : undefined;
}

function firstPassageWith({ store }: Scope, id: number, [form]: Word): number | undefined {
  const rows = textRowsOf(id);
  const { text = "", spelling } = form ?? {};
  const asWritten = /[a-z]/.test(text) ? undefined : firstRowContaining(store, rows, text);
  return asWritten ?? rowsWith(store, rows, text, { spelling, most: 1 })[0];
}
