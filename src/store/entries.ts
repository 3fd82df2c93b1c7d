import { DAY_MS } from "../japanese/dates.ts";
import type { Document } from "../model/document.ts";
import type { Listed } from "../model/entry.ts";
import type { Collection, Kind } from "../model/kind.ts";
import { kindNamed } from "../sources/index.ts";
import type { Entry } from "./records.ts";
import type { Store } from "./store.ts";

export interface CollectionRow {
  id: string;
  listedAt: string | null;
  /** When a download last went through the whole collection. */
  downloadedAt: string | null;
  /** Set while a download is unfinished: pages checked since then are not requested again. */
  startedAt: string | null;
}

export interface CollectionProgress {
  id: string;
  downloaded: boolean;
  /** Listed entries of which we lack some or all, though they are not known to be dead. */
  unread: number;
  /** Dead links, to entries and to their parts. */
  missing: number;
}

type EntryRow = Omit<Entry, "listed" | "reading"> & { listed: string; reading: string | null };

export function entriesOf(store: Store, collection: string, exceptState?: Entry["state"]): Entry[] {
  const sql = "SELECT * FROM entries WHERE collection = ?1 AND state IS NOT ?2 ORDER BY position";
  return store.all<EntryRow>(sql, collection, exceptState ?? null).map((row) => ({
    ...row,
    isListed: Boolean(row.isListed),
    isNew: Boolean(row.isNew),
    listed: JSON.parse(row.listed),
    reading: row.reading ? JSON.parse(row.reading) : undefined,
  }));
}

/** What the index last said of a collection's first entry. */
export function firstListed(store: Store, collection: string): Listed | undefined {
  const sql = "SELECT listed FROM entries WHERE collection = ? AND isListed ORDER BY position LIMIT 1";
  const json = store.value<string>(sql, collection);
  return json ? JSON.parse(json) : undefined;
}

/** For each file that is a part of some entry, such as a chapter or a 別紙, the paths of those entries. */
export function entriesByPart(store: Store): Map<string, { path: string }[]> {
  const sql =
    "SELECT file.key AS part, entries.path FROM entries, json_each(reading, '$.files') AS file WHERE part <> entries.path";
  return store.memo("entries by part", () =>
    Map.groupBy(store.all<{ part: string; path: string }>(sql), ({ part }) => part),
  );
}

export function saveEntry(store: Store, entry: Entry): void {
  const { collection, path, position, isListed, state, isNew, listed, reading } = entry;
  const json = { listed: JSON.stringify(listed), reading: reading && JSON.stringify(reading) };
  store.put("entries", { collection, path, position, isListed, state, isNew, ...json });
}

/** Tells whether a document that was not found could be on one of the listed pages that were not read. */
export function couldBeUnread(
  { couldHold }: Collection,
  entries: Entry[],
): (document: Pick<Document, "path" | "docId">) => boolean {
  const unread = entries.filter(({ isListed, state }) => isListed && state !== "read");
  const paths = new Set(unread.map(({ path }) => path));
  // A link that has been dead for as long as we know it must not keep a removed clause in force for ever.
  const mayHaveMovedTo = unread.filter(({ state, reading, isNew }) => state !== "missing" || reading || isNew);
  return ({ path, docId }) => paths.has(path) || mayHaveMovedTo.some(({ listed }) => couldHold?.(listed, docId));
}

/** What a run fetched more than a week ago is too old for the next one to build on. */
export function isResumable(startedAt: string): boolean {
  return Date.now() - Date.parse(startedAt) < 7 * DAY_MS;
}

export function collectionRow(store: Store, id: string): CollectionRow {
  const unlisted = { id, listedAt: null, downloadedAt: null, startedAt: null };
  return store.one("SELECT * FROM collections WHERE id = ?", id) ?? unlisted;
}

/** A kind's declared collections, then those that the user has added. */
export function collectionsOf(store: Store, { collections, addedCollection }: Kind): Collection[] {
  if (!addedCollection) return collections;
  const stored = store.column<string>("SELECT id FROM collections WHERE listedAt IS NOT NULL ORDER BY id");
  const added = stored.filter((id) => !collections.some((declared) => declared.id === id));
  return [...collections, ...added.flatMap((id) => addedCollection(id) ?? [])];
}

export function updateCollection(store: Store, id: string, fields: Partial<CollectionRow>): void {
  store.put("collections", { ...collectionRow(store, id), ...fields });
}

/** Undefined for a collection whose indexes we have never read. */
export function progressOf(store: Store, { id, kind }: Collection): CollectionProgress | undefined {
  const { listedAt, downloadedAt } = collectionRow(store, id);
  if (!listedAt) return undefined;
  const sql = `WITH listed AS (SELECT * FROM entries WHERE collection = ?1 AND isListed)
    SELECT (SELECT count(*) FROM listed WHERE state = 'pending' OR (state = 'failed' AND reading IS NULL)) AS unread,
      (SELECT count(*) FROM (
        SELECT path FROM listed WHERE state = 'missing'
        UNION SELECT file.key FROM listed, json_each(reading, '$.files') AS file CROSS JOIN pages
          WHERE state <> 'missing' AND pages.site = ?2 AND pages.path = file.key AND missing
      )) AS missing`;
  const counts = store.one<Pick<CollectionProgress, "unread" | "missing">>(sql, id, kindNamed(kind).site.name);
  return counts && { id, downloaded: downloadedAt !== null, ...counts };
}
