import type { Store } from "./store.ts";

export interface PageRow {
  path: string;
  /** Where a redirect led, which is what the page's links are relative to. */
  location: string | null;
  etag: string | null;
  lastModified: string | null;
  /** Of the body; null when the page has never answered. */
  hash: string | null;
  fetchedAt: string | null;
  checkedAt: string;
  missing: 0 | 1;
}

export function pageRow(store: Store, path: string): PageRow | undefined {
  return store.one("SELECT * FROM pages WHERE path = ?", path);
}

export function allPages(store: Store): PageRow[] {
  return store.all("SELECT * FROM pages ORDER BY path");
}

export function pageBody(store: Store, path: string): Uint8Array | undefined {
  const packed = store.value<Uint8Array>("SELECT zstd FROM page_bodies WHERE path = ?", path);
  return packed && Bun.zstdDecompressSync(packed);
}

export function savePage(store: Store, row: PageRow, packed?: Uint8Array): void {
  store.put("pages", row);
  if (packed) store.put("page_bodies", { path: row.path, zstd: packed });
}

export function packBody(body: Uint8Array): Uint8Array {
  return Bun.zstdCompressSync(body, { level: 1 });
}
