import { causeOf } from "../../errors.ts";
import type { Document } from "../../kinds/document.ts";
import type { Source } from "../../kinds/kind.ts";
import type { LiveLookup } from "../../scrape/live.ts";
import type { Site } from "../../scrape/site.ts";
import { IN_MEMORY, shownPath } from "../../store/location.ts";
import { openOrCreateStore } from "../../store/open.ts";
import { checkHost } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";
import type { Library } from "../library.ts";
import type { Held } from "./held.ts";

const LIVE_RATE = 1 / 0.3;

const sites = new Map<string, Site>();
let queue: Promise<unknown> = Promise.resolve();

/** Talks to the site for someone who is waiting. Concurrent calls take turns, so the site sees one request at a time. */
export async function withSite<Result>(origin: string, work: (site: Site) => Promise<Result>): Promise<Result> {
  const { Site } = await import("../../scrape/site.ts");
  const site = sites.get(origin) ?? new Site({ origin, rate: LIVE_RATE });
  sites.set(origin, site);
  const turn = queue.then(() => work(site));
  queue = turn.catch(() => {});
  return turn;
}

/** `work` learns whether what it fetches can be kept: a DB that cannot take it does not stop the answer. */
export function lookUpLive<Result>(
  library: Library,
  source: Source,
  work: (live: LiveLookup, isKept: boolean) => Promise<Result>,
): Promise<Result> {
  const warn = (error: unknown): void =>
    library.options.warn?.("取得したページをローカル DB に保存できませんでした", {
      db_path: shownPath(library.location.path),
      error: { name: error instanceof Error ? error.name : "Error", message: causeOf(library.explained(error)) },
    });
  return withSite(library.origin, async (site) => {
    const { LiveLookup } = await import("../../scrape/live.ts");
    let store: Store | undefined;
    try {
      let live: LiveLookup;
      let isKept = true;
      try {
        store = await library.openForWriting();
        checkHost(store, site.origin);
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

export function heldLive(document: Document, fetchedAt: string, live: LiveLookup): Held {
  return { ...document, origin: live.site.origin, fetchedAt, orphanedAt: null, source: "live" };
}
