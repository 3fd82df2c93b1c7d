import { lookUpFolded } from "../citations/abbreviations.ts";
import { plainForm, type Spelling, spellingOf } from "../japanese/spelling.ts";
import { foldNumbers, numberKey } from "../sources/nta/circulars/clause-number.ts";
import { GROUP, SIZE, TITLE_LENGTH, TRAITS } from "../store/catalog.ts";
import {
  documentOfRow,
  FIRST_ASIDE,
  type NUMBER,
  type RowRange,
  SERIAL_MASK,
  SLOT_MASK,
  TEXT_BIT,
  TITLE,
  TOPICS,
  textRow,
} from "../store/rows.ts";
import { bestRow, type Posting } from "./best.ts";
import type { Scope } from "./scope.ts";
import { rowsWith, wordsOf } from "./term.ts";

/** One word of a keyword: the folded word, and for an abbreviation its formal name too. */
export type Word = { text: string; spelling: Spelling }[];

const ASIDE_WEIGHT = 0.15;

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
  /** The bits `1 << slot` of the head rows that any word matched. */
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

  /** From 0 to 0.92: how far a document is about the words rather than mentions them. */
  relevanceOf(id: number): number {
    return (this.relevance[this.scope.indexOf(id)] as number) / this.words.length;
  }

  /** Whether a word stands in this slot of the document's head. */
  inHead(id: number, slot: typeof TITLE | typeof TOPICS | typeof NUMBER): boolean {
    return ((this.heads[this.scope.indexOf(id)] as number) & (1 << slot)) !== 0;
  }

  /** The passage that holds the most words. Undefined when they are only in the title. */
  passageOf(id: number): number | undefined {
    return bestRow(this.postings, textRow(id, 0), textRow(id, SLOT_MASK));
  }

  private narrow(word: Word, rows: number[]): void {
    const { scope, counts } = this;
    const done = this.postings.length;
    const passages = new Float32Array(scope.size);
    const heads = new Uint8Array(scope.size);
    const ids: number[] = [];
    for (const row of rows) {
      const kindScope = scope.kindScopes[row >> 28];
      const slot = row & SLOT_MASK;
      const isText = (row & TEXT_BIT) !== 0;
      // The headings above a clause and the titles that cite it are not its own words.
      if (!kindScope || (!isText && slot !== TITLE && slot < TOPICS)) continue;
      const serial = (row >> 8) & SERIAL_MASK;
      const index = kindScope.offset + serial;
      if (isText)
        passages[index] = (passages[index] as number) + (slot >= FIRST_ASIDE ? ASIDE_WEIGHT : slot === 0 ? 1.5 : 1);
      else heads[index] = (heads[index] as number) | (1 << slot);
      if (counts[index] !== done || (!isText && slot === TOPICS)) continue;
      if (!kindScope.isWanted[kindScope.catalog.traits[serial * TRAITS + GROUP] as number]) continue;
      counts[index] = done + 1;
      ids.push(documentOfRow(row));
    }
    const plainLength = plainForm(word[0]?.spelling ?? []).length;
    for (const id of ids) {
      const index = scope.indexOf(id);
      const head = heads[index] as number;
      const relevance =
        head & (1 << TITLE) ? inTitle(scope, id, plainLength, head) : inText(scope, id, passages[index] as number);
      this.relevance[index] = (this.relevance[index] as number) + relevance;
      this.heads[index] = (this.heads[index] as number) | head;
    }
    this.ids = ids;
    this.postings.push({ word: word[0]?.text ?? "", rows, worth: 1 });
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

/** Above 0.52, which no text reaches. */
function inTitle(scope: Scope, id: number, plainLength: number, head: number): number {
  return 0.52 + 0.2 * Math.min(1, plainLength / scope.trait(id, TITLE_LENGTH)) + (head & (1 << TOPICS) ? 0.2 : 0);
}

/** Below 0.42. */
function inText(scope: Scope, id: number, passages: number): number {
  const length = scope.trait(id, SIZE) / scope.kindScopeOf(id).catalog.meanSize;
  return 0.02 + (0.4 * passages) / (passages + 0.8 + 1.2 * length);
}

function lengthOf(word: Word): number {
  return word[0]?.text.length ?? 0;
}
