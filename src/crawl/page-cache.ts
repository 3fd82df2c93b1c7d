import { resolveLink } from "../formats/html/links.ts";
import { type ParsedPage, parsePage } from "../formats/html/parse.ts";
import { ErrorPage, UnreadablePage, unlessUnreadable } from "../formats/unreadable.ts";
import { NTA_LAYOUT } from "../sources/nta/pages/layout.ts";
import { type PageRow, packBody, pageBody, pageRow, savePage } from "../store/pages.ts";
import type { Store } from "../store/store.ts";
import { folderOf, withoutFileEnding } from "../support/paths.ts";
import type { SiteClient } from "./http/client.ts";

export interface Page {
  row: PageRow;
  /** Set when the site has just sent a body that the DB does not have. */
  fresh?: Uint8Array;
  missingCode?: number;
  parsed?: ParsedPage;
}

export interface PageCacheOptions {
  /** Leave out validators, so that every page is sent again. */
  refresh?: boolean;
}

/** The pages of one run. Each is requested at most once, and replaces its stored copy only once it is accepted. */
export class PageCache {
  /** Stored pages that were checked since this time count as part of the run. */
  since = new Date().toISOString();
  requests = 0;
  private readonly unsaved = new Map<string, Page | Error>();

  constructor(
    readonly store: Store,
    readonly site: SiteClient,
    private readonly options: PageCacheOptions = {},
  ) {}

  async get(path: string): Promise<Page> {
    const known = this.unsaved.get(path);
    if (known instanceof Error) throw known;
    if (known) return known;
    const stored = pageRow(this.store, path);
    if (stored && stored.checkedAt > this.since && stored.checkedAt <= new Date().toISOString()) return { row: stored };
    try {
      const page = await this.request(path, stored);
      this.unsaved.set(path, page);
      return page;
    } catch (error) {
      if (error instanceof Error) this.unsaved.set(path, error);
      throw error;
    }
  }

  /** The page as last seen, which for a missing page is the copy that we kept. */
  parse(page: Page): ParsedPage | undefined {
    const body = page.parsed ? undefined : (page.fresh ?? pageBody(this.store, page.row.path));
    if (body)
      page.parsed = parsePage({ body, path: page.row.location ?? page.row.path }, NTA_LAYOUT, (href, base) =>
        resolveLink(href, base, this.site.host),
      );
    return page.parsed;
  }

  /** The copy in the DB, if there is one that this release can read. */
  stored(path: string): ParsedPage | undefined {
    const row = pageRow(this.store, path);
    return row && unlessUnreadable(() => this.parse({ row }));
  }

  /** Drops what is no longer needed of a page that will be saved, and returns the write. */
  accept(page: Page): () => void {
    const packed = page.fresh && packBody(page.fresh);
    page.parsed = undefined;
    return () => {
      if (this.unsaved.delete(page.row.path)) savePage(this.store, page.row, packed);
    };
  }

  private async request(path: string, stored: PageRow | undefined): Promise<Page> {
    this.requests++;
    const answer = await this.site.get(path, stored?.hash && !this.options.refresh ? stored : {});
    // Never the instant at which the run began, so that the next run tells its own pages from these.
    const now = new Date(Math.max(Date.now(), Date.parse(this.since) + 1)).toISOString();
    const kept = {
      path,
      location: null,
      etag: null,
      lastModified: null,
      hash: null,
      fetchedAt: null,
      ...stored,
      checkedAt: now,
    };
    const missing = (code: number): Page => ({ row: { ...kept, missing: 1 }, missingCode: code });
    if (answer.status === "missing") return missing(answer.code);
    const confirmed = { ...kept, fetchedAt: now, missing: 0 } as const;
    if (answer.status === "unchanged") return { row: confirmed };
    const { body, etag = null, lastModified = null } = answer;
    if (!isSamePage(path, answer.location))
      throw new UnreadablePage(`別のページ（${answer.location}）へ転送されました`);
    const location = answer.location === path ? null : answer.location;
    const row = { ...confirmed, location, etag, lastModified, hash: Bun.hash(body).toString(36) };
    if (row.hash === stored?.hash) return { row };
    try {
      return {
        row,
        fresh: body,
        parsed: parsePage({ body, path: answer.location }, NTA_LAYOUT, (href, base) =>
          resolveLink(href, base, this.site.host),
        ),
      };
    } catch (error) {
      if (error instanceof ErrorPage) return missing(404);
      throw error;
    }
  }
}

/** A page that moves keeps its name, or becomes its folder's index. The site's top page, or another article, is not it. */
function isSamePage(path: string, location: string): boolean {
  const bare = (address: string): string => withoutFileEnding(address.replace(/\?.*/, "")).replace(/\/$/, "");
  const [from, to] = [bare(path), bare(location)];
  return (
    from.split("/").at(-1) === to.split("/").at(-1) || `${to}/` === folderOf(path) || `${from}/` === folderOf(location)
  );
}
