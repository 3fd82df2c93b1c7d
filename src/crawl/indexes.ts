import { unlessUnreadable } from "../formats/unreadable.ts";
import type { Listed, Listing } from "../model/entry.ts";
import type { Collection } from "../model/kind.ts";
import type { SiteFile } from "../model/site.ts";
import { kindNamed } from "../sources/index.ts";
import { collectionRow, entriesOf, saveEntry, updateCollection } from "../store/entries.ts";
import type { Entry } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { Batch } from "./batch.ts";
import { refuseShrunkenIndex } from "./blanking.ts";
import { asksUsToStop } from "./http/client.ts";
import type { PageCache } from "./page-cache.ts";

export interface CollectionListing {
  /** What the indexes list, in their order. */
  entries: Entry[];
  /** Indexes that could not be read. While there are any, nothing counts as having left the list. */
  failures: { path: string; error: unknown }[];
  /** The site served at least one of them. */
  isServed?: boolean;
}

/** What a collection's indexes list, each entry where it first stands. */
export async function listedIn(
  collection: Collection,
  listingAt: (path: string) => Promise<Listing | undefined>,
): Promise<Listed[]> {
  const listed = new Map<string, Listed>();
  const indexes = new Set(collection.indexes);
  const parts = new Map<string, string[]>();
  for (const path of indexes) {
    const listing = await listingAt(path);
    for (const subindex of listing?.subindexes ?? []) indexes.add(subindex);
    for (const entry of listing?.entries ?? []) if (!listed.has(entry.path)) listed.set(entry.path, entry);
    for (const whole of new Set(listing?.isPartOf)) parts.set(whole, [...(parts.get(whole) ?? []), path]);
  }
  for (const [path, entry] of listed) if (parts.has(path)) listed.set(path, { ...entry, parts: parts.get(path) });
  return collection.collate?.([...listed.values()]) ?? [...listed.values()];
}

/** The listing of an index that the DB has, if this release can read it. */
export async function storedListing(collection: Collection, file: SiteFile | undefined): Promise<Listing | undefined> {
  return file && unlessUnreadable(() => kindNamed(collection.kind).readIndex(file, collection));
}

/** Fetches a collection's indexes and queues the change to its stored entries. */
export async function listCollection(
  collection: Collection,
  cache: PageCache,
  batch: Batch,
  acceptsShrink = false,
): Promise<CollectionListing> {
  const failures: CollectionListing["failures"] = [];
  let isServed = false;
  const mustStop = (): boolean => asksUsToStop(failures.at(-1)?.error);
  const lastListing = (path: string): Promise<Listing | undefined> => {
    const page = cache.stored(path);
    return storedListing(collection, page && cache.fileOf(page));
  };

  async function fetchListing(path: string): Promise<Listing> {
    const page = await cache.get(path);
    const file = page.row.missing ? undefined : cache.fileOf(page);
    const { toleratesDeadIndexes: tolerated } = collection;
    if (!file && (tolerated instanceof RegExp ? tolerated.test(path) : tolerated)) {
      // As an entry, it is counted and reported with the other dead links.
      const {
        entries = [],
        subindexes = [],
        isPartOf,
      } = (collection.listsCurrentEdition ? undefined : await lastListing(path)) ?? {};
      return { entries: [...entries, { path, label: "" }], subindexes, isPartOf };
    }
    if (!file) {
      const detail = { status: page.missingCode ?? 404 };
      throw cache.client.error("SOURCE_API_ERROR", "目次・索引のページが見つかりません", path, false, detail);
    }
    isServed = true;
    const listing = await kindNamed(collection.kind).readIndex(file, collection);
    if (page.fresh && !acceptsShrink) refuseShrunkenIndex(await lastListing(path), listing);
    batch.add(cache.accept(page));
    return listing;
  }

  const listed = await listedIn(collection, async (path) =>
    mustStop()
      ? undefined
      : fetchListing(path).catch((error: unknown) => {
          failures.push({ path, error });
          return lastListing(path);
        }),
  );
  if (listed.length === 0 || mustStop()) return { entries: [], failures, isServed };
  return { entries: enterListed(collection, listed, cache.store, batch, failures.length === 0), failures, isServed };
}

/** Queues the change to a collection's stored entries. Only from a whole list can one be missing. */
export function enterListed(
  collection: Collection,
  listed: Listed[],
  store: Store,
  batch: Batch,
  isWhole = true,
): Entry[] {
  const before = new Map(entriesOf(store, collection.id).map((entry) => [entry.path, entry]));
  const isNew = !collection.holdsAttachments && collectionRow(store, collection.id).downloadedAt !== null;
  const entries = listed.map((each, position): Entry => {
    const unread = { collection: collection.id, path: each.path, state: "pending", isNew } as const;
    return { ...unread, ...before.get(each.path), position, isListed: true, listed: each };
  });
  const paths = new Set(listed.map(({ path }) => path));
  const dropped = [...before.values()].filter(({ path, isListed }) => isListed && !paths.has(path));
  const changed = entries
    .filter((entry) => !Bun.deepEquals(entry, before.get(entry.path)))
    .map((entry) => ({ ...entry }));
  batch.add((writer) => {
    for (const entry of changed) saveEntry(writer.store, entry);
    for (const entry of isWhole ? dropped : []) saveEntry(writer.store, { ...entry, isListed: false });
    updateCollection(writer.store, collection.id, { listedAt: new Date().toISOString() });
    writer.changed(collection.kind);
  });
  return entries;
}
