import { factOf, SIZE } from "../store/catalog.ts";
import {
  ASIDES,
  IN_AID,
  IN_CITING_TITLES,
  IN_OPENING,
  IN_PLACE,
  IN_TITLE,
  type Occurrences,
  ONE_ASIDE,
  ONE_PASSAGE,
  PASSAGES,
} from "../store/occurrences.ts";
import { bodyRowsOf, idOf, SERIAL_SHIFT } from "../store/rows.ts";
import { sumOf } from "../support/arrays.ts";
import { lookUpTerm } from "./lookup.ts";
import { bestPassage, type FoundPassage, type RowFactor, type Sought } from "./passage.ts";
import type { QuestionTerm } from "./question.ts";
import type { Scope } from "./scope.ts";
import { BM25, CANDIDATES, FIELD } from "./weights.ts";

/** The bits of an occurrence whose weight does not depend on the document's length. */
const FIELDS = ONE_PASSAGE - 1;

/** How many documents of the scope have a term. */
interface Counts {
  inTexts: number;
  inAids: number;
  /** In either, leaving out sidelined kinds: the count by which its rarity is judged. */
  counted: number;
}

/** The documents that have any term of a question, and by BM25 how much of it. The scope's filter is not applied. */
export class TermMatches {
  /** The terms that some document's text has. */
  readonly found: (QuestionTerm & Sought)[] = [];
  private readonly sums: Float32Array;
  /** The part of each sum that the aid has no share in. */
  private readonly textSums: Float32Array;
  private readonly titleSpans: Float32Array;
  private readonly fieldWeights = weightsOfFields();
  /** The sum that a document full of every term would reach. */
  private fullSum = 0;
  /** How many documents have a say in how rare a term is. */
  private readonly total: number;

  constructor(
    private readonly scope: Scope,
    terms: QuestionTerm[],
  ) {
    this.sums = new Float32Array(scope.size);
    this.textSums = new Float32Array(scope.size);
    this.titleSpans = new Float32Array(scope.size);
    this.total = sumOf(scope.kindScopes.filter(Boolean), ({ catalog, isSidelined }) =>
      isSidelined ? 0 : catalog.count,
    );
    const growth = Math.max(1, this.total / CANDIDATES.documentsPerBudget);
    const allWeight = sumOf(terms, ({ weight }) => weight);
    for (const term of terms) {
      const part = (growth * term.weight) / allWeight;
      const { occurrences, rows, isCutShort } = lookUpTerm(scope, term, Math.ceil(CANDIDATES.rowBudget * part));
      const { inTexts, inAids, counted } = this.count(occurrences);
      // A term that is too common to count in the texts can still tell the aids apart.
      const isTooCommon = isCutShort || inTexts > CANDIDATES.documentBudget * part;
      const worth = isTooCommon ? 0 : term.weight * this.rarity(counted);
      // Everyday words are rare in the texts and common in the aids, so the aids judge their rarity for themselves.
      const aidWorth = inAids > 0 ? term.weight * this.rarity(inAids) * FIELD.aidAlone : 0;
      for (const ofKind of occurrences) this.add(ofKind, term.span, worth, aidWorth);
      this.fullSum += aidWorth + (inTexts + inAids > 0 || term.mustOccur ? worth : 0);
      if (inTexts > 0 && !isTooCommon) this.found.push({ ...term, worth, rows });
    }
  }

  /** From 0 to 1: how much of the question a document has. */
  shareOf(id: number): number {
    return this.shareAt(this.scope.indexOf(id));
  }

  /** The documents that pass the scope's filter and have at least this part of the best one's share, and that share. */
  leading(partOfBest: number): { ids: number[]; bestShare: number } {
    const { scope, sums } = this;
    let [best, least] = [0, 0];
    const ids: number[] = [];
    for (const { kind, offset, catalog } of scope.kindScopes.filter(Boolean)) {
      const { serials } = catalog;
      for (let serial = 0; serial < serials; serial++) {
        const sum = sums[offset + serial] as number;
        if (sum <= least || !scope.has(idOf(kind.code, serial))) continue;
        ids.push(idOf(kind.code, serial));
        if (sum > best) [best, least] = [sum, sum * partOfBest];
      }
    }
    const bestShare = best / (this.fullSum || 1);
    return { ids: ids.filter((id) => this.shareOf(id) >= bestShare * partOfBest), bestShare };
  }

  /** As `shareOf`, for a document's index in the scope. */
  shareAt(index: number): number {
    return (this.sums[index] as number) / (this.fullSum || 1);
  }

  /** The part of a document's share that it would have without its aid. */
  partFromTextAt(index: number): number {
    return (this.textSums[index] as number) / (this.sums[index] || 1);
  }

  /** How many characters of a document's title the terms account for. */
  titleSpanAt(index: number): number {
    return this.titleSpans[index] as number;
  }

  /** The passage that holds the most of the question. */
  passageOf(id: number, factorOf?: RowFactor): FoundPassage | undefined {
    return bestPassage(this.scope.store, this.found, bodyRowsOf(id), factorOf);
  }

  private count(occurrences: Occurrences[]): Counts {
    let [inTexts, inAids, counted] = [0, 0, 0];
    for (const { code, documents } of occurrences) {
      const kindScope = this.scope.kindScopes[code];
      if (!kindScope) continue;
      if (!kindScope.isSidelined) counted += documents.length;
      for (let at = 0; at < documents.length; at++) {
        const found = (documents[at] as number) & (FIELDS | PASSAGES);
        inTexts += found === IN_AID ? 0 : 1;
        inAids += found & IN_AID ? 1 : 0;
      }
    }
    return { inTexts, inAids, counted };
  }

  private add({ code, documents }: Occurrences, span: number, worth: number, aidWorth: number): void {
    const kindScope = this.scope.kindScopes[code];
    if (!kindScope) return;
    const { offset, catalog, usualSize } = kindScope;
    const { sums, textSums, titleSpans, fieldWeights } = this;
    const { k1, b } = BM25;
    const perSize = b / usualSize;
    for (let at = 0; at < documents.length; at++) {
      const found = documents[at] as number;
      const isInAid = (found & IN_AID) !== 0;
      if (worth === 0 && !isInAid) continue;
      const serial = found >>> SERIAL_SHIFT;
      const index = offset + serial;
      const passages = (found & PASSAGES) / ONE_PASSAGE;
      const inText =
        (fieldWeights[found & FIELDS] as number) + passages / (1 - b + perSize * factOf(catalog, serial, SIZE));
      const fromText = (worth * inText) / (inText + k1);
      const withAid = inText + FIELD.aid;
      sums[index] = (sums[index] as number) + (isInAid ? (worth * withAid) / (withAid + k1) + aidWorth : fromText);
      textSums[index] = (textSums[index] as number) + fromText;
      if (found & IN_TITLE && worth > 0) titleSpans[index] = (titleSpans[index] as number) + span;
    }
  }

  private rarity(documents: number): number {
    return Math.log(1 + (this.total - documents + 0.5) / (documents + 0.5));
  }
}

/** The weight of each value of `FIELDS`. */
function weightsOfFields(): Float32Array {
  return new Float32Array(FIELDS + 1).map(
    (_, found) =>
      (found & IN_TITLE ? FIELD.title : 0) +
      (found & IN_PLACE ? FIELD.place : 0) +
      (found & IN_CITING_TITLES ? FIELD.citingTitles : 0) +
      (found & IN_OPENING ? FIELD.opening : 0) +
      ((found & ASIDES) / ONE_ASIDE) * FIELD.aside,
  );
}
