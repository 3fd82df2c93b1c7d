import { keyOf } from "../../citations/keys.ts";
import { eraNamed, yearZeroOf } from "../../japanese/eras.ts";
import { foldWidth } from "../../japanese/fold.ts";
import { datesOf } from "../../model/dates.ts";
import type { Document } from "../../model/document.ts";
import { plainText } from "../../model/wording.ts";
import { kindNamed, kindOfType } from "../../sources/index.ts";
import { contentOf, documentByKey } from "../../store/documents.ts";
import type { Store } from "../../store/store.ts";
import type { Summary } from "./summary.ts";

// How old a document is, in a few words for a person.

/** Of the note that closes a clause, whose brackets do not always pair: (昭55年直法2-8「三十二」、平19年課法2-3により改正). */
const END_OF_NOTE = /(?:改正|追加|削除)\)/;
/** The year of a letter's file number. A law's year, as in 平成19年改正前, does not fit. */
const LETTER_YEAR = /(昭|平|令)[和成]?(元|\d{1,2})(?:年|\.\d+\.\d+)? ?(?=[直課徴官間査酒])/g;

/** A clause has no date, but notes the letters that added and amended it. */
export function datingOf({ kind, docId, content }: Pick<Document, "kind" | "docId" | "content">): string | undefined {
  if (content.edition) return `${content.edition.enforcedOn} 施行の版`;
  const stated = datingOfDays(datesOf(content));
  if (stated) return stated;
  // A book's 附則 gather many years' letters, and their notes date only one.
  const isClause = kindNamed(kind).hasBooks && !docId.includes("附則");
  const years = (isClause ? foldWidth(plainText(content.blocks)).split(/[。\n]/) : [])
    .filter((sentence) => END_OF_NOTE.test(sentence))
    .flatMap((note) => [...note.matchAll(LETTER_YEAR)])
    .map(([, era = "", year = ""]) => ({ year: yearZeroOf(eraNamed(era)) + (Number(year) || 1), written: era + year }));
  const last = years.sort((a, b) => a.year - b.year).at(-1);
  return last && `${last.year}年（${last.written}）改正`;
}

/** As `datingOf`, for a document that a list names. */
export function datingOfListed(store: Store, { docType, docId, abbr = "", clauseNumber }: Summary): string | undefined {
  const kind = kindOfType(docType)?.name;
  const row = kind && documentByKey(store, keyOf({ kind, docId: docId ?? clauseNumber ?? "", taxonomy: abbr }));
  if (!row) return undefined;
  // Most rows have their dates, and a long list need not read those texts.
  const stated = kindNamed(row.kind).hasEditions ? undefined : datingOfDays(row);
  return stated ?? datingOf({ ...row, content: contentOf(store, row.id) });
}

function datingOfDays({ issuedAt, basisDate }: ReturnType<typeof datesOf>): string | undefined {
  if (issuedAt) return `${issuedAt} 付`;
  return basisDate ? `${basisDate} 現在` : undefined;
}
