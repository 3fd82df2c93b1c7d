import type { PageRow } from "./records.ts";
import type { Store } from "./store.ts";

// Pages of a site are mostly alike, and take a third of the space when they are compressed in bundles. A page that
// has just been fetched is a bundle of one, until the load ends.

const BUNDLE_BYTES = 1_000_000;
const BUNDLE_LEVEL = 7;
/** A page that packs to more than this gains little from company. */
const LARGE_PACKED_BYTES = 64_000;
const FEWEST_WORTH_BUNDLING = 16;

type PageKey = Pick<PageRow, "site" | "path">;
export type PageWithBody = PageKey & { body: Uint8Array };

export function packBody(body: Uint8Array, level = 1): Uint8Array {
  return Bun.zstdCompressSync(body, { level });
}

export function unpackBody(packed: Uint8Array): Uint8Array {
  return Bun.zstdDecompressSync(packed);
}

export function pageBody(store: Store, { site, path }: PageKey): Uint8Array | undefined {
  const sql = "SELECT bundle, start, end FROM page_bodies WHERE site = ? AND path = ?";
  const place = store.one<{ bundle: number; start: number; end: number | null }>(sql, site, path);
  if (!place) return undefined;
  // Pages are mostly read in the order in which they were bundled. A bundle's id is never used again.
  const last = store.memo<{ bundle?: number; bytes?: Uint8Array }>("last bundle", () => ({}));
  if (last.bundle !== place.bundle) {
    last.bytes = unpackBody(store.value("SELECT zstd FROM page_bundles WHERE id = ?", place.bundle) as Uint8Array);
    last.bundle = place.bundle;
  }
  const bytes = last.bytes as Uint8Array;
  return place.end === null ? bytes : Buffer.from(bytes.subarray(place.start, place.end));
}

export function savePackedBody(store: Store, { site, path }: PageKey, packed: Uint8Array): void {
  store.put("page_bodies", { site, path, bundle: addBundle(store, 1, packed), start: 0, end: null });
}

export function saveBodies(store: Store, pages: Iterable<PageWithBody>): void {
  let waiting: PageWithBody[] = [];
  let size = 0;
  for (const page of pages) {
    if (size + page.body.length > BUNDLE_BYTES) {
      saveBundle(store, waiting);
      [waiting, size] = [[], 0];
    }
    waiting.push(page);
    size += page.body.length;
  }
  saveBundle(store, waiting);
}

/** Bundles the pages that are alone, and those whose bundle is mostly pages that have since been replaced. */
export function rebundlePages(store: Store): void {
  const loose = store.all<PageKey>(
    `SELECT site, path FROM page_bodies WHERE bundle IN (
       SELECT id FROM page_bundles JOIN (SELECT bundle, count(*) AS kept FROM page_bodies GROUP BY bundle) ON bundle = id
       WHERE (pages = 1 AND length(zstd) < ?) OR kept * 2 < pages
     ) ORDER BY site, path`,
    LARGE_PACKED_BYTES,
  );
  const withBodies = Iterator.from(loose).map((page) => ({ ...page, body: pageBody(store, page) as Uint8Array }));
  if (loose.length >= FEWEST_WORTH_BUNDLING) saveBodies(store, withBodies);
  store.run("DELETE FROM page_bundles WHERE id NOT IN (SELECT bundle FROM page_bodies)");
}

function saveBundle(store: Store, pages: PageWithBody[]): void {
  if (pages.length === 0) return;
  const bundle = addBundle(store, pages.length, packBody(Buffer.concat(pages.map(({ body }) => body)), BUNDLE_LEVEL));
  let end = 0;
  for (const { site, path, body } of pages) {
    end += body.length;
    store.put("page_bodies", { site, path, bundle, start: end - body.length, end });
  }
}

function addBundle(store: Store, pages: number, packed: Uint8Array): number {
  return store.value("INSERT INTO page_bundles (pages, zstd) VALUES (?, ?) RETURNING id", pages, packed) as number;
}
