import { bookByAbbr } from "../kinds/books.ts";
import { taxesOf } from "../kinds/index.ts";
import { CITED_BY, SHELF, SIZE, STANDING, TITLE_LENGTH, TRAITS } from "../store/catalog.ts";
import {
  CITING_TITLES,
  documentOfRow,
  FIRST_ASIDE,
  PLACE,
  SERIAL_MASK,
  SLOT_MASK,
  TEXT_BIT,
  TITLE,
  textRow,
} from "../store/rows.ts";
import { matchingRows } from "../store/search-index.ts";
import { Best, rowsWithin, type Scored } from "./best.ts";
import type { Question, QuestionTerm } from "./question-terms.ts";
import type { Scope } from "./scope.ts";
import { queryFor } from "./term.ts";
import { WEIGHTS } from "./weights.ts";

export interface Ranked extends Scored {
  /** The passage that holds the most of the question. */
  row: number;
  /** From 0 to 1: how much of what the asker wrote the document has. */
  coverage: number;
}

interface Posting {
  term: QuestionTerm;
  rows: number[];
  /** The term's weight times its rarity. */
  worth: number;
}

const STANDING_FACTORS = [1, 0.75, 0.35];

/** Scores documents against a question's terms, by BM25 over titles, headings and passages. */
export class QuestionRanking {
  private readonly postings: Posting[] = [];
  private readonly sums: Float32Array;
  private readonly titleSpans: Float32Array;
  private readonly evidence: Float32Array;
  private readonly shelfFactors: number[][];
  private readonly seen: number[] = [];
  private allEvidence = 0;
  private allWorth = 0;

  constructor(
    private readonly scope: Scope,
    { terms, taxes }: Question,
  ) {
    this.sums = new Float32Array(scope.size);
    this.titleSpans = new Float32Array(scope.size);
    this.evidence = new Float32Array(scope.size);
    this.shelfFactors = scope.sections.map((section) =>
      (section?.catalog.shelves ?? []).map(({ taxonomy }) => {
        const asked = Math.max(...taxesOf(section?.kind ?? "qa", taxonomy).map((tax) => taxes[tax] ?? 0));
        const book = bookByAbbr(taxonomy);
        return (1 + WEIGHTS.askedTax * asked) * (book && !book.basic ? WEIGHTS.minorBook : 1);
      }),
    );
    const frequencies = new Float32Array(scope.size);
    for (const term of terms) this.add(term, frequencies);
  }

  /** The best documents of each kind, with `favoured` ones raised whether or not they have any term. */
  shortlist(perKind: number, favoured: Set<number>): Ranked[] {
    const { scope } = this;
    const lists = scope.sections.map(() => new Best(perKind));
    const candidates = [...this.seen, ...[...favoured].filter((id) => this.sums[scope.indexOf(id)] === 0)];
    for (const id of candidates) {
      if (scope.has(id))
        lists[id >> 19]?.offer(id, this.adjusted(id, (this.sums[scope.indexOf(id)] as number) + 0.01, favoured));
    }
    return lists.flatMap((list) => list.items).map(({ id }) => this.rescored(id, favoured));
  }

  private add(term: QuestionTerm, frequencies: Float32Array): void {
    const { scope, sums, titleSpans, evidence } = this;
    const { sections } = scope;
    const rows = matchingRows(scope.store, queryFor(scope.store, term.text), scope.rows);
    const ids: number[] = [];
    for (const row of rows) {
      const section = sections[row >> 28];
      if (!section) continue;
      const serial = (row >> 8) & SERIAL_MASK;
      const index = section.offset + serial;
      const slot = row & SLOT_MASK;
      let frequency: number;
      if (row & TEXT_BIT) {
        const length = (section.catalog.traits[serial * TRAITS + SIZE] as number) / section.catalog.meanSize;
        frequency =
          slot >= FIRST_ASIDE ? WEIGHTS.aside : 1 / (1 - WEIGHTS.lengthEffect + WEIGHTS.lengthEffect * length);
        if (slot === 0) frequency += WEIGHTS.opening;
      } else {
        frequency =
          slot === TITLE
            ? WEIGHTS.title
            : slot === PLACE
              ? WEIGHTS.place
              : slot === CITING_TITLES
                ? WEIGHTS.citingTitles
                : 0;
        if (slot === TITLE) titleSpans[index] = (titleSpans[index] as number) + term.span;
      }
      if (frequencies[index] === 0 && frequency > 0) ids.push(documentOfRow(row));
      frequencies[index] = (frequencies[index] as number) + frequency;
    }
    const worth = term.weight * Math.log(1 + (scope.total - ids.length + 0.5) / (ids.length + 0.5));
    for (const id of ids) {
      const index = scope.indexOf(id);
      const frequency = frequencies[index] as number;
      if (sums[index] === 0) this.seen.push(id);
      sums[index] = (sums[index] as number) + (worth * frequency) / (frequency + WEIGHTS.saturation);
      if (term.isEvidence) evidence[index] = (evidence[index] as number) + worth;
      frequencies[index] = 0;
    }
    if (term.isEvidence) this.allEvidence += worth;
    if (ids.length === 0) return;
    this.allWorth += worth;
    this.postings.push({ term, rows, worth });
  }

  rescored(id: number, favoured: Set<number>): Ranked {
    const index = this.scope.indexOf(id);
    const passages = new Map<number, number>();
    let [row, bestPassage] = [textRow(id, 0), 0];
    for (const { rows, worth } of this.postings) {
      for (const each of rowsWithin(rows, textRow(id, 0), textRow(id, FIRST_ASIDE - 1))) {
        const sum = (passages.get(each) ?? 0) + worth;
        passages.set(each, sum);
        if (sum > bestPassage) [row, bestPassage] = [each, sum];
      }
    }
    const sum = (this.sums[index] as number) + 0.01 + WEIGHTS.bestPassage * bestPassage;
    const score = this.adjusted(id, sum, favoured) / (this.allWorth || 1);
    return { id, row, score, coverage: (this.evidence[index] as number) / (this.allEvidence || 1) };
  }

  private adjusted(id: number, sum: number, favoured: Set<number>): number {
    const { scope } = this;
    const titleShare = Math.min(
      1,
      (this.titleSpans[scope.indexOf(id)] as number) / (scope.trait(id, TITLE_LENGTH) + 2),
    );
    const raised =
      1 +
      WEIGHTS.titleShare * titleShare +
      WEIGHTS.cited * Math.log(1 + scope.trait(id, CITED_BY)) +
      (favoured.has(id) ? WEIGHTS.exact : 0);
    return (
      sum *
      raised *
      (STANDING_FACTORS[scope.trait(id, STANDING)] as number) *
      (this.shelfFactors[id >> 19]?.[scope.trait(id, SHELF)] ?? 1)
    );
  }
}
