import { type Spelling, spellingOf } from "../japanese/spelling.ts";
import {
  ASIDE,
  aidRowsOf,
  BODY,
  bodyRowsOf,
  CITING_TITLES,
  documentOfAid,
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

/** The documents that have any term of a question, and by BM25 how much of it. The scope's filter is not applied. */
export class TermMatches {
  readonly ids: number[] = [];
  /** The terms that some document has. */
  readonly found: { term: QuestionTerm; spelling: Spelling }[] = [];
  private readonly postings: Posting[] = [];
  private readonly sums: Float32Array;
  /** The part of each sum that the aid has no share in. */
  private readonly textSums: Float32Array;
  private readonly titleSpans: Float32Array;
  /** Scratch space for one term, all zeros between terms. */
  private readonly frequencies: Float32Array;
  /** The fields whose weight does not depend on the document's length. One that is not here counts for nothing. */
  private readonly fieldWeights: number[] = Object.assign([], {
    [TITLE]: FIELD.title,
    [PLACE]: FIELD.place,
    [CITING_TITLES]: FIELD.citingTitles,
    [ASIDE]: FIELD.aside,
  });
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
    this.textSums = new Float32Array(scope.size);
    this.titleSpans = new Float32Array(scope.size);
    this.frequencies = new Float32Array(scope.size);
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
      const aids = rowsWith(scope.store, aidRowsOf(scope.rows), term.text, { spelling, most });
      // A term that is too common to read in the texts can still tell the aids apart.
      if (rows && this.addTexts(term, rows, aids)) this.found.push({ term, spelling });
      if (aids.length < most) this.addAids(term, aids);
    }
  }

  /** From 0 to 1: how much of the question a document has. */
  shareOf(id: number): number {
    return (this.sums[this.scope.indexOf(id)] as number) / (this.fullSum || 1);
  }

  /** The part of a document's share that it would have without its aid. */
  partFromTextOf(id: number): number {
    const index = this.scope.indexOf(id);
    return (this.textSums[index] as number) / (this.sums[index] || 1);
  }

  /** How many characters of a document's title the terms account for. */
  titleSpanOf(id: number): number {
    return this.titleSpans[this.scope.indexOf(id)] as number;
  }

  /** The passage that holds the most of the question. */
  passageOf(id: number, factorOf?: RowFactor): number | undefined {
    return bestRow(this.postings, bodyRowsOf(id), factorOf);
  }

  /** Returns whether any document has the term. */
  private addTexts(term: QuestionTerm, rows: number[], aids: number[]): boolean {
    const { scope, frequencies, textSums, titleSpans, fieldWeights } = this;
    const { k1, b } = BM25;
    const ids: number[] = [];
    const count = (id: number, index: number, frequency: number): void => {
      if (frequencies[index] === 0) ids.push(id);
      frequencies[index] = (frequencies[index] as number) + frequency;
    };
    for (const row of rows) {
      const id = documentOfRow(row);
      const index = scope.indexOf(id);
      if (index < 0) continue;
      const field = fieldOfRow(row);
      const frequency =
        field === BODY || field === OPENING
          ? 1 / (1 - b + b * scope.weighedLength(id)) + (field === OPENING ? FIELD.opening : 0)
          : fieldWeights[field];
      if (field === TITLE) titleSpans[index] = (titleSpans[index] as number) + term.span;
      if (frequency) count(id, index, frequency);
    }
    const inTexts = ids.map((id) => frequencies[scope.indexOf(id)] as number);
    for (const row of aids) {
      const index = scope.indexOf(documentOfAid(row));
      if (index >= 0) count(documentOfAid(row), index, FIELD.aid);
    }
    const worth = term.weight * this.rarity(sumOf(ids, (id) => (this.isSidelined[kindCodeOf(id)] ? 0 : 1)));
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] as number;
      const index = scope.indexOf(id);
      const inText = inTexts[at] ?? 0;
      textSums[index] = (textSums[index] as number) + (worth * inText) / (inText + k1);
      const frequency = frequencies[index] as number;
      this.credit(id, index, (worth * frequency) / (frequency + k1));
      frequencies[index] = 0;
    }
    if (ids.length > 0 || term.mustOccur) this.fullSum += worth;
    if (rows.length > 0) this.postings.push({ rows, worth });
    return rows.length > 0;
  }

  /** Everyday words are rare in the texts and common in the aids, so the aids judge their rarity for themselves. */
  private addAids(term: QuestionTerm, aids: number[]): void {
    if (aids.length === 0) return;
    const worth = term.weight * this.rarity(aids.length) * FIELD.aidAlone;
    for (const row of aids) {
      const index = this.scope.indexOf(documentOfAid(row));
      if (index >= 0) this.credit(documentOfAid(row), index, worth);
    }
    this.fullSum += worth;
  }

  private credit(id: number, index: number, amount: number): void {
    if (this.sums[index] === 0 && amount > 0) this.ids.push(id);
    this.sums[index] = (this.sums[index] as number) + amount;
  }

  private rarity(documents: number): number {
    return Math.log(1 + (this.total - documents + 0.5) / (documents + 0.5));
  }
}
