import { lookUpBooks } from "../citations/abbreviations.ts";
import { splitAddress } from "../citations/address.ts";
import { type Citation, readCitations } from "../citations/read.ts";
import { commonProvision, readStatuteReference, referenceOf, type StatuteReference } from "../citations/statutes.ts";
import { foldCited } from "../japanese/fold.ts";
import type { Book } from "../model/book.ts";
import type { KindName } from "../model/document.ts";
import { inEdition, withoutRepeatMark } from "../model/ids.ts";
import { ATTACHMENTS, KINDS } from "../sources/index.ts";
import { BOOKS, booksNamed } from "../sources/nta/circulars/books.ts";
import { isNumberOf, typedNumber } from "../sources/nta/circulars/clause-number.ts";
import { NTA } from "../sources/nta/site.ts";
import { worded } from "../support/audience.ts";
import { NtaError } from "../support/errors.ts";
import { invalid } from "../support/invalid-argument.ts";
import { SITE_HOSTS } from "./documents/by-url.ts";
import { type LetterTarget, letterGuessedFrom, letterNamedBy } from "./letters/target.ts";

/** What a pasted citation points at. `address` names a part within the document, as it was typed. */
export type Target = { address?: string } & (
  | { type: "clause"; books: Book[]; number: string }
  | { type: "document"; kind: KindName; docId: string }
  | { type: "address"; url: string }
  | LetterTarget
  | { type: "statute"; reference: StatuteReference }
  /** A treaty, a former edition, or a 法 that the text does not identify. */
  | { type: "law"; name: string; article?: string }
  | { type: "other circular"; name: string }
);

export const CITATION_EXAMPLES =
  "例: 法法34②、法基通9-2-32、所基通36・37共-1、No.1120、消費税経理通達14の2、課評2-74、質疑応答事例 shohi/02/19、https://www.nta.go.jp/…";
const ADDRESS = new RegExp(String.raw`(?:https?://|(?:www\.)?(?:${SITE_HOSTS})/)[!-'*-~]+`);
export const searchInstead = (): string =>
  `語句で探すときは ${worded({ programs: "nta_search（houki-nta search）", people: "houki-nta search " })}を使います。`;

export function locate(input: string): Target {
  // First, because 課法2-14 also has the form of an article of a statute.
  const letter = letterNamedBy(input);
  if (letter) return letter;
  const reference = readStatuteReference(input);
  if (reference) return { type: "statute", reference };
  const { whole, address } = splitAddress(input);
  const target = locateWhole(whole);
  return target instanceof NtaError ? letterGuessedFrom(input, target) : { ...target, address };
}

/** Words that hold no citation give an error, which is for the caller to throw if they are no title either. */
function locateWhole(input: string): Target | NtaError {
  const text = foldCited(input)
    .trim()
    .replace(/[。、]$/, "")
    .replace(/^[「『"'<(](.*)[」』"'>)]$/, "$1")
    .trim();
  const written = ADDRESS.exec(text)?.[0];
  const url = written?.replace(/^(?!http)/, "https://");
  if (written && url && text.startsWith(written)) return { type: "address", url };
  const path = text.replace(`${ATTACHMENTS.label} `, "");
  if (/^\/[\w-]+\/[!-~]*$/.test(path)) return { type: "address", url: NTA.origin + path };
  const plain = plainTarget(text);
  if (plain) return plain;
  // A title after the number can cite something else.
  const citations = readCitations(input.replace(/(?<=[\d０-９)）] ?)(?:「[^「」]*」|《[^《》]*》)/g, ""), {
    isDraft: true,
  });
  const [first] = citations;
  if (first && citations.length === 1 && !(first.type === "clause" && first.through)) return targetOfCitation(first);
  const common = commonProvision(citations);
  if (common) return { type: "statute", reference: common };
  if (url) return { type: "address", url };
  // What is left after a book's name may be the title of a table.
  const named = first ? undefined : splitName(text);
  if (named) return { type: "clause", books: named.books, number: typedNumber(named.rest) };
  const problem = first ? "文書を 1 つだけ指定してください" : "引用として読み取れません";
  const error = invalid("citation", input, problem, `${CITATION_EXAMPLES}。${searchInstead()}`);
  if (first) throw error;
  return error;
}

/** The forms that are nothing but a name and an id, as our own responses give them. */
function plainTarget(text: string): Target | undefined {
  for (const { name: kind, label, bareId, hasBooks } of KINDS) {
    const labelled =
      !hasBooks && text.startsWith(label) && /^[ :]*([\w/-]+)(?:$|[ 「(])/.exec(text.slice(label.length))?.[1];
    const docId = labelled && /\d|\//.test(labelled) && !/^no/i.test(labelled) ? labelled : bareId?.(text);
    if (docId) return { type: "document", kind, docId };
  }
  if (/^\d[\d・~共の()]*(?:-[\dの]+){1,2}$/.test(withoutRepeatMark(text)))
    return { type: "clause", books: BOOKS, number: text };
  const split = splitName(text);
  if (!split) return undefined;
  const number = typedNumber(split.rest);
  // Articles of 印基通 that were repealed together are one document.
  const isStampRange = split.books[0]?.numbering === "stamp" && /^\d+~\d+$/.test(number);
  // What the circular on 酒税 says under a heading, with no number, goes by that heading.
  const isUnderPart =
    split.books[0]?.numbering === "liquor" && /^(?:欄外)?第\d編(?:附則\([^()]*\))?[^「(《]*$/.test(number);
  // One book has two 別紙.
  const isAttachment = /^別紙\d$/.test(split.rest);
  return isStampRange || isUnderPart || isAttachment || isNumberOf(split.books, withoutRepeatMark(number))
    ? { type: "clause", books: split.books, number }
    : undefined;
}

/** A book's clause number as typed, in the spelling that we store. It reads whatever a citation may have. */
export function clauseNumberIn(book: string, typed: string): string {
  const number = typedNumber(foldCited(typed));
  if (isNumberOf(booksNamed(book), number)) return number;
  const text = book + typed.trim();
  const [cited] = readCitations(text);
  return cited?.type === "clause" && cited.end === text.length && !cited.through ? cited.number : number;
}

/** 措通33の3-2 as the circular's name and the rest. */
export function splitName(text: string): { name: string; books: Book[]; rest: string } | undefined {
  for (let end = Math.min(text.length - 1, 40); end >= 2; end--) {
    const name = text.slice(0, end);
    const books = lookUpBooks(name);
    if (books.length > 0) return { name, books, rest: text.slice(end).replace(/^\s*の?/, "") };
  }
  return undefined;
}

export function targetOfCitation(citation: Citation): Target {
  if (citation.type === "document") {
    const { kind, docId, edition } = citation;
    return { type: "document", kind, docId: edition ? inEdition(docId, edition) : docId };
  }
  if (citation.type === "law") {
    const reference = referenceOf(citation);
    return reference ? { type: "statute", reference } : { type: "law", name: citation.name, article: citation.article };
  }
  if (!citation.book) return { type: "other circular", name: citation.name };
  return { type: "clause", books: booksNamed(citation.book), number: citation.number };
}
