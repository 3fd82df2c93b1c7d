import type { KindName } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import { CITED_BY, IN_FORCE, STANDING } from "../store/catalog.ts";
import { headRow, NUMBER, type RowRange, SLOT_MASK, TEXT_BIT, TITLE, TOPICS, textRow } from "../store/rows.ts";
import { firstRowContaining } from "../store/search-index.ts";
import { Best } from "./best.ts";
import { type Hit, readHit, rounded } from "./hit.ts";
import { Matches, type Word } from "./matches.ts";
import type { Scope } from "./scope.ts";
import { highlighter } from "./snippet.ts";
import { rowsWith } from "./term.ts";

const SNIPPET_WIDTH = 80;
const STANDING_FACTORS = [1, 0.65, 0.4];
const LONGEST_COMMON_WORD = 3;

/** The documents of one kind that contain every word, best first. */
export function searchKeyword(scope: Scope, words: Word[], limit: number): Hit[] {
  const inTitles = enoughTitles(scope, words, limit);
  const matches = inTitles ?? new Matches(scope, words);
  const { weight } = kindNamed(scope.kinds[0] as KindName);
  const best = new Best(limit);
  for (const id of matches.ids) {
    const cited = scope.trait(id, CITED_BY);
    const score =
      (matches.relevanceOf(id) + (0.08 * cited) / (cited + 5)) *
      (STANDING_FACTORS[scope.trait(id, STANDING)] as number);
    best.offer(id, matches.inHead(id, NUMBER) ? 1.25 + score / 4 : score * weight);
  }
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
      SNIPPET_WIDTH,
    );
    return { document, snippet, score: rounded(score), reasons };
  });
}

/** Any title outranks any text, so a word that fills the page from titles alone spares reading its thousands of passages. */
function enoughTitles(scope: Scope, words: Word[], limit: number): Matches | undefined {
  const [word] = words;
  if (words.length > 1 || word?.length !== 1 || (word[0]?.text.length ?? 0) > LONGEST_COMMON_WORD) return undefined;
  const [first] = scope.rows;
  const matches = new Matches(scope, words, [first, first + TEXT_BIT - 1]);
  return matches.ids.filter((id) => scope.trait(id, STANDING) === IN_FORCE).length >= limit ? matches : undefined;
}

function firstPassageWith({ store }: Scope, id: number, [form]: Word): number | undefined {
  const rows: RowRange = [textRow(id, 0), textRow(id, SLOT_MASK)];
  const { text = "", spelling } = form ?? {};
  const asWritten = /[a-z]/.test(text) ? undefined : firstRowContaining(store, rows, text);
  return asWritten ?? rowsWith(store, rows, text, { spelling, most: 1 })[0];
}
