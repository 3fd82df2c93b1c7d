import { documentKey, keyOf } from "../citations/keys.ts";
import type { Book } from "../model/book.ts";
import type { KindName } from "../model/document.ts";
import type { Collection, Kind } from "../model/kind.ts";
import { collectionById, collectionOf, kindNamed } from "../sources/index.ts";
import { OTHER_SPECIAL_MEASURES } from "../sources/nta/circulars/books.ts";
import { couldHold } from "../sources/nta/circulars/clause-number.ts";
import { collectionRow, entriesOf } from "../store/entries.ts";
import type { Entry } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { Verdict } from "./verdict.ts";

/** Why we cannot say that something absent from the DB does not exist. Both empty: it does not. */
export interface UnreadPlaces {
  /** Collections that could hold it and are not loaded. */
  unloaded: Collection[];
  /** Dead pages that could hold it. */
  deadPages: string[];
  /** A PDF that could hold it was not found, or could not all be divided by number. */
  isUndivided?: boolean;
}

const NO_CLAUSES = /^[(（]?(?:前文|附\s*則|付表)/;

export function unreadPlacesOfClause(store: Store, books: Book[], number: string): UnreadPlaces {
  return unreadPlacesIn(
    store,
    books.flatMap(({ abbr }) => collectionById(abbr) ?? []),
    ({ listed }, { book }) =>
      book !== undefined && !NO_CLAUSES.test(listed.label) && couldHold(listed.scopes, number, book.numbering),
  );
}

export function unreadPlacesOfDocument(store: Store, kind: KindName, docId: string): UnreadPlaces {
  const key = documentKey(kind, docId);
  return unreadPlacesIn(store, [collectionOf(kind, docId.split("/")[0] ?? "")], ({ path }, { indexes }) => {
    const identity = kindNamed(kind).identify?.(path);
    // A dead index could list anything in its folder.
    if (identity && indexes.includes(path)) return docId.startsWith(`${identity.docId.split("/")[0]}/`);
    return identity !== undefined && (keyOf({ kind, ...identity }) === key || identity.alias === docId);
  });
}

export function unreadPlacesOfTitle(store: Store, kind: Kind, isTitle: (label: string) => boolean): UnreadPlaces {
  return unreadPlacesIn(store, kind.collections, ({ listed }) => isTitle(listed.label));
}

/** Whether a number cited under 措通 belongs to one of its circulars that we do not hold. */
export function isOfOtherBook(books: Book[], number: string): boolean {
  return (
    books.length > 1 && books.every(({ family }) => family) && couldHold(OTHER_SPECIAL_MEASURES, number, "article")
  );
}

export function unreadPlacesIn(
  store: Store,
  collections: Collection[],
  couldBeAt: (entry: Entry, collection: Collection) => boolean,
): UnreadPlaces {
  const places: UnreadPlaces = { unloaded: [], deadPages: [] };
  for (const collection of collections) {
    const { isDownloaded, unread } = store.memo(`unread ${collection.id}`, () => ({
      isDownloaded: collectionRow(store, collection.id).downloadedAt !== null,
      unread: entriesOf(store, collection.id, "read").filter(({ isListed }) => isListed),
    }));
    const candidates = unread.filter((entry) => couldBeAt(entry, collection));
    if (!isDownloaded || candidates.some(({ state, reading }) => state !== "missing" && !reading))
      places.unloaded.push(collection);
    if (collection.listsCurrentEdition)
      places.isUndivided ||= entriesOf(store, collection.id).some(
        ({ isListed, reading, state }) => isListed && (reading?.unplaced || state === "failed"),
      );
    places.deadPages.push(...candidates.filter(({ state }) => state === "missing").map(({ path }) => path));
  }
  return places;
}

/** Why something that we did not find may exist all the same. `reason` is a sentence without its full stop. */
export interface Doubt {
  status: "out_of_scope" | "not_loaded";
  reason: string;
}

export function doubtAboutPlaces({ deadPages, unloaded, isUndivided }: UnreadPlaces): Doubt | undefined {
  if (deadPages.length > 0) return { status: "not_loaded", reason: "載っている可能性のあるページがリンク切れです" };
  if (isUndivided)
    return { status: "not_loaded", reason: "現在の版の PDF に、番号ごとに読み取れていない部分があります" };
  if (unloaded.length === 0) return undefined;
  return { status: "not_loaded", reason: `${unloaded.map(({ label }) => label).join("、")}の投入が済んでいません` };
}

/** The verdict on a citation that a doubt keeps us from checking. */
export function unchecked(citation: string, { status, reason }: Doubt): Verdict {
  return { citation, status, note: `確かめられません（${reason}）` };
}
