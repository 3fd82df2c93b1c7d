import { ErrorPage, OutageNotice, UnreadablePage } from "../formats/unreadable.ts";
import type { Glance, SiteFile } from "../model/site.ts";
import { packBody, unpackBody } from "../store/page-bodies.ts";
import { pageRow, savePage, storedFile } from "../store/pages.ts";
import type { PageRow } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { MB } from "../support/limits.ts";
import { folderOf, isImage, withoutFileEnding } from "../support/paths.ts";
import type { SiteClient } from "./http/client.ts";

export interface Page {
  row: PageRow;
  /** Set when the site has just sent a body that the DB does not have. It is packed, as it will be stored. */
  fresh?: Uint8Array;
  /** The body is the stored one, but its Content-Type is new to us and may change how it reads. */
  hasNewType?: boolean;
  missingCode?: number;
  file?: SiteFile;
}

const UNCHANGED = { status: "unchanged" } as const;

/** One site's pages in one run. Each is requested at most once, and replaces its stored copy only once it is accepted. */
export class PageCache {
  /** Stored pages that were checked since this time count as part of the run. */
  since = new Date().toISOString();
  requests = 0;
  private readonly unsaved = new Map<string, Page | Error>();

  /** `refresh` leaves out validators, so that every page is sent again. */
  constructor(
    readonly store: Store,
    readonly client: SiteClient,
    private readonly refresh = false,
  ) {}

  /** `updated` is when an index says that the page last changed, for a site that has no validators. */
  async get(path: string, updated?: string): Promise<Page> {
    const known = this.unsaved.get(path);
    if (known instanceof Error) throw known;
    if (known) return known;
    const stored = this.stored(path);
    const isChecked = stored && stored.row.checkedAt > this.since && stored.row.checkedAt <= new Date().toISOString();
    if (isChecked && (!updated || stored.row.lastModified === updated)) return stored;
    try {
      const page = await this.request(path, stored?.row, updated);
      this.unsaved.set(path, page);
      return page;
    } catch (error) {
      if (error instanceof Error) this.unsaved.set(path, error);
      throw error;
    }
  }

  stored(path: string): Page | undefined {
    const row = pageRow(this.store, this.client.site, path);
    return row && { row };
  }

  /** For a page that has never answered. */
  blankRow(path: string): PageRow {
    const unseen = { location: null, etag: null, lastModified: null, contentType: null, hash: null, fetchedAt: null };
    return { site: this.client.site.name, path, ...unseen, checkedAt: this.since, missing: 0 };
  }

  /** The page as last seen, which for a missing page is the copy that we kept. */
  fileOf(page: Page): SiteFile | undefined {
    const file = page.file ?? storedFile(this.store, page.row, this.client, page.fresh && unpackBody(page.fresh));
    // One entry can have a dozen files of many megabytes, and they must not all stay in memory.
    if (file && file.body.length <= MB) page.file = file;
    return file;
  }

  async glanceAt(page: Page): Promise<Glance | undefined> {
    const file = this.fileOf(page);
    return file && this.client.site.glanceAt?.(file);
  }

  /** Drops what is no longer needed of a page that will be saved, and returns the write. */
  accept(page: Page): () => void {
    page.file = undefined;
    return () => {
      if (this.unsaved.get(page.row.path) !== page) return;
      this.unsaved.delete(page.row.path);
      savePage(this.store, page.row, page.fresh);
    };
  }

  private async request(path: string, stored: PageRow | undefined, updated?: string): Promise<Page> {
    const isKept = stored?.hash && !this.refresh;
    const isVouchedFor = isKept && updated && stored.lastModified === updated && !stored.missing;
    if (!isVouchedFor) this.requests++;
    const answer = isVouchedFor ? UNCHANGED : await this.client.get(path, isKept && !updated ? stored : {});
    // Strictly after the start of the run, because `get` takes a page that was checked after it for one of this run.
    const now = new Date(Math.max(Date.now(), Date.parse(this.since) + 1)).toISOString();
    const kept = { ...(stored ?? this.blankRow(path)), checkedAt: now };
    const missing = (code: number): Page => ({ row: { ...kept, missing: 1 }, missingCode: code });
    if (answer.status === "missing") return missing(answer.code);
    const confirmed = { ...kept, fetchedAt: now, missing: 0 } as const;
    if (answer.status === "unchanged") return { row: confirmed };
    const { body, etag = null, type: contentType } = answer;
    const lastModified = updated ?? answer.lastModified ?? null;
    if (!isSamePage(path, answer.location))
      throw new UnreadablePage(`別のページ（${answer.location}）へ転送されました`);
    const location = answer.location === path ? null : answer.location;
    const row = { ...confirmed, location, etag, lastModified, contentType, hash: Bun.hash(body).toString(36) };
    if (row.hash === stored?.hash) return { row, hasNewType: contentType !== stored.contentType };
    const file = storedFile(this.store, row, this.client, body) as SiteFile;
    const page = { row, fresh: packBody(body), file: body.length <= MB ? file : undefined };
    try {
      await (isImage(path) ? refuseUnlessImage(file) : file.site.glanceAt?.(file));
      return page;
    } catch (error) {
      if (error instanceof ErrorPage) return missing(404);
      throw error;
    }
  }
}

async function refuseUnlessImage(file: SiteFile): Promise<void> {
  if (await (await import("../formats/image.ts")).imageTypeOf(file.body)) return;
  // Read as a page, it may be the site's way of saying that the file is gone, or that the site is down.
  await Promise.resolve(file.site.glanceAt?.({ ...file, path: "/index.htm" })).catch((error: unknown) => {
    if (error instanceof ErrorPage || error instanceof OutageNotice) throw error;
  });
  throw new UnreadablePage("画像ではないものが返されました");
}

/** A page that moves keeps its name, or becomes its folder's index. The site's top page, or another article, is not it. */
function isSamePage(path: string, location: string): boolean {
  const bare = (address: string): string => withoutFileEnding(address.replace(/\?.*/, "")).replace(/\/$/, "");
  const [from, to] = [bare(path), bare(location)];
  return (
    from.split("/").at(-1) === to.split("/").at(-1) || `${to}/` === folderOf(path) || `${from}/` === folderOf(location)
  );
}
