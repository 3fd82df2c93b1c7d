import { keyOf } from "../citations/keys.ts";
import { UnreadablePage, unlessUnreadable } from "../formats/unreadable.ts";
import type { Document } from "../model/document.ts";
import type { Reading } from "../model/entry.ts";
import type { Collection } from "../model/kind.ts";
import type { SiteFile } from "../model/site.ts";
import { kindNamed } from "../sources/index.ts";
import { type DocumentRow, documentByKey, documentsAt, isHeldByEarlierKind } from "../store/documents.ts";
import { saveEntry } from "../store/entries.ts";
import { positionOf } from "../store/positions.ts";
import type { Entry, EntryReading } from "../store/records.ts";
import { followRenumbering } from "../store/renumbering.ts";
import type { Outcome } from "../store/writer.ts";
import type { Batch } from "./batch.ts";
import { refuseBlankedEntry, refuseBlankedPart } from "./blanking.ts";
import { EntryReader, fingerprintOf } from "./entry-reader.ts";
import { IdAssigner } from "./id-assigner.ts";
import type { Page, PageCache } from "./page-cache.ts";

export interface Loaded {
  /** Absent when the entry's pages are as they were, or its own page is missing. */
  documents?: Document[];
  fetchedAt: string;
  missing: Page[];
  /** Parts that we have never been able to read. The documents are stored without them, and say so. */
  unreadable: Map<string, UnreadablePage>;
}

export interface LoaderOptions {
  /** Read the pages even if they have not changed. */
  alwaysRead?: boolean;
  acceptsShrink?: boolean;
  /** Called as the batch is committed, for each document. */
  onOutcome?(outcome: Outcome): void;
}

type Pages = Map<string, Page>;

/** Brings the entries of one collection up to date, one at a time and in index order. */
export class EntryLoader {
  readonly ids = new IdAssigner();
  private readonly reader: EntryReader;

  constructor(
    private readonly collection: Collection,
    entries: Entry[],
    private readonly cache: PageCache,
    private readonly batch: Batch,
    private readonly options: LoaderOptions = {},
  ) {
    this.reader = new EntryReader(collection, entries);
  }

  /** Fetches an entry's pages and queues the writes. If it throws, what the DB holds of the entry stays. */
  async load(entry: Entry): Promise<Loaded> {
    try {
      return await this.update(entry);
    } catch (error) {
      this.ids.keep(entry);
      this.setState(entry, "failed");
      throw error;
    }
  }

  private async update(entry: Entry): Promise<Loaded> {
    const unreadable: Loaded["unreadable"] = new Map();
    if (this.collection.yieldsPages && isHeldByEarlierKind(this.cache.store, this.collection.kind, entry.path)) {
      this.leaveToEarlierKind(entry);
      return { fetchedAt: new Date().toISOString(), missing: [], unreadable };
    }
    const pageAt = (path: string): Promise<Page> =>
      this.cache
        .get(path, entry.listed.editions?.find((each) => each.path === path)?.updated)
        .catch((error: unknown) => {
          const isDispensable = path !== entry.path && !this.cache.stored(path)?.row.hash;
          if (!isDispensable || !(error instanceof UnreadablePage)) throw error;
          unreadable.set(path, error);
          return { row: this.cache.blankRow(path) };
        });
    const unchanged = this.options.alwaysRead ? undefined : await this.pagesIfUnchanged(entry, pageAt);
    const pages: Pages = unchanged ?? new Map();
    const reading = unchanged
      ? undefined
      : await this.reader.read(entry.listed, async (path) => {
          const page = await pageAt(path);
          pages.set(path, page);
          // A dead part is read from the copy that we kept.
          return path === entry.path && page.row.missing ? undefined : this.cache.fileOf(page);
        });
    const own = pages.get(entry.path)?.row;
    const fetchedAt = own?.fetchedAt ?? new Date().toISOString();
    const missing = [...pages.values()].filter(({ row }) => row.missing);
    const documents = reading && (await this.store(entry, reading, pages, fetchedAt));
    if (!reading) this.confirm(entry, own?.missing ? undefined : fetchedAt);
    for (const page of pages.values()) this.batch.add(this.cache.accept(page));
    return { documents, fetchedAt, missing, unreadable };
  }

  /** With no reading, the entry is read afresh if the other kind ever drops the page. */
  private leaveToEarlierKind(entry: Entry): void {
    Object.assign(entry, { state: "read", reading: undefined, isNew: false });
    this.batch.add((writer) => {
      for (const row of this.documentsOf(entry)) writer.discard(row);
      saveEntry(writer.store, entry);
      writer.changed(this.collection.kind);
    });
  }

  /** Asks for the pages that were read last time, up to the first that has changed. */
  private async pagesIfUnchanged(entry: Entry, pageAt: (path: string) => Promise<Page>): Promise<Pages | undefined> {
    const { reading } = entry;
    if (reading?.fingerprint !== fingerprintOf(entry)) return undefined;
    const pages: Pages = new Map();
    for (const [path, hash] of Object.entries(reading.files)) {
      const page = await pageAt(path);
      if (page.row.hash !== hash || page.hasNewType) return undefined;
      pages.set(path, page);
      if (path === entry.path && page.row.missing) return pages;
    }
    return this.ids.stillHold(reading) && this.isStored(entry, reading) ? pages : undefined;
  }

  /** Whether the DB still has what was read, which a withdrawal, another page or an import may have changed. */
  private isStored(entry: Entry, reading: EntryReading): boolean {
    const hashes = new Map(this.documentsOf(entry).map(({ key, hash }) => [key, hash]));
    return reading.found.every(([key, hash, repeat]) => repeat !== 1 || hashes.get(key) === hash);
  }

  private documentsOf({ path }: Entry): DocumentRow[] {
    return documentsAt(this.cache.store, path).filter((row) => !row.withdrawnAt && row.kind === this.collection.kind);
  }

  /** Keeps an entry's documents as they are. With no time, its page no longer answers. */
  private confirm(entry: Entry, fetchedAt: string | undefined): void {
    this.batch.add((writer) => writer.confirm(this.collection.kind, entry.path, fetchedAt));
    this.setState(entry, fetchedAt ? "read" : "missing");
    this.ids.keep(entry);
    if (fetchedAt) for (const _key of entry.reading?.keys ?? []) this.options.onOutcome?.("unchanged");
  }

  private async store(entry: Entry, reading: Reading, pages: Pages, at: string): Promise<Document[]> {
    // What a landing page links to is the current edition, however little of it we can divide.
    const mayShrink = this.options.acceptsShrink || this.collection.listsCurrentEdition;
    if (entry.reading && !mayShrink) await this.refuseBlanking(entry, pages, reading.documents);
    const completed = await this.completedDocuments(entry, pages);
    const { documents, found, keys } = this.ids.assign(reading.documents);
    const isWatched = entry.isNew || entry.reading !== undefined;
    const { unplaced, unfollowed } = reading;
    const files = Object.fromEntries([...pages].map(([path, { row }]) => [path, row.hash]));
    entry.reading = { files, found, keys, fingerprint: fingerprintOf(entry), unplaced, unfollowed };
    entry.state = "read";
    this.batch.add((writer) => {
      if (kindNamed(this.collection.kind).isRenumbered) followRenumbering(writer.store, documents);
      for (const [index, document] of documents.entries()) {
        const earlier = completed.get(keyOf(document));
        const row = earlier && documentByKey(writer.store, keyOf(earlier));
        if (earlier && row?.path === entry.path) writer.correct(earlier, row, row);
        const ifNew = isWatched && !earlier ? "added" : "first";
        const outcome = writer.see(document, { at, position: positionOf(entry, index), ifNew });
        this.options.onOutcome?.(outcome);
      }
      saveEntry(writer.store, entry);
      writer.changed(this.collection.kind);
    });
    return documents;
  }

  /**
   * The last reading again, completed with the parts that we could fetch only now. It replaces the stored text
   * without an entry in history, since a part that we used to lack is no amendment.
   */
  private async completedDocuments(entry: Entry, pages: Pages): Promise<Map<string, Document>> {
    const last = entry.reading;
    const isLearned = ({ row, hasNewType }: Page): boolean =>
      hasNewType === true || (last?.files[row.path] === null && row.hash !== null);
    if (!last || ![...pages.values()].some(isLearned) || !this.isStored(entry, last)) return new Map();
    let isAsRead = true;
    const fileAt = async (path: string): Promise<SiteFile | undefined> => {
      const page = pages.get(path);
      if (page && (isLearned(page) || !(path in last.files))) return this.cache.fileOf(page);
      const stored = this.cache.stored(path);
      isAsRead &&= (stored?.row.hash ?? null) === (last.files[path] ?? null);
      return stored && this.cache.fileOf(stored);
    };
    const reading = await unlessUnreadable(() => this.reader.read(entry.listed, fileAt));
    const documents = isAsRead ? (reading?.documents ?? []) : [];
    // Of two documents with one number, the first has it.
    return new Map(documents.toReversed().map((document) => [keyOf(document), document]));
  }

  private async refuseBlanking(entry: Entry, pages: Pages, documents: Document[]): Promise<void> {
    refuseBlankedEntry(this.documentsOf(entry), documents);
    for (const [path, page] of pages) {
      const stored = page.fresh && path !== entry.path ? this.cache.stored(path) : undefined;
      const before = stored && (await unlessUnreadable(() => this.cache.glanceAt(stored)));
      const after = before && (await this.cache.glanceAt(page));
      if (before && after) refuseBlankedPart(path, before, after);
    }
  }

  private setState(entry: Entry, state: Entry["state"]): void {
    if (entry.state === state) return;
    entry.state = state;
    this.batch.add((writer) => {
      saveEntry(writer.store, entry);
      writer.changed(this.collection.kind);
    });
  }
}
