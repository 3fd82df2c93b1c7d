import type { KindName } from "../model/document.ts";
import type { Site } from "../model/site.ts";
import { kindNamed, SITES } from "../sources/index.ts";
import { NtaError } from "../support/errors.ts";
import type { Store } from "./store.ts";

/** The origin that the DB has a site's pages from, if it has any. */
export function recordedOrigin(store: Store, site: Site): string | undefined {
  const key = `origin ${site.name}` as const;
  return store.memo(key, () => store.meta(key));
}

export function originOf(store: Store, site: Site): string {
  return recordedOrigin(store, site) ?? site.origin;
}

/** The sites that the DB has pages of. */
export function sitesOf(store: Store): Site[] {
  return SITES.filter((site) => recordedOrigin(store, site));
}

/** The address at which a person reads a stored document. */
export function urlOf(store: Store, document: { kind: KindName; path: string; viewPath?: string | null }): string {
  return originOf(store, kindNamed(document.kind).site) + (document.viewPath ?? document.path);
}

/** Keeps a test site out of real history. Ports may differ, because a local mirror gets a new one at each start. */
export function checkHost(store: Store, site: Site, origin: string): void {
  const recorded = store.meta(`origin ${site.name}`);
  if (!recorded || new URL(recorded).hostname === new URL(origin).hostname) return;
  throw new NtaError("HOST_MISMATCH", `この DB は ${recorded} から作られているため、${origin} の文書は入れられません`, {
    hint: "取得元ごとに別の DB を使ってください（--db-path か HOUKI_NTA_DB_PATH）。",
    retryable: false,
  });
}

export function recordOrigin(store: Store, site: Site, origin: string): void {
  checkHost(store, site, origin);
  store.setMeta(`origin ${site.name}`, origin);
}
