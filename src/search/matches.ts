import { lookUpFolded } from "../citations/abbreviations.ts";
import { fold, foldNumbers } from "../japanese/fold.ts";
import { plainForm, spellingOf, withOuterNumbersInDigits } from "../japanese/spelling.ts";
import { numberKey } from "../sources/nta/circulars/clause-number.ts";
import { factOf, SIZE, SIZE_UNIT, TITLE_LENGTH } from "../store/catalog.ts";
import { ASIDES, IN_OPENING, IN_TITLE, ONE_ASIDE, ONE_PASSAGE, PASSAGES } from "../store/occurrences.ts";
import { type RowText, rowsBetween } from "../store/row-texts.ts";
import {
  documentOfRow,
  fieldOfRow,
  headRowsOf,
  idOf,
  NUMBER,
  SERIAL_SHIFT,
  TITLE,
  TOPICS,
  textRowsOf,
} from "../store/rows.ts";
import { rowsLabelled } from "../store/word-rows.ts";
import { sumOf } from "../support/arrays.ts";
import { type Form, findWord, lookUpWord } from "./lookup.ts";
import { bestPassage, type FoundPassage, type RowFactor, type Sought } from "./passage.ts";
import type { KindScope, Scope } from "./scope.ts";
import { KEYWORD_SCORE } from "./weights.ts";
import { wordsOf } from "./words.ts";

/** One word of a keyword: the folded word, and for an abbreviation its formal name too. */
export type Word = [Form, ...Form[]];

/** Only a document's own words make it match, and not the headings above it, the titles that cite it or its aid. */
const OWN_WORDS = IN_TITLE | ASIDES | PASSAGES;
/** How much can be read in the time of one question to the index. */
const PER_LOOKUP = { documents: 3, characters: 2000 };

export function wordsWithNames(words: string[]): Word[] {
  const formOf = (text: string): Form => ({ text, spelling: spellingOf(text) });
  return words.map((word) => {
    const name = lookUpFolded(word);
    return [formOf(word), ...(name?.role === "abbr" ? wordsOf(name.entry.formal).slice(0, 1) : []).map(formOf)];
  });
}

/** The documents of a scope that contain every word, with what is known of where. */
export class Matches {
  ids: number[] = [];
  private hasNumber = false;
  private readonly sought: Sought[] = [];
  /** How many of the words so far each document has. */
  private readonly counts: Uint16Array;
  /** For each document, a flag for each field of its head that has any of the words. */
  private readonly heads: Uint8Array;
  private readonly relevance: Float32Array;
  /** Of the documents that are left, once reading them is quicker than asking the index for a common word. */
  private texts?: RowText[];

  constructor(
    private readonly scope: Scope,
    readonly words: Word[],
  ) {
    this.counts = new Uint16Array(scope.size);
    this.heads = new Uint8Array(scope.size);
    this.relevance = new Float32Array(scope.size);
    for (const word of words.toSorted((a, b) => precedence(b) - precedence(a))) {
      if (this.ids.length > 0) this.texts ??= textsIfFew(scope, this.ids, words.length - this.sought.length);
      this.narrow(word);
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

  /** Those that a word is the number of. */
  numbered(): number[] {
    return this.hasNumber ? this.ids.filter((id) => this.inHead(id, NUMBER)) : [];
  }

  /** The passage that holds the most words. Undefined when they are only in the title. */
  passageOf(id: number, factorOf?: RowFactor): FoundPassage | undefined {
    return bestPassage(this.scope.store, this.sought, textRowsOf(id), factorOf);
  }

  /** Keeps the documents that have this word too. */
  private narrow(word: Word): void {
    const { scope, counts, heads, relevance } = this;
    const [{ spelling }] = word;
    const done = this.sought.length;
    const isLeft = (row: number): boolean => counts[scope.indexOf(documentOfRow(row))] === done;
    const { occurrences, rows } = this.texts ? findWord(this.texts, word) : lookUpWord(scope, word, isLeft);
    const labels = labelsOf(scope, word);
    this.hasNumber ||= labels.values().some((label) => label & (1 << NUMBER));
    const wordLength = plainForm(spelling).length;
    const ids: number[] = [];
    const keep = (id: number, index: number, head: number, worth: number): void => {
      counts[index] = done + 1;
      heads[index] = (heads[index] as number) | head;
      relevance[index] = (relevance[index] as number) + worth;
      ids.push(id);
    };
    for (const { code, documents } of occurrences) {
      const kindScope = scope.kindScopes[code];
      const isFiltered = scope.period !== undefined || kindScope?.isWanted.includes(false);
      for (let at = 0; kindScope && at < documents.length; at++) {
        const found = documents[at] as number;
        const id = idOf(code, found >>> SERIAL_SHIFT);
        const index = kindScope.offset + (found >>> SERIAL_SHIFT);
        if ((found & OWN_WORDS) === 0 || counts[index] !== done || (isFiltered && !scope.has(id))) continue;
        const label = labels.size > 0 ? (labels.get(id) ?? 0) : 0;
        if (found & IN_TITLE) keep(id, index, label | (1 << TITLE), titleRelevance(kindScope, id, wordLength, label));
        else keep(id, index, label, textRelevance(kindScope, id, found));
      }
    }
    for (const [id, label] of labels) {
      if (label & (1 << NUMBER) && scope.has(id) && counts[scope.indexOf(id)] === done)
        keep(id, scope.indexOf(id), label, KEYWORD_SCORE.text.base);
    }
    this.ids = ids;
    this.sought.push({ spelling, worth: 1, rows });
  }
}

/**
 * Longer words go first: they are rarer, and a word that finds nothing ends the search. Numbers go last, since only
 * the text tells 三年 from 二十三年, and by then few documents are left to read.
 */
function precedence([{ text, spelling }]: Word): number {
  return withOuterNumbersInDigits(spelling) ? -1 / text.length : text.length;
}

function textsIfFew(scope: Scope, ids: number[], lookups: number): RowText[] | undefined {
  if (
    ids.length > lookups * PER_LOOKUP.documents ||
    sumOf(ids, (id) => scope.fact(id, SIZE)) * SIZE_UNIT > lookups * PER_LOOKUP.characters
  )
    return undefined;
  return ids
    .flatMap((id) => [...rowsBetween(scope.store, headRowsOf(id)), ...rowsBetween(scope.store, textRowsOf(id))])
    .map(({ row, text }) => ({ row, text: fold(text) }))
    .sort((a, b) => a.row - b.row);
}

/** The documents whose number or whose title's topic is the word, each with a flag for that field. */
function labelsOf({ store, rows }: Scope, word: Word): Map<number, number> {
  const labels = new Map<number, number>();
  for (const { text, spelling } of word) {
    const isNumber = /^旧?\d/.test(text) && /\d$/.test(text);
    for (const row of rowsLabelled(store, rows, isNumber ? numberKey(foldNumbers(text)) : plainForm(spelling)))
      labels.set(documentOfRow(row), (labels.get(documentOfRow(row)) ?? 0) | (1 << fieldOfRow(row)));
  }
  return labels;
}

function titleRelevance({ catalog }: KindScope, id: number, wordLength: number, label: number): number {
  const { base, cover, topic } = KEYWORD_SCORE.title;
  const covered = Math.min(1, wordLength / factOf(catalog, id, TITLE_LENGTH));
  return base + cover * covered + (label & (1 << TOPICS) ? topic : 0);
}

function textRelevance({ catalog }: KindScope, id: number, found: number): number {
  const { base, most, half, halfPerLength } = KEYWORD_SCORE.text;
  const { opening, aside } = KEYWORD_SCORE.passages;
  const passages =
    (found & PASSAGES) / ONE_PASSAGE + (found & IN_OPENING ? opening - 1 : 0) + ((found & ASIDES) / ONE_ASIDE) * aside;
  return base + (most * passages) / (passages + half + (halfPerLength * factOf(catalog, id, SIZE)) / catalog.meanSize);
}
