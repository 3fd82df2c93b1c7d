import { KIND_NAMES, KINDS } from "../../kinds/index.ts";
import type { DocumentRow } from "../../store/documents.ts";
import { originOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";
import { readCitations } from "../../text/citations.ts";
import { foldWidth } from "../../text/fold.ts";
import { attributions, piecesOf, type Span } from "../../text/quotations.ts";
import { pathOf, type Target, targetOfCitation } from "../lookup/locate.ts";
import type { Summary } from "../summary.ts";
import { checkTarget, type Verdict } from "./check.ts";
import { QuoteChecker } from "./quotes.ts";

export interface Checked extends Verdict {
  text: string;
  line: number;
  quote?: string;
  closest?: string;
  found_in?: Summary;
}

interface Mention extends Span {
  target: Target;
}

const LABELS = KIND_NAMES.slice(2).map((kind) => KINDS[kind].label);
const BY_ID = new RegExp(`(${LABELS.join("|")})[ :]{0,3}([a-z][\\w-]*(?:/[\\w-]+)+)|https?://[!#-'*-;=?-Z_a-z~]+`, "g");

/** Checks every citation of a draft, and every quotation that is attributed to one. */
export function checkDraft(store: Store, draft: string): Checked[] {
  const text = draft.replace(/\r\n?|[\v\u2028]/g, "\n").replace(/[\u200b-\u200d\ufeff]/g, "");
  const mentions = mentionsIn(text, originOf(store));
  const verdicts = new Map<string, ReturnType<typeof checkTarget>>();
  const results = new Map<Mention, { checked: Checked; rows: DocumentRow[] }>();
  let [line, counted] = [1, 0];
  for (const mention of mentions) {
    for (; counted < mention.start; counted++) if (text.charCodeAt(counted) === 10) line++;
    const written = text.slice(mention.start, mention.end);
    const { target } = mention;
    const key =
      target.type === "clause"
        ? `${target.books.length}${target.books[0]?.abbr}${target.number}`
        : JSON.stringify(target) + written;
    const known = verdicts.get(key) ?? checkTarget(store, target, written);
    verdicts.set(key, known);
    results.set(mention, { checked: { text: written, line, ...known.verdict }, rows: known.rows });
  }
  const checker = new QuoteChecker(store);
  const findings = new Map<string, Partial<Checked>>();
  for (const { quotation, sources } of attributions(text, mentions)) {
    const cited = sources.flatMap((source) => results.get(source) ?? []);
    const [first] = cited;
    // If one of several sources cannot be checked, the words may be that one's.
    if (!first || cited.some(({ checked }) => checked.status !== "found")) continue;
    const rows = cited.flatMap((each) => each.rows);
    const key = `${rows.map(({ id }) => id)} ${quotation.text}`;
    const finding = findings.get(key) ?? checkQuotation(checker, quotation.text, rows);
    findings.set(key, finding);
    Object.assign(first.checked, finding);
  }
  return [...results.values()].map(({ checked }) => checked);
}

function checkQuotation(checker: QuoteChecker, quote: string, rows: DocumentRow[]): Partial<Checked> {
  const pieces = piecesOf(quote);
  if (rows.some((row) => checker.isIn(pieces, row))) return { quote };
  const found_in = checker.findElsewhere(pieces);
  if (!found_in && rows.some((row) => checker.isPartial(row))) {
    return {
      quote,
      status: "not_loaded",
      note: "この文書には取得できていない部分があるため、引用文を確かめられません",
    };
  }
  return { quote, status: "quote_mismatch", closest: checker.closestIn(pieces, rows[0] as DocumentRow), found_in };
}

function mentionsIn(text: string, origin: string): Mention[] {
  const mentions: Mention[] = readCitations(text).flatMap((citation) => {
    const { start, end } = citation;
    const ends =
      citation.type === "clause" && citation.through
        ? [citation, { ...citation, number: citation.through }]
        : [citation];
    return ends.map((each) => ({ start, end, target: targetOfCitation(each) }));
  });
  for (const { 0: written, 1: label, 2: docId, index: start } of foldWidth(text).matchAll(BY_ID)) {
    const kind = KIND_NAMES.find((each) => KINDS[each].label === label);
    const url = written.replace(/[.,]$/, "");
    if (kind && docId) mentions.push({ start, end: start + written.length, target: { type: "document", kind, docId } });
    else if (pathOf(url, origin)) mentions.push({ start, end: start + url.length, target: { type: "address", url } });
  }
  return mentions.sort((a, b) => a.start - b.start);
}
