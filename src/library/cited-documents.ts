import { readStatuteReference } from "../citations/statutes.ts";
import law from "../sources/egov/law.kind.ts";
import { catalogOf } from "../store/catalog.ts";
import type { Store } from "../store/store.ts";
import { NtaError } from "../support/errors.ts";
import { citedLetters } from "./letters/search.ts";
import { locate } from "./locate.ts";
import { verdictOn } from "./verdict.ts";

export interface CitedDocuments {
  ids: number[];
  /** Why there is none, where the DB can say. */
  absence?: string;
  /** The paragraph of a letter that it names, and how that begins. */
  paragraph?: { address: string; snippet: string };
}

// A name and a number, or an address. Most keywords are neither, and are spared the citation reader.
const MAY_CITE =
  /(?:通|通達|事例|指針|アンサー|No).{0,6}[\d０-９a-z]|基通[付別附前]|裁[決事].{0,8}[\d０-９]|[\d０-９].{0,12}裁決|\/.+\//i;
const MAY_CITE_STATUTE = /[法令規則律] ?(?:第?[\d０-９一二三四五六七八九十百]|[附付]則|別表.|[平令昭]\S{0,2}\d)/;
const MAY_NAME_LETTER =
  /[課直間徴査官国].(?:[(（].[)）])?\s?第?[\d０-９]|(?:通達|[&＆][AＡ]|FAQ|について)[)）」]*(?:$|.?問| ?[第\d０-９])/;
const NUMBER_ONLY = /^[-\d.の・~共()第編章節款条項号文書関係]+$/;

/** The documents that a keyword names, if the whole of it is one citation as `get` would open it. */
export function citedDocuments(store: Store, keyword: string): CitedDocuments {
  if (![MAY_CITE, MAY_CITE_STATUTE, MAY_NAME_LETTER].some((form) => form.test(keyword))) return { ids: [] };
  try {
    const target = locate(keyword);
    // An article with words after it is a question, and the ranking reads its citation.
    const isStatute = target.type === "statute" || target.type === "law";
    if (isStatute && !(readStatuteReference(keyword) && catalogOf(store, law.name).count > 0)) return { ids: [] };
    const { rows, verdict } = verdictOn(store, target, keyword);
    if (target.type === "letter") return citedLetters(store, target, rows, verdict);
    // What follows a book's name may be words to search for, and then no citation was meant: 法基通 50% 激減.
    const hasWords = target.type === "clause" && !(NUMBER_ONLY.test(target.number) && keyword.split(/\s+/).length <= 2);
    if (hasWords && verdict.status === "out_of_scope") return { ids: [] };
    const absence =
      verdict.status === "not_found"
        ? `${verdict.citation} という文書はありません。`
        : verdict.note && `${verdict.citation}: ${verdict.note}。`;
    return { ids: rows.map(({ id }) => id), absence: rows.length > 0 ? undefined : absence };
  } catch (error) {
    if (error instanceof NtaError && error.code === "INVALID_ARGUMENT") return { ids: [] };
    throw error;
  }
}
