import { KIND_NAMES } from "../../kinds/index.ts";
import { contentOf, type DocumentRow, documentById } from "../../store/documents.ts";
import { originOf } from "../../store/origin.ts";
import { documentOfRow, rowsOfKinds } from "../../store/rows.ts";
import { matchingRows } from "../../store/search-index.ts";
import type { Store } from "../../store/store.ts";
import { closestSentence, comparable, standsIn } from "../../text/quotations.ts";
import { phraseOf } from "../../text/tokens.ts";
import { wholeText } from "../../text/wording.ts";
import { type Summary, summaryOf } from "../summary.ts";

interface Wording {
  comparable: string;
  text: string;
  /** Some of the document is on dead pages or only in a PDF. */
  isPartial: boolean;
  sentences?: { text: string; comparable: string }[];
}

const MOST_CANDIDATES = 30;
const PROBE_LENGTH = 8;

/** Compares quotations with the stored texts, reading each document once. */
export class QuoteChecker {
  private readonly wordings = new Map<number, Wording>();

  constructor(private readonly store: Store) {}

  isIn(pieces: string[], { id }: Pick<DocumentRow, "id">): boolean {
    return standsIn(pieces, this.wordingOf(id).comparable);
  }

  isPartial({ id }: DocumentRow): boolean {
    return this.wordingOf(id).isPartial;
  }

  closestIn(pieces: string[], { id }: DocumentRow): string | undefined {
    const wording = this.wordingOf(id);
    wording.sentences ??= (wording.text.match(/[^。\n]{1,400}。?/g) ?? []).map((text) => ({
      text,
      comparable: comparable(text),
    }));
    return closestSentence(pieces, wording.sentences);
  }

  /** Another document in which the words do stand. */
  findElsewhere(pieces: string[]): Summary | undefined {
    // Runs of plain Japanese are the same in the index as in the comparable text.
    const runs = pieces
      .flatMap((piece) => piece.match(/[\p{sc=Han}ぁ-んァ-ヶー]{4,}/gu) ?? [])
      .sort((a, b) => b.length - a.length);
    const [longest] = runs;
    if (!longest) return undefined;
    const probes = new Set([longest.slice(0, PROBE_LENGTH), longest.slice(-PROBE_LENGTH)]);
    const rows = matchingRows(this.store, [...probes].map(phraseOf).join(" AND "), rowsOfKinds(KIND_NAMES));
    const id = [...new Set(rows.map(documentOfRow))]
      .slice(0, MOST_CANDIDATES)
      .find((each) => this.isIn(pieces, { id: each }));
    return id === undefined ? undefined : summaryOf(documentById(this.store, id), originOf(this.store));
  }

  private wordingOf(id: number): Wording {
    let wording = this.wordings.get(id);
    if (!wording) {
      const content = contentOf(this.store, id);
      const text = wholeText(content);
      wording = {
        text,
        comparable: comparable(text),
        isPartial: content.missingParts !== undefined || content.blocks.length === 0,
      };
      this.wordings.set(id, wording);
    }
    return wording;
  }
}
