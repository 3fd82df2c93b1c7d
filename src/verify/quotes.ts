import { phraseOf } from "../japanese/tokens.ts";
import { type Summary, summaryOf } from "../library/summary.ts";
import { plainText, wholeText } from "../model/wording.ts";
import { KIND_NAMES, kindNamed } from "../sources/index.ts";
import { contentOf, type DocumentRow, documentById } from "../store/documents.ts";
import { urlOf } from "../store/origin.ts";
import { documentOfRow, kindOfId, rowsOfKinds } from "../store/rows.ts";
import { matchingRows } from "../store/search-index.ts";
import type { Store } from "../store/store.ts";
import type { Attribution } from "./attribution.ts";
import { changesNumber, closestSentence, comparable, piecesOf, standsIn } from "./quotation-match.ts";
import { type Speakers, speakersOf, withoutClaims } from "./speakers.ts";

/** What a quotation adds to the verdict on its source. Without `status`, that stands. */
export interface Finding {
  status?: "quote_mismatch" | "not_loaded";
  quote?: string;
  closest?: string;
  found_in?: Summary;
  /** Where the words do stand, if that is in a party's claim. */
  section?: string;
  note?: string;
}

type Manner = Pick<Attribution<unknown>, "isVerbatim" | "isGivenAsClaim">;

interface Wording {
  body: string;
  /** Without what parties claim. */
  ownBody: string;
  comparable: string;
  /** Some of the document is on dead pages or only in a PDF. */
  isPartial: boolean;
}

const MOST_CANDIDATES = 30;
// Looking through all other documents is the slow part, and nobody reads further.
const MOST_SEARCHES = 100;
const PROBE_LENGTH = 8;
const SHORTEST_NOTED = 10;

/** Compares quotations with the stored texts, reading each document once. */
export class QuoteChecker {
  private readonly wordings = new Map<number, Wording>();
  private readonly findings = new Map<string, Finding | undefined>();
  private readonly speakers = new Map<number, Speakers>();
  private searches = 0;

  constructor(private readonly store: Store) {}

  /** `rows` are the documents that the words are attributed to. Nothing is said of a short term. */
  check(quote: string, rows: DocumentRow[], manner: Manner): Finding | undefined {
    const key = `${rows.map(({ id }) => id)} ${manner.isVerbatim} ${manner.isGivenAsClaim} ${quote}`;
    if (!this.findings.has(key)) this.findings.set(key, this.compare(quote, rows, manner));
    return this.findings.get(key);
  }

  /** Whether a clause surely has no such part as the (3) of 9-2-32(3). */
  lacksPart({ id }: DocumentRow, part: string): boolean {
    const { comparable: text, isPartial } = this.wordingOf(id);
    return !isPartial && !text.includes(/\(\d+\)/.exec(part)?.[0] ?? "");
  }

  private compare(quote: string, rows: DocumentRow[], { isVerbatim, isGivenAsClaim }: Manner): Finding | undefined {
    if (!isVerbatim && quote.length < SHORTEST_NOTED) return undefined;
    const pieces = piecesOf(quote);
    const holders = rows.filter(({ id }) => this.isIn(pieces, id));
    if (holders.length > 0) {
      const faults = holders.map(({ id }) => (isGivenAsClaim ? undefined : this.claimFault(pieces, id)));
      return (faults.every(Boolean) && faults[0]) || {};
    }
    const wordings = rows.map(({ id }) => this.wordingOf(id));
    if (!isVerbatim && !wordings.some((wording) => changesNumber(pieces, wording.comparable)))
      return { note: "かぎ括弧などの中の語句は本文にありません。用語・題名・要約とみなし、誤りには数えていません" };
    const found_in = this.searches++ < MOST_SEARCHES ? this.findElsewhere(pieces) : undefined;
    // That another document has the words does not show that the part we lack has not.
    if (wordings.some(({ isPartial }) => isPartial))
      return {
        status: "not_loaded",
        found_in,
        note: "この文書には取得できていない部分があるため、引用文を確かめられません",
      };
    const closest = closestSentence(
      pieces,
      wordings
        .slice(0, MOST_CANDIDATES)
        .map(({ body, ownBody }) => (isGivenAsClaim ? body : ownBody))
        .join("\n"),
    );
    return { status: "quote_mismatch", closest, found_in };
  }

  /** Words that stand only in what a party claimed are not the document's, unless they say so themselves. */
  private claimFault(pieces: string[], id: number): Finding | undefined {
    const kind = kindNamed(kindOfId(id));
    if (kind.sections.length === 0) return undefined;
    const speakers = this.speakers.get(id) ?? speakersOf(kind, contentOf(this.store, id));
    this.speakers.set(id, speakers);
    if (standsIn(pieces, speakers.own)) return undefined;
    if (pieces.some((piece) => /主張[すしをの]/.test(piece)) && standsIn(pieces, speakers.withRecitals))
      return undefined;
    const section = [...speakers.claims].find(([, text]) => standsIn(pieces, text))?.[0];
    return {
      status: "quote_mismatch",
      section,
      note: `この引用文は${section ? `「${section}」の中にあり` : "当事者の主張を含んでいて"}、${kind.site.label}の判断ではありません`,
    };
  }

  private isIn(pieces: string[], id: number): boolean {
    return standsIn(pieces, this.wordingOf(id).comparable);
  }

  /** Another document in which the words do stand. */
  private findElsewhere(pieces: string[]): Summary | undefined {
    // Runs of plain Japanese are the same in the index as in the comparable text.
    const runs = pieces
      .flatMap((piece) => piece.match(/[\p{sc=Han}ぁ-んァ-ヶー]{3,}/gu) ?? [])
      .sort((a, b) => b.length - a.length);
    const [longest] = runs;
    if (!longest) return undefined;
    const middle = longest.slice(longest.length / 2).slice(0, PROBE_LENGTH);
    const probes = new Set([longest.slice(0, PROBE_LENGTH), longest.slice(-PROBE_LENGTH)]);
    if (longest.length > PROBE_LENGTH * 2) probes.add(middle);
    const rows = matchingRows(this.store, [...probes].map(phraseOf).join(" AND "), rowsOfKinds(KIND_NAMES));
    const id = [...new Set(rows.map(documentOfRow))].slice(0, MOST_CANDIDATES).find((each) => this.isIn(pieces, each));
    if (id === undefined) return undefined;
    const row = documentById(this.store, id);
    return summaryOf(row, urlOf(this.store, row));
  }

  private wordingOf(id: number): Wording {
    let wording = this.wordings.get(id);
    if (!wording) {
      const content = contentOf(this.store, id);
      const text = wholeText(content);
      const body = plainText(content.blocks) || text;
      // An amendment's own words are in its PDFs, while an article only links to leaflets.
      const isInPdf =
        content.blocks.length === 0 || (content.pdfs !== undefined && !kindNamed(kindOfId(id)).attachesLeaflets);
      const isSummary = kindNamed(kindOfId(id)).isSummaryOnly?.(content) ?? false;
      wording = {
        body,
        ownBody: withoutClaims(kindNamed(kindOfId(id)), content) || body,
        comparable: comparable(text),
        isPartial: content.missingParts !== undefined || isInPdf || isSummary,
      };
      this.wordings.set(id, wording);
    }
    return wording;
  }
}
