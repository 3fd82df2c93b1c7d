import { OutageNotice, UnreadablePage } from "../formats/unreadable.ts";
import { DAY_MS } from "../japanese/dates.ts";
import type { KindName } from "../model/document.ts";
import type { Collection } from "../model/kind.ts";
import { kindNamed } from "../sources/index.ts";
import { couldHold } from "../sources/nta/circulars/clause-number.ts";
import { headOfficeSpelling } from "../sources/nta/folders.ts";
import { NTA } from "../sources/nta/site.ts";
import { documentsOf } from "../store/documents.ts";
import { collectionRow, type Entry, updateCollection } from "../store/entries.ts";
import { finishLoad } from "../store/finish-load.ts";
import { checkHost } from "../store/origin.ts";
import type { Store } from "../store/store.ts";
import { causeOf, NtaError } from "../support/errors.ts";
import { Batch } from "./batch.ts";
import { type Counts, noCounts } from "./counts.ts";
import { EntryLoader } from "./entry-loader.ts";
import { asksUsToStop, type SiteClient } from "./http/client.ts";
import { listSource, type SourceListing } from "./indexes.ts";
import { PageCache } from "./page-cache.ts";

export interface CrawlOptions {
  sources: Collection[];
  /** Narrows a kind to these tax folders. */
  taxonomies?: Partial<Record<KindName, string[]>>;
  refresh?: boolean;
  acceptsShrink?: boolean;
  /** On abort, what has been fetched is committed at once, for a process that is about to end. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface Progress {
  label: string;
  done: number;
  /** 0 while the indexes are being read. */
  total: number;
  requests: number;
}

export interface CrawlReport {
  kinds: Record<KindName, Counts>;
  requests: number;
  missing: string[];
  failures: { url: string; error: string }[];
  unplaced: { url: string; text: string[] }[];
  /** False when the site stopped answering. The next run then resumes. */
  finished: boolean;
}

const RESUMABLE_MS = 7 * DAY_MS;
const MOST_FAILURES_IN_A_ROW = 5;

class SiteIsDown extends Error {}

/** The one crawl loop: reads every index, then every page that they list. */
export async function crawl(store: Store, site: SiteClient, options: CrawlOptions): Promise<CrawlReport> {
  checkHost(store, NTA, site.origin);
  return new Crawl(store, site, options).run();
}

class Crawl {
  private readonly report: CrawlReport = {
    kinds: {},
    requests: 0,
    missing: [],
    failures: [],
    unplaced: [],
    finished: false,
  };
  private readonly batch: Batch;
  private readonly pages: PageCache;
  private readonly startedAt = new Map<Collection, string>();
  private readonly missing = new Set<string>();
  private failuresInARow = 0;
  private done = 0;
  private total = 0;

  constructor(
    private readonly store: Store,
    private readonly site: SiteClient,
    private readonly options: CrawlOptions,
  ) {
    this.batch = new Batch(store, site.origin);
    options.signal?.addEventListener("abort", () => this.batch.commit());
    this.pages = new PageCache(store, site, { refresh: options.refresh });
    for (const source of options.sources) {
      const { startedAt } = collectionRow(store, source.id);
      const resumes = startedAt !== null && Date.now() - Date.parse(startedAt) < RESUMABLE_MS;
      this.startedAt.set(source, resumes ? startedAt : this.pages.since);
      this.counts(source);
    }
  }

  async run(): Promise<CrawlReport> {
    try {
      await this.loadAll();
      this.report.finished = true;
    } catch (error) {
      if (!(error instanceof SiteIsDown)) throw error;
    }
    if (this.total > 0) {
      this.batch.add(finishLoad);
      for (const { id } of this.report.finished ? this.options.sources : []) {
        this.batch.add(({ store }) => updateCollection(store, id, { startedAt: null }));
      }
      this.batch.commit();
    }
    return {
      ...this.report,
      requests: this.pages.requests,
      missing: [...this.missing].map((path) => this.site.origin + path),
    };
  }

  private async loadAll(): Promise<void> {
    const { sources, acceptsShrink } = this.options;
    if (sources.length === 0) return;
    await this.site.readRobots().catch((error: unknown) => {
      this.fail(sources[0] as Collection, "/robots.txt", error);
      throw new SiteIsDown();
    });
    const listings = new Map<Collection, SourceListing>();
    for (const [source, startedAt] of this.startedAt) {
      this.batch.add(({ store }) => updateCollection(store, source.id, { startedAt }));
    }
    for (const source of sources) {
      this.enter(source);
      const listing = await listSource(source, this.pages, this.batch, acceptsShrink);
      listings.set(source, listing);
      if (listing.failures.length === 0) this.failuresInARow = 0;
      for (const { path, error } of listing.failures) this.fail(source, path, error, listing.entries.length === 0);
    }
    for (const [source, { entries }] of listings)
      this.total += entries.filter((entry) => this.wants(source, entry.path)).length;
    if (this.total > 0) this.batch.commit();
    for (const [source, listing] of listings) await this.loadSource(source, listing);
  }

  private async loadSource(source: Collection, { entries, failures }: SourceListing): Promise<void> {
    const counts = this.counts(source);
    const loader = new EntryLoader(source, entries, this.pages, this.batch, {
      alwaysRead: this.options.refresh,
      acceptsShrink: this.options.acceptsShrink,
      onOutcome: (outcome) => counts[outcome]++,
    });
    for (const entry of entries) {
      if (!this.wants(source, entry.path)) {
        loader.ids.keep(entry);
        continue;
      }
      this.enter(source);
      await this.loadEntry(source, loader, entry);
      this.done++;
      this.batch.commitIfDue();
    }
    if (failures.length === 0) this.finishSource(source, entries, loader.ids.keys);
  }

  private async loadEntry(source: Collection, loader: EntryLoader, entry: Entry): Promise<void> {
    // Pages that failed last time too say nothing of whether the site is down, and must not stall every run.
    const failedBefore = entry.state === "failed";
    try {
      const { missing } = await loader.load(entry);
      this.failuresInARow = 0;
      for (const { row } of missing) {
        if (!this.missing.has(row.path)) this.counts(source).missing++;
        this.missing.add(row.path);
      }
      if (entry.reading?.unplaced)
        this.report.unplaced.push({ url: this.site.origin + entry.path, text: entry.reading.unplaced });
    } catch (error) {
      this.fail(source, entry.path, error, !failedBefore);
    }
  }

  /** Marks what the indexes no longer lead to. A clause may have moved to a page that we could not read. */
  private finishSource(source: Collection, entries: Entry[], present: Set<string>): void {
    // A link that has been dead for as long as we know it must not keep a removed clause in force for ever.
    const unread = entries.filter(({ state, reading, isNew }) =>
      state === "missing" ? reading || isNew : state !== "read",
    );
    const { book } = source;
    this.batch.add((writer) => {
      const now = new Date().toISOString();
      for (const document of documentsOf(this.store, source.kind, source.taxonomy)) {
        if (document.withdrawnAt || present.has(document.key) || !this.wants(source, document.path)) continue;
        if (book && unread.some(({ listed }) => couldHold(listed.scopes, document.docId, book.numbering))) continue;
        writer.withdraw(document, now);
        this.counts(source).withdrawn++;
      }
      updateCollection(this.store, source.id, { downloadedAt: now });
      writer.changed(source.kind);
    });
  }

  private wants({ kind }: Collection, path: string): boolean {
    const wanted = this.options.taxonomies?.[kind];
    return !wanted || wanted.includes(headOfficeSpelling(kindNamed(kind).identify?.(path).taxonomy ?? ""));
  }

  private enter(source: Collection): void {
    this.pages.since = this.startedAt.get(source) as string;
    this.options.onProgress?.({
      label: source.label,
      done: this.done,
      total: this.total,
      requests: this.pages.requests,
    });
  }

  private fail(source: Collection, path: string, error: unknown, countsAsOutage = false): void {
    if (!(error instanceof NtaError || error instanceof UnreadablePage)) throw error;
    this.counts(source).failed++;
    const url = (error instanceof NtaError && (error.fields.url as string)) || this.site.origin + path;
    this.report.failures.push({ url, error: causeOf(error) });
    const detail = error instanceof NtaError ? error.fields.detail : undefined;
    if (asksUsToStop(error) && (countsAsOutage || detail?.retry_after_seconds)) throw new SiteIsDown();
    const isOutage =
      error instanceof NtaError ? error.fields.retryable || detail?.status === 403 : error instanceof OutageNotice;
    if (isOutage && countsAsOutage && ++this.failuresInARow >= MOST_FAILURES_IN_A_ROW) throw new SiteIsDown();
  }

  private counts({ kind }: Collection): Counts {
    this.report.kinds[kind] ??= noCounts();
    return this.report.kinds[kind];
  }
}
