import { KINDS } from "../kinds/index.ts";
import { CITED_BY, SIZE, STANDING, TITLE_LENGTH } from "../store/catalog.ts";
import {
  documentOfRow,
  FIRST_ASIDE,
  headRow,
  NUMBER,
  SLOT_MASK,
  TEXT_BIT,
  TITLE,
  TOPICS,
  textRow,
} from "../store/rows.ts";
import { matchingRows } from "../store/search-index.ts";
import { lookUpFolded } from "../text/abbreviations.ts";
import { numberKey } from "../text/clause-number.ts";
import { fold } from "../text/fold.ts";
import { plainSpelling, type Spelling, spellingOf } from "../text/spelling.ts";
import { labelToken } from "../text/tokens.ts";
import { Best, bestRow, type Posting } from "./best.ts";
import { type Hit, readHit, rounded } from "./hit.ts";
import type { Scope } from "./scope.ts";
import { highlighter } from "./snippet.ts";
import { queryFor, wordsOf } from "./term.ts";

/** The folded ways to satisfy one word of a keyword: the word, and for an abbreviation its formal name. */
export type Word = string[];

/** The documents that contain every word, with what is known of where. Arrays are indexed as the scope numbers. */
export interface Matches {
  ids: number[];
  relevance: Float32Array;
  /** The bits `1 << slot` of the head rows that any word matched. */
  heads: Uint8Array;
  postings: Posting[];
  spellings: Spelling[];
}

const SNIPPET_WIDTH = 80;
const STANDING_FACTORS = [1, 0.8, 0.4];
const ASIDE_WEIGHT = 0.15;

/** The documents that contain every word, best first. */
export function searchKeyword(scope: Scope, words: Word[], limit: number): Hit[] {
  const matches = matchAll(scope, words);
  const { ids, relevance, heads, spellings } = matches;
  const best = new Best(limit);
  for (const id of ids) {
    const index = scope.indexOf(id);
    const standing = STANDING_FACTORS[scope.trait(id, STANDING)] as number;
    const cited = scope.trait(id, CITED_BY);
    const score = ((relevance[index] as number) + (0.08 * cited) / (cited + 5)) * standing;
    best.offer(
      id,
      (heads[index] as number) & (1 << NUMBER) ? 1.25 + score / 4 : score * KINDS[scope.sectionOf(id).kind].weight,
    );
  }
  const pattern = highlighter(spellings);
  return best.items.map(({ id, score }) => {
    const head = heads[scope.indexOf(id)] as number;
    const reasons = head & (1 << NUMBER) ? ["clause exact match"] : [];
    if (head & (1 << TITLE)) reasons.push(head & (1 << TOPICS) ? "title is about the keyword" : "title match");
    const row = rowOfHit(matches, id) ?? (head & (1 << TITLE) ? headRow(id, TITLE) : textRow(id, 0));
    return { ...readHit(scope.store, id, row, pattern, SNIPPET_WIDTH), score: rounded(score), reasons };
  });
}

/** The passage of a match that holds the most words. Undefined when they are only in its title. */
export function rowOfHit({ postings }: Matches, id: number): number | undefined {
  return bestRow(postings, textRow(id, 0), textRow(id, SLOT_MASK));
}

/** An abbreviation also finds the formal name. */
export function wordsWithNames(words: string[]): Word[] {
  return words.map((word) => {
    const name = lookUpFolded(word);
    return name?.role === "abbr" ? [word, ...wordsOf(name.entry.formal).slice(0, 1)] : [word];
  });
}

/** The matches whose own number is one of the words. */
export function numberedHits(scope: Scope, { ids, heads }: Matches): number[] {
  return ids.filter((id) => (heads[scope.indexOf(id)] as number) & (1 << NUMBER));
}

export function matchAll(scope: Scope, words: Word[]): Matches {
  const matched = new Uint16Array(scope.size);
  const heads = new Uint8Array(scope.size);
  const relevance = new Float32Array(scope.size);
  const result: Matches = { ids: [], relevance, heads, postings: [], spellings: [] };
  // Longer words first: they are rarer, and a word that finds nothing ends the search.
  for (const [done, word] of words.toSorted((a, b) => (b[0]?.length ?? 0) - (a[0]?.length ?? 0)).entries()) {
    const rows = rowsOf(scope, word, result.spellings);
    const passages = new Float32Array(scope.size);
    const wordHeads = new Uint8Array(scope.size);
    const ids: number[] = [];
    for (const row of rows) {
      const id = documentOfRow(row);
      const slot = row & SLOT_MASK;
      const isText = (row & TEXT_BIT) !== 0;
      if (!scope.has(id) || (!isText && slot !== TITLE && slot < TOPICS)) continue;
      const index = scope.indexOf(id);
      if (isText)
        passages[index] = (passages[index] as number) + (slot >= FIRST_ASIDE ? ASIDE_WEIGHT : slot === 0 ? 1.5 : 1);
      else wordHeads[index] = (wordHeads[index] as number) | (1 << slot);
      if (matched[index] !== done || (!isText && slot === TOPICS)) continue;
      matched[index] = done + 1;
      ids.push(id);
    }
    for (const id of ids) {
      const index = scope.indexOf(id);
      const share =
        aboutness(scope, id, word[0]?.length ?? 0, wordHeads[index] as number, passages[index] as number) /
        words.length;
      relevance[index] = (relevance[index] as number) + share;
      heads[index] = (heads[index] as number) | (wordHeads[index] as number);
    }
    result.ids = ids;
    result.postings.push({ word: word[0] ?? "", rows, worth: 1 });
    if (ids.length === 0) break;
  }
  return result;
}

function rowsOf({ store, rows }: Scope, word: Word, spellings: Spelling[]): number[] {
  const queries = word.map((form) => {
    const spelling = spellingOf(form);
    spellings.push(spelling);
    return queryFor(store, form, spelling);
  });
  const [typed = ""] = word;
  const label = /^旧?\d/.test(typed) && /\d$/.test(typed) ? numberKey(fold(typed)) : plainSpelling(typed);
  return matchingRows(store, `${queries.join(" OR ")} OR "${labelToken(label)}"`, rows);
}

/** From 0 to 0.92: how far a document is about a word rather than mentions it. Any title outranks any text. */
function aboutness(scope: Scope, id: number, wordLength: number, heads: number, passages: number): number {
  const length = scope.trait(id, SIZE) / scope.sectionOf(id).catalog.meanSize;
  const inText = passages / (passages + 0.8 + 1.2 * length);
  if (!(heads & (1 << TITLE))) return 0.02 + 0.4 * inText;
  const shareOfTitle = Math.min(1, wordLength / scope.trait(id, TITLE_LENGTH));
  return 0.52 + 0.12 * shareOfTitle + (heads & (1 << TOPICS) ? 0.18 : 0) + 0.1 * inText;
}
