import { designationOf, type LetterCitation, letterCitationsIn, lettersBeside } from "../citations/letters.ts";
import type { Span } from "../citations/lists.ts";
import { type Citation, readCitations } from "../citations/read.ts";
import { SITE_HOSTS, storedSitePaths } from "../library/documents/by-url.ts";
import { type Target, targetOfCitation } from "../library/locate.ts";
import { documentsDesignated } from "../store/designations.ts";
import type { Store } from "../store/store.ts";
import { LIMITS } from "../support/limits.ts";

/** A place where a draft points at a document. */
export interface Mention extends Span {
  target: Target;
  /** A part within a clause, such as (1). */
  part?: string;
  /** At either end of a range of clauses, the range. */
  range?: Citation;
  /** The text does not name the law or book, so this is only the likeliest. */
  isGuessed?: boolean;
}

/** An address goes on up to a bracket, a quotation mark or a table's bar. */
export const ADDRESS_REST = "[!#-'*-;=?-Z_a-z~]+";
const ADDRESS = new RegExp(String.raw`(?:https?://|(?<![\w./])(?=(?:www\.)?(?:${SITE_HOSTS})/))${ADDRESS_REST}`, "g");

/** The citations, ids and addresses of a width-folded text, in order. */
export function mentionsIn(store: Store, text: string): Mention[] {
  const citations = readCitations(text, { isDraft: true });
  const letters = lettersBeside(citations, letterCitationsIn(text)).filter((each) => isMeant(store, each, text));
  // One more than is checked shows where the limit was reached.
  const mentions = citations
    .filter(isOutside(letters))
    .slice(0, LIMITS.draftCitations + 1)
    .flatMap(mentionsOf);
  for (const { start, end, letter, address } of letters)
    mentions.push({ start, end, target: { type: "letter", letter, address } });
  for (const { 0: written, index: start } of text.matchAll(ADDRESS)) {
    const address = written.replace(/[.,:;]$/, "");
    const url = address.startsWith("http") ? address : `https://${address}`;
    if (storedSitePaths(store, url).length === 0) continue;
    mentions.push({ start, end: start + address.length, target: { type: "address", url } });
  }
  return mentions.sort((a, b) => a.start - b.start);
}

/** Words in brackets are a title only if a letter has it, or if the text calls them a circular. */
function isMeant(store: Store, { letter, start, nameEnd }: LetterCitation, text: string): boolean {
  const isCalledCircular = /通達(?:\)」?)?$|指針\)$(?<!」.{8})|通達(?:\([^()]*\))?[ の]?「/.test(
    text.slice(Math.max(0, start - 12), nameEnd),
  );
  return (
    Boolean(letter.number ?? letter.name) ||
    isCalledCircular ||
    documentsDesignated(store, designationOf(letter)).length > 0
  );
}

/** Tests citations, in order, for standing outside every letter's name and title. */
function isOutside(letters: LetterCitation[]): (citation: Citation) => boolean {
  let at = 0;
  return ({ start, end }) => {
    while ((letters[at]?.end ?? Number.POSITIVE_INFINITY) <= start) at++;
    return (letters[at]?.start ?? end) >= end;
  };
}

export function mentionsOf(citation: Citation): Mention[] {
  const { start, end } = citation;
  const target = targetOfCitation(citation);
  if (citation.type !== "clause") return [{ start, end, target }];
  if (!citation.through) return [{ start, end, target, part: citation.part }];
  const last = targetOfCitation({ ...citation, number: citation.through });
  return [target, last].map((each) => ({ start, end, target: each, range: citation }));
}
