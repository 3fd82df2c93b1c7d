import type { Span } from "../citations/lists.ts";
import { type Citation, readCitations } from "../citations/read.ts";
import { pathOf, type Target, targetOfCitation } from "../library/locate.ts";
import { KIND_NAMES, kindNamed } from "../sources/index.ts";

/** A place where a draft points at a document. */
export interface Mention extends Span {
  target: Target;
  /** A part within a clause, such as (1). */
  part?: string;
  /** At either end of a range of clauses, the range. */
  range?: Citation;
}

// Clauses and tax answers go by number, and `readCitations` finds those.
const LABELS = KIND_NAMES.filter((kind) => kind !== "tsutatsu" && kind !== "tax-answer").map(
  (kind) => kindNamed(kind).label,
);
const BY_ID = new RegExp(String.raw`(${LABELS.join("|")})[ :(「]{0,3}([a-z][\w-]{0,60}(?:/[\w-]+)+)`, "g");
const ADDRESS = /(?:https?:\/\/|(?<![\w./])(?=(?:www\.)?nta\.go\.jp\/))[!#-'*-;=?-Z_a-z~]+/g;

/** The citations, ids and addresses of a width-folded text, in order. */
export function mentionsIn(text: string, origin: string): Mention[] {
  const mentions = readCitations(text, { isDraft: true }).flatMap(mentionsOf);
  for (const { 0: written, 1: label, 2: docId = "", index: start } of text.matchAll(BY_ID)) {
    const kind = KIND_NAMES.find((each) => kindNamed(each).label === label);
    if (kind) mentions.push({ start, end: start + written.length, target: { type: "document", kind, docId } });
  }
  for (const { 0: written, index: start } of text.matchAll(ADDRESS)) {
    const address = written.replace(/[.,:;]$/, "");
    const url = address.startsWith("http") ? address : `https://${address}`;
    if (pathOf(url, origin)) mentions.push({ start, end: start + address.length, target: { type: "address", url } });
  }
  return mentions.sort((a, b) => a.start - b.start);
}

function mentionsOf(citation: Citation): Mention[] {
  const { start, end } = citation;
  const target = targetOfCitation(citation);
  if (citation.type !== "clause") return [{ start, end, target }];
  if (!citation.through) return [{ start, end, target, part: citation.part }];
  const last = targetOfCitation({ ...citation, number: citation.through });
  return [target, last].map((each) => ({ start, end, target: each, range: citation }));
}
