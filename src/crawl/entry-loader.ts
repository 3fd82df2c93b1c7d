import { UnreadablePage } from "../formats/unreadable.ts";
import type { Document } from "../model/document.ts";
import type { Collection } from "../model/kind.ts";
import { type DocumentRow, documentsAt } from "../store/documents.ts";
import { type Entry, type EntryReading, saveEntry } from "../store/entries.ts";
import { READER_VERSION } from "../store/schema.ts";
import type { Outcome } from "../store/writer.ts";
import { unlessEmpty } from "../support/arrays.ts";
import { LIMITS } from "../support/limits.ts";
import { folderOf, isPdf } from "../support/paths.ts";
import type { Batch } from "./batch.ts";
import { refuseBlankedEntry, refuseBlankedPart } from "./blanking.ts";
import { IdAssigner } from "./id-assigner.ts";
import type { Page, PageCache } from "./page-cache.ts";
import { partLinks, positionOf, readEntry } from "./read.ts";

export interface Loaded {
  /** Absent when the entry's pages are as they were, or its own page is missing. */
  documents?: Document[];
  fetchedAt: string;
  missing: Page[];
}

export interface LoaderOptions {
  /** Read the pages even if they have not changed. */
  alwaysRead?: boolean;
  acceptsShrink?: boolean;
  /** Called as the batch is committed, for each document. */
  onOutcome?(outcome: Outcome): void;
}

/** Brings the entries of one source up to date, one at a time and in index order. */
export class EntryLoader {
  readonly ids = new IdAssigner();
  private readonly listedPaths: Set<string>;
  private readonly listedFolders: Set<string>;

  constructor(
    private readonly source: Collection,
    entries: Entry[],
    private readonly pages: PageCache,
    private readonly batch: Batch,
    private readonly options: LoaderOptions = {},
  ) {
    this.listedPaths = new Set([...entries.map(({ path }) => path), ...source.indexes]);
    this.listedFolders = new Set(entries.map(({ path }) => folderOf(path)));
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
    const page = isPdf(entry.path) ? undefined : await this.pages.get(entry.path);
    const fetchedAt = page?.row.fetchedAt ?? new Date().toISOString();
    if (page?.row.missing) {
      this.keep(entry, [page], undefined);
      return { fetchedAt, missing: [page] };
    }
    const isSame = page ? !page.fresh && entry.reading?.fingerprint.startsWith(fingerprintOf(entry, [page])) : false;
    const knownParts = isSame ? await this.getAll(entry.reading?.parts ?? []) : [];
    const known = page ? [page, ...knownParts] : [];
    const isCurrent = entry.reading?.fingerprint === fingerprintOf(entry, known);
    if (entry.reading && isCurrent && !this.options.alwaysRead && this.isHeld(entry, entry.reading)) {
      this.keep(entry, known, fetchedAt);
      for (const _key of entry.reading.keys) this.options.onOutcome?.("unchanged");
      return { fetchedAt, missing: knownParts.filter(({ row }) => row.missing) };
    }
    const parts = page ? await this.followParts(entry, page) : [];
    return {
      documents: this.read(entry, page, parts, fetchedAt),
      fetchedAt,
      missing: parts.filter(({ row }) => row.missing),
    };
  }

  /** Whether the DB still has what was read, which a withdrawal, another page or an import may have changed. */
  private isHeld(entry: Entry, reading: EntryReading): boolean {
    const held = new Map(this.documentsOf(entry).map(({ key, hash }) => [key, hash]));
    return this.ids.stillHold(reading) && reading.found.every(([key, hash]) => held.get(key) === hash);
  }

  private documentsOf({ path }: Entry): DocumentRow[] {
    return documentsAt(this.pages.store, path).filter((row) => !row.withdrawnAt && row.kind === this.source.kind);
  }

  private keep(entry: Entry, pages: Page[], fetchedAt: string | undefined): void {
    for (const page of pages) this.batch.add(this.pages.accept(page));
    this.batch.add((writer) => writer.confirm(this.source.kind, entry.path, fetchedAt));
    this.setState(entry, fetchedAt ? "read" : "missing");
    this.ids.keep(entry);
  }

  private read(entry: Entry, page: Page | undefined, parts: Page[], at: string): Document[] {
    const reading = readEntry(this.source, entry.listed, {
      page: page && this.pages.parse(page),
      parts: parts.flatMap((part) => this.pages.parse(part) ?? []),
      missingParts: parts.filter(({ row }) => !row.hash).map(({ row }) => row.path),
    });
    if (entry.reading && !this.options.acceptsShrink) this.refuseBlanking(entry, parts, reading.documents);
    const { documents, found, keys } = this.ids.assign(reading.documents);
    const ifNew = entry.isNew || entry.reading ? "added" : "first";
    const all = page ? [page, ...parts] : [];
    const unplaced = unlessEmpty(reading.unplaced);
    entry.reading = {
      parts: parts.map(({ row }) => row.path),
      found,
      keys,
      fingerprint: fingerprintOf(entry, all),
      unplaced,
    };
    entry.state = "read";
    for (const each of all) this.batch.add(this.pages.accept(each));
    this.batch.add((writer) => {
      for (const [index, document] of documents.entries()) {
        const outcome = writer.see(document, { at, position: positionOf(entry, index), ifNew });
        this.options.onOutcome?.(outcome);
      }
      saveEntry(writer.store, entry);
      writer.changed(this.source.kind);
    });
    return documents;
  }

  private refuseBlanking(entry: Entry, parts: Page[], documents: Document[]): void {
    refuseBlankedEntry(this.documentsOf(entry), documents);
    for (const { row, fresh, parsed } of parts) {
      const before = fresh && this.pages.stored(row.path);
      if (before && parsed) refuseBlankedPart(before, parsed);
    }
  }

  /** Appendices link to further appendices. A page that an index lists is a document of its own. */
  private async followParts(entry: Entry, page: Page): Promise<Page[]> {
    const pages = new Map([[entry.path, page]]);
    for (const each of pages.values()) {
      const parsed = this.pages.parse(each);
      for (const path of parsed ? partLinks(this.source, entry.listed, parsed) : []) {
        const isAnothers = !path.startsWith(folderOf(entry.path)) && this.listedFolders.has(folderOf(path));
        if (pages.has(path) || this.listedPaths.has(path) || isAnothers) continue;
        if (pages.size > LIMITS.documentParts)
          throw new UnreadablePage(`別紙・章のページが ${LIMITS.documentParts} を超えています`);
        pages.set(path, await this.pages.get(path));
      }
    }
    return [...pages.values()].slice(1);
  }

  private async getAll(paths: string[]): Promise<Page[]> {
    const pages: Page[] = [];
    for (const path of paths) pages.push(await this.pages.get(path));
    return pages;
  }

  private setState(entry: Entry, state: Entry["state"]): void {
    if (entry.state === state) return;
    entry.state = state;
    this.batch.add((writer) => {
      saveEntry(writer.store, entry);
      writer.changed(this.source.kind);
    });
  }
}

/** Everything that an entry's documents are made from. */
function fingerprintOf({ position, listed }: Entry, pages: Page[]): string {
  const made = Bun.hash(JSON.stringify([READER_VERSION, position, listed])).toString(36);
  return [made, ...pages.map(({ row }) => row.hash)].join();
}
