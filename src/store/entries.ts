import type { Store } from "./store.ts";

/** What an index says of one page. */
export interface Listed {
  path: string;
  label: string;
  date?: string;
  /** For a circular: the headings above the link, and the leading parts of the numbers that the page holds. */
  place?: string[];
  scopes?: string[];
}

/** What the last successful read of an entry found, so that unchanged pages need no parsing. */
export interface EntryReading {
  parts: string[];
  /** Each document on the pages. `repeat` counts the wordings printed under its key so far; 0 is a mere reprint. */
  found: [key: string, hash: string, repeat: number][];
  /** The keys under which those documents are stored. */
  keys: string[];
  fingerprint: string;
  unplaced?: string[];
}

export interface Entry {
  source: string;
  path: string;
  position: number;
  isListed: boolean;
  state: "pending" | "read" | "missing" | "failed";
  /** The Agency added it to an index that we had read before. */
  isNew: boolean;
  listed: Listed;
  reading?: EntryReading;
}

export interface CollectionRow {
  id: string;
  listedAt: string | null;
  /** When a download last went through the whole source. */
  downloadedAt: string | null;
  /** Set while a download is unfinished: pages checked since then are not requested again. */
  startedAt: string | null;
}

type EntryRow = Omit<Entry, "listed" | "reading"> & { listed: string; reading: string | null };

export function entriesOf(store: Store, source: string, exceptState?: Entry["state"]): Entry[] {
  const sql = "SELECT * FROM entries WHERE source = ?1 AND state IS NOT ?2 ORDER BY position";
  return store.all<EntryRow>(sql, source, exceptState ?? null).map((row) => ({
    ...row,
    isListed: Boolean(row.isListed),
    isNew: Boolean(row.isNew),
    listed: JSON.parse(row.listed),
    reading: row.reading ? JSON.parse(row.reading) : undefined,
  }));
}

/** The entry that has this page as a chapter or an appendix. */
export function entryWithPart(store: Store, path: string): string | undefined {
  return store.value("SELECT path FROM entries WHERE instr(reading, ?)", JSON.stringify(path));
}

export function saveEntry(store: Store, entry: Entry): void {
  const { source, path, position, isListed, state, isNew, listed, reading } = entry;
  const json = { listed: JSON.stringify(listed), reading: reading && JSON.stringify(reading) };
  store.put("entries", { source, path, position, isListed, state, isNew, ...json });
}

export function collectionRow(store: Store, id: string): CollectionRow {
  return (
    store.one("SELECT * FROM sources WHERE id = ?", id) ?? { id, listedAt: null, downloadedAt: null, startedAt: null }
  );
}

export function updateCollection(store: Store, id: string, fields: Partial<CollectionRow>): void {
  store.put("sources", { ...collectionRow(store, id), ...fields });
}
