import { UnreadablePage, unlessUnreadable } from "../formats/unreadable.ts";
import type { Collection } from "../model/kind.ts";
import { type Listing, readIndex } from "../sources/nta/pages/listing.ts";
import { collectionRow, type Entry, entriesOf, type Listed, saveEntry, updateCollection } from "../store/entries.ts";
import type { Batch } from "./batch.ts";
import { asksUsToStop } from "./http/client.ts";
import type { PageCache } from "./page-cache.ts";

export interface SourceListing {
  /** What the indexes list, in their order. */
  entries: Entry[];
  /** Indexes that could not be read. While there are any, nothing counts as having left the list. */
  failures: { path: string; error: unknown }[];
}

/** Fetches a source's indexes and queues the change to its stored entries. */
export async function listSource(
  source: Collection,
  pages: PageCache,
  batch: Batch,
  acceptsShrink = false,
): Promise<SourceListing> {
  const listed = new Map<string, Listed>();
  const failures: SourceListing["failures"] = [];
  const indexes = new Set(source.indexes);
  for (const path of indexes) {
    const listing = await fetchListing(source, path, pages, batch, acceptsShrink).catch((error: unknown) => {
      failures.push({ path, error });
      return storedListing(source, path, pages);
    });
    for (const subindex of listing?.subindexes ?? []) indexes.add(subindex);
    for (const entry of listing?.entries ?? []) if (!listed.has(entry.path)) listed.set(entry.path, entry);
    if (asksUsToStop(failures.at(-1)?.error)) return { entries: [], failures };
  }
  if (listed.size === 0) return { entries: [], failures };

  const before = new Map(entriesOf(pages.store, source.id).map((entry) => [entry.path, entry]));
  const isNew = collectionRow(pages.store, source.id).downloadedAt !== null;
  const entries = [...listed.values()].map((each, position): Entry => {
    const fresh = { source: source.id, path: each.path, state: "pending", isNew } as const;
    return { ...fresh, ...before.get(each.path), position, isListed: true, listed: each };
  });
  const dropped = [...before.values()].filter(
    ({ path, isListed }) => isListed && !listed.has(path) && failures.length === 0,
  );
  const changed = entries
    .filter((entry) => !Bun.deepEquals(entry, before.get(entry.path)))
    .map((entry) => ({ ...entry }));
  batch.add((writer) => {
    for (const entry of changed) saveEntry(writer.store, entry);
    for (const entry of dropped) saveEntry(writer.store, { ...entry, isListed: false });
    updateCollection(writer.store, source.id, { listedAt: new Date().toISOString() });
    writer.changed(source.kind);
  });
  return { entries, failures };
}

async function fetchListing(
  source: Collection,
  path: string,
  pages: PageCache,
  batch: Batch,
  acceptsShrink: boolean,
): Promise<Listing> {
  const page = await pages.get(path);
  const parsed = page.row.missing ? undefined : pages.parse(page);
  if (!parsed) {
    throw pages.site.error("SOURCE_API_ERROR", "目次・索引のページが見つかりません", path, false, {
      status: page.missingCode ?? 404,
    });
  }
  const listing = readIndex(parsed, source);
  const before = page.fresh && !acceptsShrink ? sizeOf(storedListing(source, path, pages)) : 0;
  if (sizeOf(listing) < before / 2 && before - sizeOf(listing) > 2) {
    throw new UnreadablePage(
      `掲載が ${before} 件から ${sizeOf(listing)} 件に急減しました（本当に減ったのなら download に --accept-shrink を付けてください）`,
    );
  }
  batch.add(pages.accept(page));
  return listing;
}

function storedListing(source: Collection, path: string, pages: PageCache): Listing | undefined {
  const parsed = pages.stored(path);
  return parsed && unlessUnreadable(() => readIndex(parsed, source));
}

function sizeOf(listing: Listing | undefined): number {
  return listing ? listing.entries.length + listing.subindexes.length : 0;
}
