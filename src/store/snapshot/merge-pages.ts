import { saveBodies } from "../page-bodies.ts";
import { pageRow, savePage } from "../pages.ts";
import type { Store } from "../store.ts";
import type { PageRecord } from "./format.ts";

/** Keeps the later copy and the later check of each page. `bodies` has theirs, one after another. */
export function mergePages(store: Store, pages: PageRecord[], bodies: Uint8Array): void {
  let end = 0;
  const newBodies = pages.flatMap((page) => {
    end += page.length;
    return mergePage(store, page) ? { ...page, body: bodies.subarray(end - page.length, end) } : [];
  });
  saveBodies(store, newBodies);
}

/** Returns whether the snapshot's body replaces ours. */
function mergePage(store: Store, record: PageRecord): boolean {
  const { site, path, location, etag, lastModified, contentType, fetchedAt, checkedAt, missing } = record;
  const hash = record.length > 0 ? record.hash : null;
  const theirs = { site, path, location, etag, lastModified, contentType, hash, fetchedAt, checkedAt, missing };
  const ours = pageRow(store, { name: site }, path);
  const copy = !ours || (fetchedAt ?? "") > (ours.fetchedAt ?? "") ? theirs : ours;
  const check = !ours || checkedAt > ours.checkedAt ? theirs : ours;
  if (copy === ours && check === ours) return false;
  savePage(store, { ...copy, checkedAt: check.checkedAt, missing: check.missing });
  return copy === theirs && hash !== null && hash !== ours?.hash;
}
