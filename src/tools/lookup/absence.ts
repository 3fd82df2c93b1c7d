import { type Book, OTHER_SPECIAL_MEASURES } from "../../kinds/books.ts";
import type { KindName } from "../../kinds/document.ts";
import { KINDS, sourceOf } from "../../kinds/index.ts";
import type { Source } from "../../kinds/kind.ts";
import { type Entry, entriesOf, sourceRow } from "../../store/entries.ts";
import type { Store } from "../../store/store.ts";
import { couldHold } from "../../text/clause-number.ts";
import { documentKey, keyOf } from "../../text/keys.ts";

/** Why we cannot say that something absent from the DB does not exist. Both empty: it does not. */
export interface Doubt {
  /** Sources that could hold it and are not loaded. */
  unloaded: Source[];
  /** Dead pages that could hold it. */
  deadPages: string[];
}

const NO_CLAUSES = /^[(（]?(?:前文|附\s*則|付表)/;

export function doubtAboutClause(store: Store, books: Book[], number: string): Doubt {
  return doubtAbout(
    store,
    books.map(({ abbr }) => sourceOf("tsutatsu", abbr)),
    ({ listed }, { book }) =>
      book !== undefined && !NO_CLAUSES.test(listed.label) && couldHold(listed.scopes, number, book.numbering),
  );
}

export function doubtAboutDocument(store: Store, kind: KindName, docId: string): Doubt {
  const key = documentKey(kind, docId);
  return doubtAbout(store, [sourceOf(kind, docId.split("/")[0] ?? "")], ({ path }) => {
    const identity = KINDS[kind].identify?.(path);
    return identity !== undefined && (keyOf({ kind, ...identity }) === key || identity.alias === docId);
  });
}

/** Whether a number cited under 措通 belongs to one of its circulars that we do not hold. */
export function isOfOtherBook(books: Book[], number: string): boolean {
  return (
    books.length > 1 && books.every(({ family }) => family) && couldHold(OTHER_SPECIAL_MEASURES, number, "article")
  );
}

export function isCertain({ unloaded, deadPages }: Doubt): boolean {
  return unloaded.length + deadPages.length === 0;
}

function doubtAbout(store: Store, sources: Source[], couldBeAt: (entry: Entry, source: Source) => boolean): Doubt {
  const doubt: Doubt = { unloaded: [], deadPages: [] };
  for (const source of sources) {
    const { isDownloaded, unread } = store.memo(`unread ${source.id}`, () => ({
      isDownloaded: sourceRow(store, source.id).downloadedAt !== null,
      unread: entriesOf(store, source.id, "read").filter(({ isListed }) => isListed),
    }));
    const candidates = unread.filter((entry) => couldBeAt(entry, source));
    if (!isDownloaded || candidates.some(({ state, reading }) => state !== "missing" && !reading))
      doubt.unloaded.push(source);
    doubt.deadPages.push(...candidates.filter(({ state }) => state === "missing").map(({ path }) => path));
  }
  return doubt;
}
