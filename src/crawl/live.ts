import { UnreadablePage } from "../formats/unreadable.ts";
import type { Document } from "../model/document.ts";
import type { Listed } from "../model/entry.ts";
import type { Collection } from "../model/kind.ts";
import type { SiteFile } from "../model/site.ts";
import { entriesOf } from "../store/entries.ts";
import type { Entry } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { causeOf } from "../support/errors.ts";
import { Batch } from "./batch.ts";
import { EntryLoader } from "./entry-loader.ts";
import type { SiteClient } from "./http/client.ts";
import { listCollection } from "./indexes.ts";
import { PageCache } from "./page-cache.ts";

export type LivePage = { documents: Document[]; fetchedAt: string } | { missingCode: number };

/** Fetches single pages of a collection for someone who is waiting, and writes back what it reads. */
export class LiveLookup {
  entries: Entry[];
  /** Whether `entries` came from the site in this lookup. */
  isIndexFresh = false;
  private readonly pages: PageCache;
  private readonly batch: Batch;

  constructor(
    store: Store,
    readonly site: SiteClient,
    private readonly collection: Collection,
    private readonly onWriteError: (error: unknown) => void,
  ) {
    this.pages = new PageCache(store, site);
    this.batch = new Batch(store, site);
    this.entries = entriesOf(store, collection.id).filter(({ isListed }) => isListed);
  }

  async fetchIndex(): Promise<void> {
    const { entries, failures } = await listCollection(this.collection, this.pages, this.batch);
    if (failures[0]) throw this.explained(failures[0].error, failures[0].path);
    this.entries = entries;
    this.isIndexFresh = true;
    this.writeBack();
  }

  /** `known` is what to go by where no index lists the page. */
  async fetch(path: string, known: Listed = { path, label: "" }): Promise<LivePage> {
    const unlisted = {
      collection: this.collection.id,
      path,
      position: this.entries.length,
      isListed: false,
      isNew: false,
    };
    const listed = this.entries.find((entry) => entry.path === path);
    const entry: Entry = listed ?? { ...unlisted, state: "pending", listed: known };
    const loader = new EntryLoader(this.collection, this.entries, this.pages, this.batch, { alwaysRead: true });
    for (const earlier of this.entries) if (earlier.position < entry.position) loader.ids.keep(earlier);
    const { documents, fetchedAt, missing } = await loader.load(entry).catch((error: unknown) => {
      throw this.explained(error, path);
    });
    if (documents || listed) this.writeBack();
    return documents ? { documents, fetchedAt } : { missingCode: missing[0]?.missingCode ?? 404 };
  }

  /** A file that belongs to no entry. It is stored unless `check` throws. */
  async keep(path: string, check: (file: SiteFile) => unknown, updated?: string): Promise<SiteFile | undefined> {
    try {
      const page = await this.pages.get(path, updated);
      const file = page.row.missing ? undefined : this.pages.fileOf(page);
      if (!file) return undefined;
      check(file);
      this.batch.add(this.pages.accept(page));
      this.writeBack();
      return file;
    } catch (error) {
      throw this.explained(error, path);
    }
  }

  private writeBack(): void {
    try {
      this.batch.commit();
    } catch (error) {
      this.onWriteError(error);
    }
  }

  private explained(error: unknown, path: string): unknown {
    if (!(error instanceof UnreadablePage)) return error;
    return this.site.error("INTERNAL_ERROR", `ページを読み取れません（${error.message}）`, path, false, {
      cause: causeOf(error),
    });
  }
}
