import { OutageNotice, UnreadablePage } from "../formats/unreadable.ts";
import type { KindName } from "../model/document.ts";
import type { Collection } from "../model/kind.ts";
import { ATTACHMENTS, kindNamed } from "../sources/index.ts";
import { attachmentsToRead } from "../store/attachments.ts";
import { documentsOf } from "../store/documents.ts";
import { collectionRow, couldBeUnread, isResumable, updateCollection } from "../store/entries.ts";
import { imagesShownIn, keptImages } from "../store/images.ts";
import type { Entry } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { causeOf, NtaError } from "../support/errors.ts";
import { Batch } from "./batch.ts";
import { EntryLoader } from "./entry-loader.ts";
import { asksUsToStop, type SiteClient } from "./http/client.ts";
import { type CollectionListing, enterListed, listCollection } from "./indexes.ts";
import { PageCache } from "./page-cache.ts";
import type { Counts, CrawlReport, ImageCounts, Progress } from "./report.ts";

export interface CrawlOptions {
  collections: Collection[];
  /** Narrows a kind to these taxonomies. */
  taxonomies?: Partial<Record<KindName, string[]>>;
  /** The kinds whose attachments are all read. Those that were read before are checked in any case. */
  attachmentsOf?: KindName[];
  /** Fetches every image of the documents. Those that are kept already are checked in any case. */
  images?: boolean;
  refresh?: boolean;
  /** Carries on a run that began then: pages checked since are not asked for again. */
  since?: string;
  acceptsShrink?: boolean;
  /** On abort, what has been fetched is committed at once, for a process that is about to end. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

const MOST_FAILURES_IN_A_ROW = 5;

class SiteIsDown extends Error {}

/** The one crawl loop: reads every index of a site, then every entry that they list. */
export class SiteCrawl {
  done = 0;
  total = 0;
  private readonly batch: Batch;
  private readonly cache: PageCache;
  private readonly startedAt = new Map<Collection, string>();
  private failuresInARow = 0;

  constructor(
    private readonly store: Store,
    private readonly client: SiteClient,
    private readonly options: CrawlOptions,
    private readonly report: CrawlReport,
    private readonly onEntry: (label: string) => void,
  ) {
    this.batch = new Batch(store, client);
    options.signal?.addEventListener("abort", () => this.batch.commit());
    this.cache = new PageCache(store, client, options.refresh);
    for (const collection of options.collections) {
      const { startedAt } = collectionRow(store, collection.id);
      const resumes = startedAt !== null && isResumable(startedAt);
      this.startedAt.set(collection, resumes ? startedAt : (options.since ?? this.cache.since));
    }
  }

  get requests(): number {
    return this.cache.requests;
  }

  async run(): Promise<void> {
    try {
      await this.loadAll();
      for (const { id } of this.options.collections)
        this.batch.add(({ store }) => updateCollection(store, id, { startedAt: null }));
    } catch (error) {
      if (!(error instanceof SiteIsDown)) throw error;
      this.report.finished = false;
    }
    this.commitIfAnythingListed();
  }

  private async loadAll(): Promise<void> {
    await this.client.readRobots().catch((error: unknown) => {
      this.fail(this.countsOf(this.options.collections[0] as Collection), "/robots.txt", error, false);
      throw new SiteIsDown();
    });
    const listings = new Map<Collection, CollectionListing>();
    for (const [{ id }, startedAt] of this.startedAt)
      this.batch.add(({ store }) => updateCollection(store, id, { startedAt }));
    for (const collection of this.options.collections.filter((each) => each !== ATTACHMENTS)) {
      this.enter(collection);
      const listing = await listCollection(collection, this.cache, this.batch, this.options.acceptsShrink);
      listings.set(collection, listing);
      if (listing.failures.length === 0) this.failuresInARow = 0;
      for (const { path, error } of listing.failures)
        this.fail(this.countsOf(collection), path, error, listing.entries.length === 0);
    }
    this.stopIfAllGone(listings);
    for (const [collection, { entries }] of listings)
      this.total += entries.filter(({ path }) => this.wants(collection, path)).length;
    this.commitIfAnythingListed();
    for (const [collection, listing] of listings) await this.loadCollection(collection, listing);
    if (this.options.collections.includes(ATTACHMENTS)) await this.loadAttachments();
    await this.loadImages();
  }

  /** One index can be taken down. A site that serves none of them is out of order, and has withdrawn nothing. */
  private stopIfAllGone(listings: Map<Collection, CollectionListing>): void {
    const all = [...listings.values()];
    const [gone] = [...listings].find(([, { failures }]) => failures.length === 0) ?? [];
    if (!gone || all.some(({ isServed }) => isServed)) return;
    const isHeld = ({ kind, taxonomy }: Collection): boolean => documentsOf(this.store, kind, taxonomy).length > 0;
    if (all.length < MOST_FAILURES_IN_A_ROW && ![...listings.keys()].some(isHeld)) return;
    this.fail(
      this.countsOf(gone),
      gone.indexes[0] ?? "/",
      new OutageNotice("目次・索引のページが 1 つも見つかりません"),
      false,
    );
    throw new SiteIsDown();
  }

  /** Last, since the documents are what lists them. */
  private async loadAttachments(): Promise<void> {
    this.commitIfAnythingListed();
    const listed = attachmentsToRead(this.store, this.options.attachmentsOf ?? []);
    if (listed.length === 0) return;
    this.total += listed.length;
    const entries = enterListed(ATTACHMENTS, listed, this.store, this.batch);
    await this.loadCollection(ATTACHMENTS, { entries, failures: [] });
  }

  private async loadImages(): Promise<void> {
    this.commitIfAnythingListed();
    const kept = keptImages(this.store, this.client.site);
    if (!this.options.images && kept.size === 0) return;
    const shownIn = new Map<string, Collection>();
    for (const collection of this.options.collections)
      for (const path of imagesShownIn(this.store, collection, (page) => this.wants(collection, page)))
        if (this.options.images || kept.has(path)) shownIn.set(path, collection);
    this.total += shownIn.size;
    this.report.images ??= { added: 0, replaced: 0, unchanged: 0, missing: 0, failed: 0 };
    for (const [path, collection] of shownIn) {
      this.enter(collection, `${collection.label}の画像`);
      await this.loadImage(path, kept.has(path), this.report.images);
      this.done++;
      this.batch.commitIfDue();
    }
  }

  private async loadImage(path: string, isKept: boolean, counts: ImageCounts): Promise<void> {
    try {
      const page = await this.cache.get(path);
      this.failuresInARow = 0;
      this.batch.add(this.cache.accept(page));
      if (page.row.missing) this.report.missing.push(this.client.origin + path);
      counts[page.row.missing ? "missing" : !page.fresh ? "unchanged" : isKept ? "replaced" : "added"]++;
    } catch (error) {
      this.fail(counts, path, error, true);
    }
  }

  private async loadCollection(collection: Collection, { entries, failures }: CollectionListing): Promise<void> {
    // What the earlier kinds hold is looked up in the DB.
    if (collection.yieldsPages && entries.length > 0) this.batch.commit();
    const counts = this.countsOf(collection);
    const loader = new EntryLoader(collection, entries, this.cache, this.batch, {
      alwaysRead: this.options.refresh,
      acceptsShrink: this.options.acceptsShrink,
      onOutcome: (outcome) => counts[outcome]++,
    });
    const dead = new Set<string>();
    for (const entry of entries) {
      if (!this.wants(collection, entry.path)) {
        loader.ids.keep(entry);
        continue;
      }
      this.enter(collection);
      for (const path of await this.loadEntry(collection, loader, entry)) {
        if (dead.has(path)) continue;
        dead.add(path);
        counts.missing++;
        this.report.missing.push(this.client.origin + path);
      }
      this.done++;
      this.batch.commitIfDue();
    }
    this.reportLeftovers(collection, entries);
    if (failures.length === 0) this.withdrawAbsent(collection, entries, loader.ids.keys);
  }

  /** Returns the paths of the entry's dead links. */
  private async loadEntry(collection: Collection, loader: EntryLoader, entry: Entry): Promise<string[]> {
    // Pages that failed last time too say nothing of whether the site is down, and must not stall every run.
    const failedBefore = entry.state === "failed";
    try {
      const { missing, unreadable } = await loader.load(entry);
      this.failuresInARow = 0;
      for (const [path, error] of unreadable) this.fail(this.countsOf(collection), path, error, false);
      return missing.map(({ row }) => row.path);
    } catch (error) {
      this.fail(this.countsOf(collection), entry.path, error, !failedBefore);
      return [];
    }
  }

  /** Text that no reader could place, and linked pages that no entry has taken. */
  private reportLeftovers(collection: Collection, entries: Entry[]): void {
    const urlOf = (path: string): string => this.client.origin + path;
    const taken = new Set(entries.flatMap(({ reading }) => Object.keys(reading?.files ?? {})));
    for (const { path, reading } of entries.filter((entry) => this.wants(collection, entry.path))) {
      const links = reading?.unfollowed?.filter((link) => !taken.has(link)).map(urlOf) ?? [];
      if (links.length > 0) this.report.unfollowed.push({ url: urlOf(path), links });
      if (reading?.unplaced?.length) this.report.unplaced.push({ url: urlOf(path), text: reading.unplaced });
    }
  }

  /** Marks the documents that the indexes no longer lead to. */
  private withdrawAbsent(collection: Collection, entries: Entry[], present: Set<string>): void {
    const isUnread = couldBeUnread(collection, entries);
    this.batch.add((writer) => {
      const now = new Date().toISOString();
      for (const document of documentsOf(this.store, collection.kind, collection.taxonomy)) {
        if (document.withdrawnAt || present.has(document.key)) continue;
        if (!this.wants(collection, document.path) || isUnread(document)) continue;
        writer.withdraw(document, now);
        this.countsOf(collection).withdrawn++;
      }
      updateCollection(this.store, collection.id, { downloadedAt: now });
      writer.changed(collection.kind);
    });
  }

  /** A run that found no entry at all leaves the DB as it was. */
  private commitIfAnythingListed(): void {
    if (this.total > 0) this.batch.commit();
  }

  private wants({ kind }: Collection, path: string): boolean {
    const wanted = this.options.taxonomies?.[kind];
    const { identify, usualTaxonomy } = kindNamed(kind);
    return !wanted || !identify || wanted.includes(usualTaxonomy(identify(path).taxonomy));
  }

  private enter(collection: Collection, label = collection.label): void {
    this.cache.since = this.startedAt.get(collection) as string;
    this.onEntry(label);
  }

  /** Reports a page's failure, and gives up on the site when too many in a row point to an outage. */
  private fail(counts: { failed: number }, path: string, error: unknown, countsAsOutage: boolean): void {
    if (!(error instanceof NtaError || error instanceof UnreadablePage)) throw error;
    counts.failed++;
    const url = (error instanceof NtaError && (error.fields.url as string)) || this.client.origin + path;
    this.report.failures.push({ url, error: causeOf(error) });
    const detail = error instanceof NtaError ? error.fields.detail : undefined;
    if (asksUsToStop(error) && (countsAsOutage || detail?.retry_after_seconds)) throw new SiteIsDown();
    const isOutage =
      error instanceof NtaError ? error.fields.retryable || detail?.status === 403 : error instanceof OutageNotice;
    if (isOutage && countsAsOutage && ++this.failuresInARow >= MOST_FAILURES_IN_A_ROW) throw new SiteIsDown();
  }

  private countsOf({ kind }: Collection): Counts {
    return this.report.kinds[kind] as Counts;
  }
}
