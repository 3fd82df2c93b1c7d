import type { SiteClient } from "../crawl/http/client.ts";
import type { LiveLookup } from "../crawl/live.ts";
import type { Document } from "../model/document.ts";
import type { Collection } from "../model/kind.ts";
import type { Site } from "../model/site.ts";
import { kindNamed } from "../sources/index.ts";
import { IN_MEMORY, shownPath } from "../store/location.ts";
import { openOrCreateStore } from "../store/open.ts";
import { checkHost } from "../store/origin.ts";
import type { Store } from "../store/store.ts";
import { causeOf } from "../support/errors.ts";
import { type InTurn, takingTurns } from "../support/turns.ts";
import type { Library } from "./library.ts";
import type { OpenedDocument } from "./opened.ts";

/** Requests a second: one every 0.3 s, where the site allows that many. */
const LIVE_RATE = 1 / 0.3;

const clients = new Map<string, { client: SiteClient; inTurn: InTurn }>();

/** Talks to a site for someone who is waiting. Concurrent calls take turns, so the site sees one request at a time. */
export async function withClient<Result>(
  site: Site,
  origin: string,
  work: (client: SiteClient) => Promise<Result>,
): Promise<Result> {
  const { SiteClient } = await import("../crawl/http/client.ts");
  const { client, inTurn } = clients.getOrInsertComputed(`${site.name} ${origin}`, () => ({
    client: new SiteClient({ site, origin, rate: LIVE_RATE }),
    inTurn: takingTurns(),
  }));
  return inTurn(() => work(client));
}

/** Looks a collection's pages up on its site. `work` learns whether what it fetches can be kept. */
export function lookUpLive<Result>(
  library: Library,
  collection: Collection,
  work: (live: LiveLookup, isKept: boolean) => Promise<Result>,
): Promise<Result> {
  const { site } = kindNamed(collection.kind);
  return withClient(site, library.requiredOriginOf(site), async (client) => {
    const { LiveLookup } = await import("../crawl/live.ts");
    const warn = (error: unknown): void => warnNotKept(library, error);
    return withStoreToKeepIn(library, client, (store) => new LiveLookup(store, client, collection, warn), work);
  });
}

/** Gives `work` a fetcher on the user's DB. A DB that cannot take pages does not stop the answer: one in memory stands in. */
export async function withStoreToKeepIn<Fetcher, Result>(
  library: Library,
  { site, origin }: SiteClient,
  fetcherOn: (store: Store) => Fetcher,
  work: (fetcher: Fetcher, isKept: boolean) => Promise<Result>,
): Promise<Result> {
  let store: Store | undefined;
  try {
    let fetcher: Fetcher;
    let isKept = true;
    try {
      store = await library.openForWriting();
      checkHost(store, site, origin);
      fetcher = fetcherOn(store);
    } catch (error) {
      warnNotKept(library, error);
      store?.close();
      store = openOrCreateStore(IN_MEMORY);
      fetcher = fetcherOn(store);
      isKept = false;
    }
    return await work(fetcher, isKept);
  } finally {
    store?.close();
  }
}

export function warnNotKept(library: Library, error: unknown): void {
  library.options.warn?.("取得したページをローカル DB に保存できませんでした", {
    db_path: shownPath(library.location.path),
    error: { name: error instanceof Error ? error.name : "Error", message: causeOf(library.explained(error)) },
  });
}

export function openFetched(document: Document, fetchedAt: string, live: LiveLookup): OpenedDocument {
  return {
    ...document,
    origin: live.site.origin,
    url: live.site.origin + (document.viewPath ?? document.path),
    fetchedAt,
    withdrawnAt: null,
    source: "live",
  };
}
