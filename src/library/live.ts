import type { SiteClient } from "../crawl/http/client.ts";
import type { LiveLookup } from "../crawl/live.ts";
import type { Document } from "../model/document.ts";
import type { Collection } from "../model/kind.ts";
import { kindNamed } from "../sources/index.ts";
import { IN_MEMORY, shownPath } from "../store/location.ts";
import { openOrCreateStore } from "../store/open.ts";
import { checkHost } from "../store/origin.ts";
import type { Store } from "../store/store.ts";
import { causeOf } from "../support/errors.ts";
import type { Library } from "./library.ts";
import type { OpenedDocument } from "./opened.ts";

const LIVE_RATE = 1 / 0.3;

const sites = new Map<string, SiteClient>();
let queue: Promise<unknown> = Promise.resolve();

/** Talks to the site for someone who is waiting. Concurrent calls take turns, so the site sees one request at a time. */
export async function withClient<Result>(origin: string, work: (site: SiteClient) => Promise<Result>): Promise<Result> {
  const { SiteClient } = await import("../crawl/http/client.ts");
  const site = sites.get(origin) ?? new SiteClient({ origin, rate: LIVE_RATE });
  sites.set(origin, site);
  const turn = queue.then(() => work(site));
  queue = turn.catch(() => {});
  return turn;
}

/** `work` learns whether what it fetches can be kept: a DB that cannot take it does not stop the answer. */
export function lookUpLive<Result>(
  library: Library,
  source: Collection,
  work: (live: LiveLookup, isKept: boolean) => Promise<Result>,
): Promise<Result> {
  const warn = (error: unknown): void =>
    library.options.warn?.("取得したページをローカル DB に保存できませんでした", {
      db_path: shownPath(library.location.path),
      error: { name: error instanceof Error ? error.name : "Error", message: causeOf(library.explained(error)) },
    });
  return withClient(library.origin, async (site) => {
    const { LiveLookup } = await import("../crawl/live.ts");
    let store: Store | undefined;
    try {
      let live: LiveLookup;
      let isKept = true;
      try {
        store = await library.openForWriting();
        checkHost(store, kindNamed(source.kind).site, site.origin);
        live = new LiveLookup(store, site, source, warn);
      } catch (error) {
        warn(error);
        store?.close();
        store = openOrCreateStore(IN_MEMORY);
        live = new LiveLookup(store, site, source, warn);
        isKept = false;
      }
      return await work(live, isKept);
    } finally {
      store?.close();
    }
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
