import { keyOf } from "../citations/keys.ts";
import { unlessUnreadable } from "../formats/unreadable.ts";
import type { Listed } from "../model/entry.ts";
import type { Collection } from "../model/kind.ts";
import type { SiteFile } from "../model/site.ts";
import { KINDS, kindNamed } from "../sources/index.ts";
import { documentByKey, documentsOf } from "../store/documents.ts";
import { collectionsOf, entriesOf, saveEntry } from "../store/entries.ts";
import { finishLoad } from "../store/finish-load.ts";
import { recordEvent, relabelAmendments, storedEvents } from "../store/history.ts";
import { isOutdated, migrate, shrinkOnce } from "../store/open.ts";
import { originOf } from "../store/origin.ts";
import { pageRow, storedFile } from "../store/pages.ts";
import { positionOf } from "../store/positions.ts";
import type { Entry, EntryReading } from "../store/records.ts";
import { READER_VERSION } from "../store/schema.ts";
import type { Store } from "../store/store.ts";
import { type Writer, writeDocumentsAtLength } from "../store/writer.ts";
import { EntryReader, fingerprintOf } from "./entry-reader.ts";
import { IdAssigner } from "./id-assigner.ts";
import { listedIn, storedListing } from "./indexes.ts";

/**
 * Brings a DB that an earlier release wrote up to date, by reading its stored pages again. It is one transaction,
 * and adds nothing to history: a better reader is no amendment.
 */
export async function bringUpToDate(store: Store): Promise<void> {
  await writeDocumentsAtLength(store, async (writer) => {
    // Another process may have done it while we waited for the lock.
    if (!isOutdated(store)) return;
    migrate(store);
    writer.reindex();
    for (const collection of KINDS.flatMap((kind) => collectionsOf(store, kind)))
      await new Rereading(writer, collection).run();
    relabelAmendments(store);
    finishLoad(writer);
    store.setMeta("readerVersion", String(READER_VERSION));
  });
  shrinkOnce(store);
}

class Rereading {
  private readonly store: Store;
  private readonly ids = new IdAssigner();
  /** The keys that the earlier reader gave the documents of the entries that we have read again. */
  private readonly formerKeys = new Set<string>();

  constructor(
    private readonly writer: Writer,
    private readonly collection: Collection,
  ) {
    this.store = writer.store;
  }

  async run(): Promise<void> {
    const { store, collection } = this;
    const entries = await this.relisted(entriesOf(store, collection.id));
    const reader = new EntryReader(
      collection,
      entries.filter(({ isListed }) => isListed),
    );
    const isLive = ({ isListed, state }: Entry): boolean => isListed && state !== "missing";
    for (const entry of entries.sort((a, b) => Number(isLive(b)) - Number(isLive(a)))) {
      const { reading } = entry;
      // A page that is dead or has left the index cannot take back a number that another page has held since.
      if (reading && !isLive(entry) && reading.keys.some((key) => documentByKey(store, key)?.path !== entry.path))
        for (const key of reading.keys) this.ids.keys.add(key);
      else if (!reading || !(await this.reread(reader, entry, reading))) this.ids.keep(entry);
      saveEntry(store, entry);
    }
    this.writer.applyRows();
    for (const document of documentsOf(store, collection.kind, collection.taxonomy)) {
      const isMisreading = this.formerKeys.has(document.key) && !this.ids.keys.has(document.key);
      if (isMisreading && storedEvents(store, document.id).length <= 1) this.writer.discard(document);
    }
  }

  /** The stored entries as this release reads the stored indexes. An entry that only it sees is unread, and not new. */
  private async relisted(entries: Entry[]): Promise<Entry[]> {
    const { collection } = this;
    const byPath = new Map(entries.map((entry) => [entry.path, entry]));
    const all = await listedIn(collection, (path) => storedListing(collection, this.fileAt(path)));
    const unread = { collection: collection.id, state: "pending", isNew: false, isListed: true } as const;
    const updated = (listed: Listed, position: number): Entry => ({
      ...(byPath.get(listed.path) ?? unread),
      path: listed.path,
      position,
      listed,
    });
    for (const [position, listed] of all.entries()) byPath.set(listed.path, updated(listed, position));
    return [...byPath.values()].sort((a, b) => a.position - b.position);
  }

  /** False where the pages cannot be read now, so that what an earlier release made of them stays. */
  private async reread(reader: EntryReader, entry: Entry, last: EntryReading): Promise<boolean> {
    const { store, writer } = this;
    const { site } = kindNamed(this.collection.kind);
    const files: EntryReading["files"] = {};
    const reading = await unlessUnreadable(() =>
      reader.read(entry.listed, async (path) => {
        files[path] = pageRow(store, site, path)?.hash ?? null;
        return this.fileAt(path);
      }),
    );
    if (!reading) return false;
    for (const key of last.keys) this.formerKeys.add(key);
    const { documents, found, keys } = this.ids.assign(reading.documents);
    const page = pageRow(store, site, entry.path);
    const sibling = documentByKey(store, last.keys[0] ?? "");
    for (const [index, document] of documents.entries()) {
      const before = documentByKey(store, keyOf(document));
      // Restoring a document is history, and so the next download's to record.
      if (before?.withdrawnAt && !last.keys.includes(before.key)) continue;
      const fetchedAt = before?.fetchedAt ?? page?.fetchedAt ?? new Date().toISOString();
      const withdrawnAt = (before ?? (entry.isListed ? undefined : sibling))?.withdrawnAt ?? null;
      const state = { position: positionOf(entry, index), fetchedAt, withdrawnAt, missing: page?.missing ?? 0 };
      if (before) writer.correct(document, before, state);
      else recordEvent(store, writer.put(document, undefined, state), fetchedAt, "first");
    }
    const { unplaced, unfollowed } = reading;
    entry.reading = { files, found, keys, fingerprint: fingerprintOf(entry), unplaced, unfollowed };
    // This reader wants a part that the earlier one never asked for, so the entry is not complete yet.
    if (entry.state === "read" && Object.keys(files).some((path) => !pageRow(store, site, path)))
      entry.state = "pending";
    return true;
  }

  private fileAt(path: string): SiteFile | undefined {
    const { site } = kindNamed(this.collection.kind);
    const row = pageRow(this.store, site, path);
    return row && storedFile(this.store, row, { site, origin: originOf(this.store, site) });
  }
}
