import type { Collection } from "../model/kind.ts";
import type { Site } from "../model/site.ts";
import { isImage } from "../support/paths.ts";
import { contentOf, documentsOf } from "./documents.ts";
import type { Store } from "./store.ts";

// An image is kept as a page of its site, so it travels in snapshots as pages do.

const BRIEF_WAIT_MS = 1000;

/** The paths of the images that a collection's documents show, of those documents whose page is wanted. */
export function imagesShownIn(
  store: Store,
  { kind, taxonomy }: Collection,
  wants: (path: string) => boolean,
): string[] {
  return documentsOf(store, kind, taxonomy)
    .filter(({ path }) => wants(path))
    .flatMap(({ id }) => contentOf(store, id).blocks.flatMap(({ images = [] }) => images.map(({ src }) => src)))
    .filter(isImage);
}

export function keptImages(store: Store, site: Site): Set<string> {
  const paths = store.column<string>("SELECT path FROM pages WHERE site = ? AND hash IS NOT NULL", site.name);
  return new Set(paths.filter(isImage));
}

/** Makes a connection give up on a busy DB, where what it would write can be fetched again. */
export function waitOnlyBriefly(store: Store): void {
  store.db.run(`PRAGMA busy_timeout = ${BRIEF_WAIT_MS}`);
}
