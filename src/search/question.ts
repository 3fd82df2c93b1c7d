import { taxesOf } from "../sources/index.ts";
import { bookByAbbr } from "../sources/nta/circulars/books.ts";
import { CITED_BY, GROUP, SIZE, STANDING, TITLE_LENGTH, TRAITS } from "../store/catalog.ts";
import {
  documentOfRow,
  FIRST_ASIDE,
  SERIAL_BITS,
  SERIAL_MASK,
  SLOT_MASK,
  TEXT_BIT,
  TITLE,
  textRow,
} from "../store/rows.ts";
import { sumOf } from "../support/arrays.ts";
import { bestRow, type Posting } from "./best.ts";
import type { Question, QuestionTerm } from "./question-terms.ts";
import type { KindScope, Scope } from "./scope.ts";
import { rowsWith } from "./term.ts";
import { WEIGHTS } from "./weights.ts";

/** By the slots of a document's head. Its labels are only ever looked up whole. */
const HEAD_WEIGHTS = [WEIGHTS.title, WEIGHTS.place, WEIGHTS.citingTitles, 0, 0];
const DOCUMENTS_PER_BUDGET = 12_000;
const STANDING_FACTORS = [1, 0.75, 0.35];

/** Scores a scope's documents against a question, by BM25 over titles, headings and passages. */
export class QuestionRanking {
  /** The documents that have any term. */
  readonly ids: number[] = [];
  private readonly postings: Posting[] = [];
  private readonly sums: Float32Array;
  private readonly titleSpans: Float32Array;
  private readonly groupFactors: number[][];
  /** The sum of a document that was full of every term. */
  private fullSum = 0;

  constructor(
    private readonly scope: Scope,
    { terms, taxes }: Question,
  ) {
    this.sums = new Float32Array(scope.size);
    this.titleSpans = new Float32Array(scope.size);
    this.groupFactors = scope.kindScopes.map((kindScope) => (kindScope ? groupFactorsOf(kindScope, taxes) : []));
    const frequencies = new Float32Array(scope.size);
    const allWeight = sumOf(terms, ({ weight }) => weight);
    const budget = WEIGHTS.budget * Math.max(1, scope.total / DOCUMENTS_PER_BUDGET);
    for (const term of terms) this.add(term, frequencies, Math.ceil((budget * term.weight) / allWeight));
  }

  /** From 0 to 1: how much of the question a document has. */
  shareOf(id: number): number {
    return (this.sums[this.scope.indexOf(id)] as number) / (this.fullSum || 1);
  }

  /** That share, raised or lowered by what the document is. 0 outside the scope's filter. */
  scoreOf(id: number, isExact: boolean): number {
    const { offset, catalog } = this.scope.kindScopeOf(id);
    const { traits } = catalog;
    const index = offset + (id & SERIAL_MASK);
    const at = (id & SERIAL_MASK) * TRAITS;
    const titleShare = Math.min(1, (this.titleSpans[index] as number) / ((traits[at + TITLE_LENGTH] as number) + 2));
    const cited = traits[at + CITED_BY] as number;
    const raised =
      1 +
      WEIGHTS.titleShare * titleShare +
      (cited && WEIGHTS.cited * Math.log(1 + cited)) +
      (isExact ? WEIGHTS.exact : 0);
    const groupFactor = this.groupFactors[id >> SERIAL_BITS]?.[traits[at + GROUP] as number] as number;
    const share = (this.sums[index] as number) / (this.fullSum || 1) + (isExact ? 0.02 : 0);
    return share * raised * groupFactor * (STANDING_FACTORS[traits[at + STANDING] as number] as number);
  }

  /** The passage that holds the most of the question. */
  passageOf(id: number): number | undefined {
    return bestRow(this.postings, textRow(id, 0), textRow(id, FIRST_ASIDE - 1));
  }

  /** The terms that some document has. */
  get words(): string[] {
    return this.postings.map(({ word }) => word);
  }

  private add(term: QuestionTerm, frequencies: Float32Array, most: number): void {
    const { scope, sums, titleSpans } = this;
    const { kindScopes } = scope;
    const { aside, opening, lengthEffect, saturation } = WEIGHTS;
    const rows = rowsWith(scope.store, scope.rows, term.text, { most });
    if (rows.length === most) return;
    const ids: number[] = [];
    for (const row of rows) {
      const kindScope = kindScopes[row >> 28];
      if (!kindScope) continue;
      const serial = (row >> 8) & SERIAL_MASK;
      const index = kindScope.offset + serial;
      const slot = row & SLOT_MASK;
      let frequency = aside;
      if ((row & TEXT_BIT) === 0) {
        frequency = HEAD_WEIGHTS[slot] as number;
        if (slot === TITLE) titleSpans[index] = (titleSpans[index] as number) + term.span;
      } else if (slot < FIRST_ASIDE) {
        const length = (kindScope.catalog.traits[serial * TRAITS + SIZE] as number) / kindScope.catalog.meanSize;
        frequency = 1 / (1 - lengthEffect + lengthEffect * length) + (slot === 0 ? opening : 0);
      }
      if (frequencies[index] === 0 && frequency > 0) ids.push(documentOfRow(row));
      frequencies[index] = (frequencies[index] as number) + frequency;
    }
    const worth = term.weight * Math.log(1 + (scope.total - ids.length + 0.5) / (ids.length + 0.5));
    for (const id of ids) {
      const index = scope.indexOf(id);
      const frequency = frequencies[index] as number;
      if (sums[index] === 0) this.ids.push(id);
      sums[index] = (sums[index] as number) + (worth * frequency) / (frequency + saturation);
      frequencies[index] = 0;
    }
    // A word of the asker's that no document has counts against them all.
    if (ids.length > 0 || term.isEvidence) this.fullSum += worth;
    if (ids.length > 0) this.postings.push({ word: term.text, rows, worth });
  }
}

function groupFactorsOf({ kind, catalog, isWanted }: KindScope, asked: Question["taxes"]): number[] {
  return catalog.groups.map(({ taxonomy }, group) => {
    const strength = Math.max(...taxesOf(kind, taxonomy).map((tax) => asked[tax] ?? 0));
    const isMinor = kind === "tsutatsu" && !bookByAbbr(taxonomy)?.basic;
    return isWanted[group] ? (1 + WEIGHTS.askedTax * strength) * (isMinor ? WEIGHTS.minorBook : 1) : 0;
  });
}
