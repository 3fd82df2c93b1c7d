import { keyOf } from "../citations/keys.ts";
import { foldWidth } from "../japanese/fold.ts";
import { datesOf } from "../model/dates.ts";
import type { Content } from "../model/document.ts";
import { plainText } from "../model/wording.ts";
import { KINDS, kindNamed } from "../sources/index.ts";
import { contentOf, documentByKey } from "../store/documents.ts";
import type { Store } from "../store/store.ts";
import type { Summary } from "./summary.ts";

// How old a document is, in a few words for a person.

/** The note that closes a clause: (昭55年直法2-8「三十二」、平19年課法2-3により改正). */
const AMENDMENT_NOTE = /\((?:[^()\n]|\([^()\n]*\))*(?:改正|追加|削除)\)/g;
/** The year of a letter's file number. A law's year, as in 平成19年改正前, does not fit. */
const LETTER_YEAR = /(昭|平|令)[和成]?(元|\d{1,2})(?:年|\.\d+\.\d+)? ?(?=[直課徴官間査酒])/g;
const YEAR_ZERO: Record<string, number> = { 昭: 1925, 平: 1988, 令: 2018 };

/** A clause has no date, but notes the letters that added and amended it. */
export function datingOf(content: Content, isClause: boolean): string | undefined {
  const { issuedAt, basisDate } = datesOf(content);
  if (content.edition) return `${content.edition.enforcedOn} 施行の版`;
  if (issuedAt) return `${issuedAt} 付`;
  if (basisDate) return `${basisDate} 現在`;
  const years = (isClause ? (foldWidth(plainText(content.blocks)).match(AMENDMENT_NOTE) ?? []) : [])
    .flatMap((note) => [...note.matchAll(LETTER_YEAR)])
    .map(([, era = "", year = ""]) => ({ year: (YEAR_ZERO[era] ?? 0) + (Number(year) || 1), written: era + year }));
  const last = years.sort((a, b) => a.year - b.year).at(-1);
  return last && `${last.year}年（${last.written}）改正`;
}

/** As `datingOf`, for a document that a list names. */
export function datingOfListed(store: Store, { docType, docId, abbr = "", clauseNumber }: Summary): string | undefined {
  const kind = KINDS.find((each) => each.docType === docType)?.name;
  const row = kind && documentByKey(store, keyOf({ kind, docId: docId ?? clauseNumber ?? "", taxonomy: abbr }));
  if (!row) return undefined;
  const { hasBooks = false } = kindNamed(row.kind);
  if (hasBooks) return datingOf(contentOf(store, row.id), true);
  return row.issuedAt ? `${row.issuedAt} 付` : row.basisDate ? `${row.basisDate} 現在` : undefined;
}
