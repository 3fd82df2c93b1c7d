import type { Span } from "../citations/lists.ts";
import { withCommas } from "../japanese/numerals.ts";
import { type Freshness, freshnessOf } from "../library/coverage.ts";
import { NO_DOCUMENTS } from "../library/db-errors.ts";
import type { Library } from "../library/library.ts";
import type { Verdict } from "../library/verdict.ts";
import { KIND_NAMES } from "../sources/index.ts";
import { catalogOf } from "../store/catalog.ts";
import { documentsByTarget } from "../store/documents.ts";
import { targetsOf } from "../store/links.ts";
import type { Store } from "../store/store.ts";
import { firstIndexWhere } from "../support/bisect.ts";
import { LIMITS } from "../support/limits.ts";
import { type Attribution, attributions } from "./attribution.ts";
import { type Authority, allMentionsIn, authoritiesIn, type Prejudged } from "./authorities.ts";
import { balanced } from "./brackets.ts";
import { Budget } from "./budget.ts";
import { type Draft, draftOf, type Position } from "./layout.ts";
import { checkLinks } from "./links.ts";
import { changesNumber, copiedShare, piecesOf } from "./quotation-match.ts";
import { overlongQuotationsIn, type Quotation } from "./quotations.ts";
import { type Finding, QuoteChecker, type Quoted } from "./quotes.ts";
import { type CitedText, type TextReader, textsIn } from "./texts.ts";

export interface Checked extends Verdict, Omit<Finding, "status">, Position {
  text: string;
  /** How many of the quotations from it were compared and are right. */
  quotes_matched?: number;
}

const LONG_DRAFT = 500_000;
const MOST_COMPARED = 100;
const LEAST_ALIKE = 0.5;
const TOO_MANY = "引用が多すぎて、ここから先には確かめていないものがあります。文章を分けて確かめてください";
const TOO_LONG = `${withCommas(LIMITS.quotationCharacters)} 文字を超える引用文は確かめられません。分けて引用してください`;
const UNCLEAR_SOURCE = "どの文書からの引用か分からないため、確かめられません。出典を添えてください";

/** Checks every authority of a draft, and every quotation that is attributed to one. Statutes may be as of a day. */
export async function verifyDraft(
  library: Library,
  input: string,
  day?: string,
): Promise<{ checked: Checked[]; freshness: Freshness }> {
  const draft = await draftOf(input);
  const mentions = day ? await library.read(NO_DOCUMENTS, (store) => allMentionsIn(store, draft.text)) : [];
  const judged = day ? await (await import("./as-of.ts")).statutesAsOf(library, mentions, day) : new Map();
  const result = await library.read(NO_DOCUMENTS, (store) => {
    const { checked, cited } = checkDraft(store, draft, judged);
    const kinds = new Set(cited.flatMap(({ texts }) => texts[0]?.kind ?? []));
    const groups = (kinds.size > 0 ? [...kinds] : KIND_NAMES).flatMap((kind) => catalogOf(store, kind).groups);
    return { checked, freshness: freshnessOf(groups, library.location, "download") };
  });
  collectIfLong(draft.text);
  return result;
}

function checkDraft(store: Store, draft: Draft, judged: Prejudged): { checked: Checked[]; cited: Authority[] } {
  const { text } = draft;
  const textOf = textsIn(store);
  const budget = new Budget();
  const check = { store, textOf, judged, budget, titles: new Map() };
  const authorities = checkLinks(text, authoritiesIn(text, check), check);
  collectIfLong(text);
  const reviewer = new QuotationReviewer(store, textOf, authorities);
  const unclear: [number, Checked][] = [];
  const addUnclear = (at: number, citation: string, finding: Finding): void => {
    unclear.push([
      at,
      { text: finding.quote ?? "", ...draft.positionOf(at), citation, status: "out_of_scope", ...finding },
    ]);
  };
  const sound: Span[] = [];
  for (const attribution of attributions(text, authorities, (at) => budget.allows("quotations", at))) {
    const { quotation, sources } = attribution;
    if (!budget.allowsComparing(sources.map(({ verdict }) => verdict.citation) + quotation.text, quotation.start))
      continue;
    const quote = quotation.isBracketed ? draft.asWritten(quotation.start, quotation.end).slice(1, -1) : quotation.text;
    const { finding, source } = reviewer.review(attribution);
    if (finding && !finding.note && !finding.status) sound.push(quotation);
    if (finding && source) source.findings.push({ quote, ...finding });
    else if (finding?.status) addUnclear(quotation.start, "出典の分からない引用文", { quote, ...finding });
  }
  for (const { start } of authorities.length > 0 ? overlongQuotationsIn(text) : [])
    addUnclear(start, "長すぎる引用文", { note: TOO_LONG });
  if (budget.exceededAt !== undefined) addUnclear(budget.exceededAt, "ここから先の引用", { note: TOO_MANY });
  collectIfLong(text);
  // What a faithful quotation cites are its source's words, and not the writer's.
  const cited = authorities.filter(({ start }) => {
    const quotation = sound[firstIndexWhere(sound.length, (index) => (sound[index]?.end ?? 0) > start)];
    return !quotation || start < quotation.start;
  });
  const entries = cited.flatMap((authority) =>
    entriesOf(authority, draft).map((entry): [number, Checked] => [authority.start, entry]),
  );
  return { checked: [...entries, ...unclear].sort(([a], [b]) => a - b).map(([, entry]) => entry), cited };
}

/** Each step leaves much garbage, and the heap would double before the collector came by itself. */
function collectIfLong(text: string): void {
  if (text.length > LONG_DRAFT) Bun.gc(true);
}

class QuotationReviewer {
  private readonly checker: QuoteChecker;
  private readonly pools = new Map<string, Quoted[]>();
  private everything?: Quoted[];

  constructor(
    private readonly store: Store,
    private readonly textOf: TextReader,
    private readonly authorities: Authority[],
  ) {
    this.checker = new QuoteChecker(store, textOf);
  }

  /** The finding on a quotation, and the authority that it is reported under. */
  review({ quotation, sources, isGuessed, ...manner }: Attribution<Authority>): {
    finding?: Finding;
    source?: Authority;
  } {
    const { checker } = this;
    const { text } = quotation;
    const found = sources.filter(({ verdict }) => verdict.status === "found");
    const quoted = this.quotedOf(found);
    const holder =
      found.length > 1 ? found.find((each) => checker.standsInAny(text, this.quotedOf([each]))) : undefined;
    const source = holder ?? likeliestSource(quotation, found);
    const likeliest = source && !source.range ? this.quotedOf([source]) : quoted;
    if (source && !isGuessed && found.length === sources.length)
      return { finding: checker.check(text, quoted, manner, likeliest), source };
    const loosely = (): Finding | undefined =>
      checker.check(
        text,
        quoted.map((each) => ({ ...each, addresses: [] })),
        { ...manner, isVerbatim: false },
        likeliest,
      );
    if (checker.standsInAny(text, quoted)) return { finding: manner.isVerbatim ? loosely() : {}, source };
    // The words may be those of a source that is already reported as wrong or unchecked.
    if (found.length < sources.length) return {};
    this.everything ??= [...new Set(this.authorities.flatMap(({ texts }) => texts))]
      .slice(0, MOST_COMPARED)
      .map((each) => ({ text: each, addresses: [] }));
    if (checker.standsInAny(text, this.everything)) return { finding: {} };
    const nearCopy = source && loosely();
    if (nearCopy?.status === "quote_mismatch") return { finding: nearCopy, source };
    if (!manner.isVerbatim) return {};
    return { finding: { status: "out_of_scope", found_in: checker.findElsewhere(text), note: UNCLEAR_SOURCE } };
  }

  /** The texts of some sources, with the clauses between the ends of a cited range. */
  private quotedOf(sources: Authority[]): Quoted[] {
    const range = sources.find((source) => source.range)?.range;
    const [first, last] = range ? targetsOf(range) : [];
    const key = `${sources.map(({ texts, addresses }) => `${texts.map(({ name }) => name)} ${addresses}`)} ${first} ${last}`;
    return this.pools.getOrInsertComputed(key, () => [
      ...sources.flatMap(({ texts, addresses }) => texts.map((text) => ({ text, addresses }))),
      ...(first && last ? documentsByTarget(this.store, first, last) : []).map((row) => ({
        text: this.textOf(row),
        addresses: [],
      })),
    ]);
  }
}

/** Of sources that lack a quotation, the one that it was copied from, or else the one that stands nearest. */
function likeliestSource({ text, start, end }: Quotation, sources: Authority[]): Authority | undefined {
  if (sources.length < 2) return sources[0];
  const pieces = piecesOf(text);
  const likenessOf = ({ whole }: CitedText): number => {
    const share = changesNumber(pieces, whole, true) ? 1 : copiedShare(pieces, whole);
    return share >= LEAST_ALIKE ? share : 0;
  };
  return sources
    .map((source) => ({
      source,
      likeness: Math.max(0, ...source.texts.slice(0, MOST_COMPARED).map(likenessOf)),
      distance: Math.max(source.start - end, start - source.end),
    }))
    .sort((a, b) => b.likeness - a.likeness || a.distance - b.distance)[0]?.source;
}

/** One entry for an authority, or one for each title and quotation of it that is at fault. */
function entriesOf({ start, numberEnd, verdict, findings }: Authority, draft: Draft): Checked[] {
  const shown = balanced(draft.text, { start, end: numberEnd });
  const checked = { text: draft.asWritten(shown.start, shown.end), ...draft.positionOf(start), ...verdict };
  if (findings.length === 0) return [checked];
  const faults = findings.filter(({ status }) => status);
  const reported = faults.length > 0 ? faults : [findings.find(({ note }) => note) ?? findings[0]];
  const matched = findings.filter(({ quote, status, note }) => quote && !status && !note).length;
  const quotes_matched = (faults.length === 0 && matched) || undefined;
  const entries = reported.map((finding) => ({ ...checked, ...finding, quotes_matched }));
  return verdict.status !== "found" && faults.length > 0 ? [checked, ...entries] : entries;
}
