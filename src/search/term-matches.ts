import { type Spelling, spellingOf } from "../japanese/spelling.ts";
import {
  ASIDE,
  BODY,
  bodyRowsOf,
  CITING_TITLES,
  documentOfRow,
  fieldOfRow,
  kindCodeOf,
  OPENING,
  PLACE,
  TITLE,
} from "../store/rows.ts";
import { sumOf } from "../support/arrays.ts";
import { bestRow, type Posting, type RowFactor } from "./best.ts";
import type { QuestionTerm } from "./question.ts";
import type { Scope } from "./scope.ts";
import { rowsWith } from "./term.ts";
import { BM25, CANDIDATES, FIELD } from "./weights.ts";

/** The fields whose weight does not depend on the document's length. One that is not here counts for nothing. */
const FIELD_WEIGHTS: number[] = Object.assign([], {
  [TITLE]: FIELD.title,
  [PLACE]: FIELD.place,
  [CITING_TITLES]: FIELD.citingTitles,
  [ASIDE]: FIELD.aside,
});

/** The documents that have any term of a question, and by BM25 how much of it. The scope's filter is not applied. */
export class TermMatches {
  readonly ids: number[] = [];
  /** The terms that some document has. */
  readonly found: { term: QuestionTerm; spelling: Spelling }[] = [];
  private readonly postings: Posting[] = [];
  private readonly sums: Float32Array;
  private readonly titleSpans: Float32Array;
  /** The sum that a document full of every term would reach. */
  private fullSum = 0;
  /** How many documents have a say in how rare a term is. */
  private readonly total: number;
  /** By the kind's code. */
  private readonly isSidelined: boolean[] = [];

  constructor(
    private readonly scope: Scope,
    terms: QuestionTerm[],
  ) {
    this.sums = new Float32Array(scope.size);
    this.titleSpans = new Float32Array(scope.size);
    const frequencies = new Float32Array(scope.size);
    const allWeight = sumOf(terms, ({ weight }) => weight);
    const ranges = scope.ranges();
    this.total = sumOf(ranges, ({ count, isSidelined }) => (isSidelined ? 0 : count));
    for (const { kind } of scope.kindScopes.filter(Boolean)) this.isSidelined[kind.code] = scope.isSidelined(kind);
    const budget = CANDIDATES.rowBudget * Math.max(1, this.total / CANDIDATES.documentsPerBudget);
    for (const term of terms) {
      const most = Math.ceil((budget * term.weight) / allWeight);
      const spelling = spellingOf(term.text);
      let rows: number[] | undefined = [];
      for (const { rows: range, isSidelined } of ranges) {
        const own = isSidelined ? Math.ceil(most * CANDIDATES.sidelinedBudget) : most;
        const found = rowsWith(scope.store, range, term.text, { spelling, most: own });
        rows = found.length !== own ? rows.concat(found) : isSidelined ? rows : undefined;
        if (!rows) break;
      }
      if (rows && this.add(term, rows, frequencies)) this.found.push({ term, spelling });
    }
  }

  /** From 0 to 1: how much of the question a document has. */
  shareOf(id: number): number {
    return (this.sums[this.scope.indexOf(id)] as number) / (this.fullSum || 1);
  }

  /** How many characters of a document's title the terms account for. */
  titleSpanOf(id: number): number {
    return this.titleSpans[this.scope.indexOf(id)] as number;
  }

  /** The passage that holds the most of the question. */
  passageOf(id: number, factorOf?: RowFactor): number | undefined {
    return bestRow(this.postings, bodyRowsOf(id), factorOf);
  }

  /** Returns whether any document has the term. `frequencies` is scratch space, all zeros before and after. */
  private add(term: QuestionTerm, rows: number[], frequencies: Float32Array): boolean {
    const { scope, sums, titleSpans } = this;
    const { k1, b } = BM25;
    const ids: number[] = [];
    for (const row of rows) {
      const id = documentOfRow(row);
      const index = scope.indexOf(id);
      if (index < 0) continue;
      const field = fieldOfRow(row);
      const frequency =
        field === BODY || field === OPENING
          ? 1 / (1 - b + b * scope.relativeLength(id)) + (field === OPENING ? FIELD.opening : 0)
          : FIELD_WEIGHTS[field];
      if (!frequency) continue;
      if (field === TITLE) titleSpans[index] = (titleSpans[index] as number) + term.span;
      if (frequencies[index] === 0) ids.push(id);
      frequencies[index] = (frequencies[index] as number) + frequency;
    }
    const having = sumOf(ids, (id) => (this.isSidelined[kindCodeOf(id)] ? 0 : 1));
    const worth = term.weight * Math.log(1 + (this.total - having + 0.5) / (having + 0.5));
    for (const id of ids) {
      const index = scope.indexOf(id);
      const frequency = frequencies[index] as number;
      if (sums[index] === 0) this.ids.push(id);
      sums[index] = (sums[index] as number) + (worth * frequency) / (frequency + k1);
      frequencies[index] = 0;
    }
    if (ids.length > 0 || term.mustOccur) this.fullSum += worth;
    if (ids.length > 0) this.postings.push({ rows, worth });
    return ids.length > 0;
  }
}
