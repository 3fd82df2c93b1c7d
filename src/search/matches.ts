import { lookUpFolded } from "../citations/abbreviations.ts";
import { plainForm, type Spelling, spellingOf } from "../japanese/spelling.ts";
import { foldNumbers, numberKey } from "../sources/nta/circulars/clause-number.ts";
import { TITLE_LENGTH } from "../store/catalog.ts";
import {
  ASIDE,
  documentOfRow,
  fieldOfRow,
  NUMBER,
  OPENING,
  type RowRange,
  TITLE,
  TOPICS,
  textRowsOf,
} from "../store/rows.ts";
import { bestRow, type Posting, type RowFactor } from "./best.ts";
import type { Scope } from "./scope.ts";
import { rowsWith, wordsOf } from "./term.ts";
import { KEYWORD_SCORE } from "./weights.ts";

/** One word of a keyword: the folded word, and for an abbreviation its formal name too. */
export type Word = { text: string; spelling: Spelling }[];

export function wordsWithNames(words: string[]): Word[] {
  return words.map((word) => {
    const name = lookUpFolded(word);
    const forms = name?.role === "abbr" ? [word, ...wordsOf(name.entry.formal).slice(0, 1)] : [word];
    return forms.map((text) => ({ text, spelling: spellingOf(text) }));
  });
}

/** The documents of a scope that contain every word, with what is known of where. */
export class Matches {
  ids: number[] = [];
  private readonly postings: Posting[] = [];
  /** How many of the words so far each document has. */
  private readonly counts: Uint16Array;
  /** For each document, a flag for each field of its head that has any of the words. */
  private readonly heads: Uint8Array;
  private readonly relevance: Float32Array;

  constructor(
    private readonly scope: Scope,
    readonly words: Word[],
    rows: RowRange = scope.rows,
  ) {
    this.counts = new Uint16Array(scope.size);
    this.heads = new Uint8Array(scope.size);
    this.relevance = new Float32Array(scope.size);
    // Longer words first: they are rarer, and a word that finds nothing ends the search.
    for (const word of words.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
      this.narrow(word, rowsOf(scope, word, rows));
      if (this.ids.length === 0) break;
    }
  }

  /** How far a document is about the words rather than mentions them. */
  relevanceOf(id: number): number {
    return (this.relevance[this.scope.indexOf(id)] as number) / this.words.length;
  }

  /** Whether a word stands in this field of the document's head. */
  inHead(id: number, field: typeof TITLE | typeof TOPICS | typeof NUMBER): boolean {
    return ((this.heads[this.scope.indexOf(id)] as number) & (1 << field)) !== 0;
  }

  /** The passage that holds the most words. Undefined when they are only in the title. */
  passageOf(id: number, factorOf?: RowFactor): number | undefined {
    return bestRow(this.postings, textRowsOf(id), factorOf);
  }

  /** Keeps the documents that have this word too, given the rows that hold it. */
  private narrow(word: Word, rows: number[]): void {
    const { scope, counts } = this;
    const done = this.postings.length;
    const passages = new Float32Array(scope.size);
    const heads = new Uint8Array(scope.size);
    const ids: number[] = [];
    const { opening, aside } = KEYWORD_SCORE.passages;
    for (const row of rows) {
      const id = documentOfRow(row);
      const index = scope.indexOf(id);
      if (index < 0) continue;
      const field = fieldOfRow(row);
      if (field >= OPENING)
        passages[index] = (passages[index] as number) + (field === ASIDE ? aside : field === OPENING ? opening : 1);
      else heads[index] = (heads[index] as number) | (1 << field);
      // Only a document's own words make it match, and not the headings above it or the titles that cite it.
      const isOwnWord = field >= OPENING || field === TITLE || field === NUMBER;
      if (!isOwnWord || counts[index] !== done || !scope.has(id)) continue;
      counts[index] = done + 1;
      ids.push(id);
    }
    const plainLength = plainForm(word[0]?.spelling ?? []).length;
    for (const id of ids) {
      const index = scope.indexOf(id);
      const head = heads[index] as number;
      const relevance =
        head & (1 << TITLE)
          ? titleRelevance(scope, id, plainLength, head)
          : textRelevance(scope, id, passages[index] as number);
      this.relevance[index] = (this.relevance[index] as number) + relevance;
      this.heads[index] = (this.heads[index] as number) | head;
    }
    this.ids = ids;
    this.postings.push({ rows, worth: 1 });
  }
}

function rowsOf({ store }: Scope, word: Word, range: RowRange): number[] {
  const [typed = [], formal] = word.map(({ text, spelling }) => {
    const isNumber = /^旧?\d/.test(text) && /\d$/.test(text);
    return rowsWith(store, range, text, {
      spelling,
      label: isNumber ? numberKey(foldNumbers(text)) : plainForm(spelling),
    });
  });
  return formal ? [...new Set([...typed, ...formal])].sort((a, b) => a - b) : typed;
}

function titleRelevance(scope: Scope, id: number, wordLength: number, head: number): number {
  const { base, cover, topic } = KEYWORD_SCORE.title;
  return base + cover * Math.min(1, wordLength / scope.fact(id, TITLE_LENGTH)) + (head & (1 << TOPICS) ? topic : 0);
}

function textRelevance(scope: Scope, id: number, passages: number): number {
  const { base, most, half, halfPerLength } = KEYWORD_SCORE.text;
  return base + (most * passages) / (passages + half + halfPerLength * scope.relativeLength(id));
}

function lengthOf(word: Word): number {
  return word[0]?.text.length ?? 0;
}
