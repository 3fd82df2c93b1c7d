import { fold } from "../japanese/fold.ts";
import { phraseOf } from "../japanese/tokens.ts";
import { type Summary, summaryOf } from "../library/describe/summary.ts";
import type { Status } from "../library/verdict.ts";
import { plainText } from "../model/wording.ts";
import { KIND_NAMES, kindNamed } from "../sources/index.ts";
import { type DocumentRow, documentById } from "../store/documents.ts";
import { urlOf } from "../store/origin.ts";
import { documentOfRow, rowsOfKinds } from "../store/rows.ts";
import { matchingRows } from "../store/search-index.ts";
import type { Store } from "../store/store.ts";
import type { Manner } from "./manner.ts";
import { changesNumber, closestSentence, comparable, isNearCopy, piecesOf, standsIn } from "./quotation-match.ts";
import type { CitedText } from "./texts.ts";

/** What a quotation or a title adds to the verdict on its source. Without `status`, that stands. */
export interface Finding {
  status?: Status;
  quote?: string;
  /** The title that the draft gives. */
  given_title?: string;
  closest?: string;
  found_in?: Summary;
  /** Where the words do stand, if that is in a party's claim. */
  section?: string;
  note?: string;
}

/** A document, and the parts of it that are cited, if any are. */
export interface Quoted {
  text: CitedText;
  addresses: string[];
}

const MOST_CANDIDATES = 30;
// Showing where the words do stand is the slow part, and nobody reads further.
const MOST_EXPLAINED = 100;
const PROBE_LENGTH = 8;
const SHORTEST_NOTED = 10;
const LONGEST_TERM = 18;

/** Compares quotations with the texts that they are attributed to. */
export class QuoteChecker {
  private readonly findings = new Map<string, Finding | undefined>();
  private readonly keys = new WeakMap<Quoted[], number | bigint>();
  private explained = 0;

  constructor(
    private readonly store: Store,
    private readonly textOf: (row: DocumentRow) => CitedText,
  ) {}

  /** Nothing is said of a short term. `likeliest` are the sources under which a mismatch would be reported. */
  check(quote: string, sources: Quoted[], manner: Manner, likeliest = sources): Finding | undefined {
    const key = `${this.keyOf(sources)} ${this.keyOf(likeliest)} ${Object.values(manner)} ${quote}`;
    return this.findings.getOrInsertComputed(key, () => this.compare(quote, sources, manner, likeliest));
  }

  /** Whether the words stand anywhere in these documents. */
  standsInAny(quote: string, sources: Quoted[]): boolean {
    return this.holdersOf(piecesOf(quote), sources).length > 0;
  }

  /** Another document in which the words do stand. */
  findElsewhere(quote: string): Summary | undefined {
    if (this.explained++ >= MOST_EXPLAINED) return undefined;
    // Runs of plain Japanese, numerals apart, are the same in the index as in the quotation.
    const runs = fold(quote).split(/[^\p{sc=Han}ぁ-んァ-ヶー]|[一二三四五六七八九十百千万億っつ]|中略/u);
    const longest = runs.reduce((best, run) => (run.length > best.length ? run : best));
    if (longest.length < 3) return undefined;
    const probes = new Set(
      [0, Math.floor(longest.length / 2), Infinity].map((at) =>
        longest.slice(Math.max(0, Math.min(at, longest.length - PROBE_LENGTH))).slice(0, PROBE_LENGTH),
      ),
    );
    const rows = matchingRows(
      this.store,
      [...probes].map(phraseOf).join(" AND "),
      rowsOfKinds(KIND_NAMES),
      MOST_CANDIDATES * 4,
    );
    const pieces = piecesOf(quote);
    const row = new Set(rows.map(documentOfRow))
      .values()
      .take(MOST_CANDIDATES)
      .map((id) => documentById(this.store, id))
      .find((each) => standsIn(pieces, this.textOf(each).whole));
    return row && summaryOf(row, urlOf(this.store, row));
  }

  private compare(quote: string, sources: Quoted[], manner: Manner, likeliest: Quoted[]): Finding | undefined {
    const { isVerbatim, isGivenAsClaim, isAttributed } = manner;
    const isShortTerm = !isVerbatim && quote.length < SHORTEST_NOTED;
    if (isShortTerm && !(isAttributed && /[\d一二三四五六七八九十百千]/.test(quote))) return undefined;
    const pieces = piecesOf(quote);
    const holders = this.holdersOf(pieces, sources);
    if (holders.length > 0) {
      if (isShortTerm) return undefined;
      const faults = holders.map(
        (each) => wrongPart(pieces, each) || (!isGivenAsClaim && claimFault(pieces, each.text)),
      );
      return (faults.every(Boolean) && faults[0]) || {};
    }
    const texts = sources.map(({ text }) => text).slice(0, MOST_CANDIDATES);
    const isCopyOf = (whole: string): boolean =>
      changesNumber(pieces, whole, isAttributed) || isNearCopy(pieces, whole);
    if (!isVerbatim && !texts.some(({ whole }) => isCopyOf(whole))) {
      if (isShortTerm) return undefined;
      if (quote.length > LONGEST_TERM)
        return {
          status: "out_of_scope",
          note: "かぎ括弧の中の言葉は本文にありません。要約なら、合っているかどうかは確かめられません",
        };
      return { note: `「${quote}」は本文にありません。用語・題名・要約とみなし、誤りには数えていません` };
    }
    const found_in = this.findElsewhere(quote);
    // That another document has the words does not show that the part we lack has not.
    if (texts.some(({ isPartial, whole }) => isPartial && !isCopyOf(whole)))
      return {
        status: "not_loaded",
        found_in,
        note: "この文書には取得できていない部分があるため、引用文を確かめられません",
      };
    const wordsOf = ({ text }: Quoted): string => (isGivenAsClaim ? text.body : text.ownWords);
    const closest =
      this.explained <= MOST_EXPLAINED
        ? closestSentence(pieces, likeliest.slice(0, MOST_CANDIDATES).map(wordsOf).join("\n"))
        : undefined;
    return { status: "quote_mismatch", closest, found_in };
  }

  private holdersOf(pieces: string[], sources: Quoted[]): Quoted[] {
    // Its first characters rule out most clauses of a range at little cost.
    const opening = pieces[0]?.slice(0, 2) ?? "";
    return sources.filter(({ text }) => text.whole.includes(opening) && standsIn(pieces, text.whole));
  }

  private keyOf(sources: Quoted[]): number | bigint {
    return this.keys.getOrInsertComputed(sources, () =>
      Bun.hash(sources.map(({ text, addresses }) => text.name + addresses).join()),
    );
  }
}

/** Words of the document that lie wholly outside the part that is cited. They may begin or end beyond it. */
function wrongPart(pieces: string[], { text, addresses }: Quoted): Finding | undefined {
  const parts = addresses.map((address) => text.within(address));
  if (parts.length === 0 || parts.includes(undefined)) return undefined;
  const cited = parts.join("");
  const joined = pieces.join("");
  const coversPart = addresses.some((address) => joined.includes(text.within(address)?.slice(-PROBE_LENGTH * 2) ?? ""));
  if (standsIn(pieces, cited) || coversPart || standsIn(pieces, comparable(text.content.title))) return undefined;
  const { blocks } = text.content;
  const holder = text.parts.findLast(({ start, end }) =>
    standsIn(pieces, comparable(plainText(blocks.slice(start, end)))),
  );
  return {
    status: "quote_mismatch",
    note: `この引用文は ${addresses.join("、")} ではなく、${holder ? ` ${holder.name} ` : "ほかの箇所"}にあります`,
  };
}

/** Words that stand only in what a party claimed are not the document's, unless they say so themselves. */
function claimFault(pieces: string[], text: CitedText): Finding | undefined {
  const kind = kindNamed(text.kind);
  if (kind.sections.length === 0) return undefined;
  const { own, withRecitals, claims } = text.speakers;
  if (standsIn(pieces, own)) return undefined;
  if (pieces.some((piece) => /主張[すしをの]/.test(piece)) && standsIn(pieces, withRecitals)) return undefined;
  const section = [...claims].find(([, claim]) => standsIn(pieces, claim))?.[0];
  const where = section ? `「${section}」の中にあり` : "当事者の主張を含んでいて";
  return { status: "quote_mismatch", section, note: `この引用文は${where}、${kind.site.label}の判断ではありません` };
}
