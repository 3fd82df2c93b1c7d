import { keyOf } from "../../citations/keys.ts";
import type { StatuteReference } from "../../citations/statutes.ts";
import { dayInJapan } from "../../japanese/dates.ts";
import type { Content } from "../../model/document.ts";
import type { ComingChange, Edition } from "../../model/edition.ts";
import { CONTENTS } from "../../sources/egov/ids.ts";
import law from "../../sources/egov/law.kind.ts";
import { abbrOf, collectionOfLaw, lawOfCollection, type Statute } from "../../sources/egov/laws.ts";
import { catalogOf } from "../../store/catalog.ts";
import { contentOf, type DocumentRow, documentByKey, idsInBook } from "../../store/documents.ts";
import { collectionsOf, firstListed } from "../../store/entries.ts";
import type { Store } from "../../store/store.ts";
import { couldBeMeant, likeliest } from "./match.ts";

/** What the DB holds of a statute. */
export interface LoadedStatute extends Statute {
  edition: Edition;
  coming: ComingChange[];
  /** Those of `coming` that we have heard of since the articles were stored. */
  unread: ComingChange[];
  /** The last day on which the service confirmed it. */
  checkedOn: string;
}

/** The statute of this title or id among those that `download` takes, loaded or not. */
export function knownStatute(store: Store | undefined, name: string): Statute | undefined {
  const abbr = abbrOf(name);
  return (store ? collectionsOf(store, law) : law.collections)
    .flatMap(({ id }) => lawOfCollection(id) ?? [])
    .find((each) => each.abbr === abbr || each.id === name);
}

export function loadedStatute(store: Store, name: string): LoadedStatute | undefined {
  return store.memo(`statute ${name}`, () => {
    const statute = knownStatute(store, name);
    const row = statute && rowOf(store, statute.abbr, CONTENTS);
    const { edition, coming = [] } = row ? contentOf(store, row.id) : {};
    if (!statute || !row || !edition) return undefined;
    const compared = new Set([edition, ...coming].map(({ id }) => id));
    const unread = (firstListed(store, collectionOfLaw(statute).id)?.editions ?? [])
      .filter(({ id, enforcedOn }) => !compared.has(id) && enforcedOn >= edition.enforcedOn)
      .map(({ path: _path, updated: _updated, ...each }): ComingChange => ({ ...each, change: "unknown" }));
    return { ...statute, edition, coming: [...coming, ...unread], unread, checkedOn: dayInJapan(row.fetchedAt) };
  });
}

function rowOf(store: Store, abbr: string, docId: string): DocumentRow | undefined {
  return documentByKey(store, keyOf({ kind: law.name, taxonomy: abbr, docId }));
}

/** The ids of a statute's documents in order, those that a revision removed included. */
export function idsOfStatute(store: Store, abbr: string): string[] {
  return store.memo(`ids in ${abbr}`, () => idsInBook(store, law.name, abbr));
}

/** The documents that a reference may mean. One that a revision removed gives way to a deleted range in its place. */
export function storedProvisions(store: Store, reference: StatuteReference): DocumentRow[] {
  const { name, division, number } = reference;
  const books = name
    ? [knownStatute(store, name)?.abbr ?? ""]
    : new Set(catalogOf(store, law.name).groups.map(({ taxonomy }) => taxonomy));
  const rows = [...books].flatMap((abbr) => {
    const exact = division === "supplement" ? undefined : rowOf(store, abbr, number);
    if (exact && !exact.withdrawnAt) return exact;
    return idsOfStatute(store, abbr).flatMap(
      (docId) => (couldBeMeant(reference, docId) && rowOf(store, abbr, docId)) || [],
    );
  });
  const present = rows.filter(({ withdrawnAt }) => !withdrawnAt);
  return likeliest(reference, present.length > 0 ? present : rows);
}

/** The first coming revision that adds what a reference names. */
export function revisionAdding({ coming }: LoadedStatute, reference: StatuteReference): ComingChange | undefined {
  return coming.find(({ adds }) => adds?.some((docId) => couldBeMeant(reference, docId)));
}

/** A stored article's editions, with the revisions that may have changed it since it was stored. */
export function withUnread<Editions extends Pick<Content, "coming">>(
  store: Store,
  abbr: string,
  editions: Editions,
): Editions {
  const unread = loadedStatute(store, abbr)?.unread ?? [];
  return unread.length > 0 ? { ...editions, coming: [...(editions.coming ?? []), ...unread] } : editions;
}
