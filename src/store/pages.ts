import type { Site, SiteFile } from "../model/site.ts";
import { pageBody, savePackedBody } from "./page-bodies.ts";
import type { PageRow } from "./records.ts";
import type { Store } from "./store.ts";

export function pageRow(store: Store, site: Pick<Site, "name">, path: string): PageRow | undefined {
  return store.one("SELECT * FROM pages WHERE site = ? AND path = ?", site.name, path);
}

export function allPages(store: Store): PageRow[] {
  return store.all("SELECT * FROM pages ORDER BY site, path");
}

/** A page as a reader takes it, if we have its body. */
export function storedFile(
  store: Store,
  row: PageRow,
  { site, origin }: Pick<SiteFile, "site" | "origin">,
  body = pageBody(store, row),
): SiteFile | undefined {
  return body && { path: row.location ?? row.path, body, contentType: row.contentType, site, origin };
}

export function savePage(store: Store, row: PageRow, packed?: Uint8Array): void {
  store.put("pages", row);
  if (packed) savePackedBody(store, row, packed);
}
