import type { Store } from "../store/store.ts";
import { NtaError } from "../support/errors.ts";
import { locate } from "./locate.ts";
import { verdictOn } from "./verdict.ts";

export interface CitedDocuments {
  ids: number[];
  /** Why there is none, where the DB can say. */
  absence?: string;
}

// A name and a number, or an address. Most keywords are neither, and are spared the citation reader.
const MAY_CITE = /(?:通|通達|事例|指針|アンサー|No).{0,6}[\d０-９a-z]|基通[付別附前]|\/.+\//i;

/** The documents that a keyword names, if the whole of it is one citation as `get` would open it. */
export function citedDocuments(store: Store, keyword: string): CitedDocuments {
  if (!MAY_CITE.test(keyword)) return { ids: [] };
  try {
    const { rows, verdict } = verdictOn(store, locate(keyword), keyword);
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
