import { DAY_MS } from "../japanese/dates.ts";
import type { KindName } from "../model/document.ts";
import type { Collection } from "../model/kind.ts";
import { kindNamed } from "../sources/index.ts";
import { catalogOf, type DocumentGroup } from "../store/catalog.ts";
import { collectionsOf } from "../store/entries.ts";
import { commandFor, type DbLocation, shownPath } from "../store/location.ts";
import type { Store } from "../store/store.ts";
import { downloadOfCollections } from "./downloads.ts";
import type { Library } from "./library.ts";

// How far an answer can be trusted: how old its documents are, and how many are not there.

export interface Freshness {
  oldest_fetched_at: string | null;
  newest_fetched_at: string | null;
  days_since_oldest: number | null;
  staleness: "fresh" | "stale" | "outdated" | null;
  db_path: string;
  warning?: string;
}

export interface Coverage {
  complete: boolean;
  /** Pages that an index lists and that we have not read. */
  unread_pages: number;
  /** Links that are dead on the Agency's side. They leave a kind complete. */
  missing_pages: number;
  not_loaded?: string[];
  /** Circulars beyond the basic four that were never asked for. */
  other_books?: string[];
  /** Kinds that `download` skips, because the settings keep it from their site. */
  other_kinds?: KindName[];
  note?: string;
}

const STALE_DAYS = 7;
const OUTDATED_DAYS = 30;

export function freshnessOf(groups: DocumentGroup[], location: DbLocation, download: string): Freshness {
  let oldest: string | undefined;
  let newest: string | undefined;
  for (const group of groups) {
    if (group.oldest && (!oldest || group.oldest < oldest)) oldest = group.oldest;
    if (group.newest && (!newest || group.newest > newest)) newest = group.newest;
  }
  const days = oldest ? Math.max(0, Math.floor((Date.now() - Date.parse(oldest)) / DAY_MS)) : null;
  const staleness = days === null ? null : stalenessAfter(days);
  return {
    oldest_fetched_at: oldest ?? null,
    newest_fetched_at: newest ?? null,
    days_since_oldest: days,
    staleness,
    db_path: shownPath(location.path),
    warning:
      staleness === "outdated"
        ? `取得から ${days} 日たった文書があります。\`${commandFor(location, download)}\` で最新にしてください。`
        : undefined,
  };
}

function stalenessAfter(days: number): Freshness["staleness"] {
  if (days < STALE_DAYS) return "fresh";
  return days < OUTDATED_DAYS ? "stale" : "outdated";
}

/** Over the collections of these kinds, or those of them that `asked` names. */
export function coverageOf(
  store: Store,
  kinds: KindName[],
  library: Library,
  asked?: (collection: Collection) => boolean,
): Coverage {
  const coverage: Coverage = { complete: true, unread_pages: 0, missing_pages: 0 };
  const lacking: Collection[] = [];
  for (const kind of kinds) {
    const { collections: listed } = catalogOf(store, kind);
    if (listed.length === 0 && kinds.length > 1 && !library.mayContact(kindNamed(kind).site)) {
      coverage.other_kinds = [...(coverage.other_kinds ?? []), kind];
      continue;
    }
    const collections = store.memo(`collections ${kind}`, () => collectionsOf(store, kindNamed(kind)));
    for (const collection of asked ? collections.filter(asked) : collections) {
      const progress = listed.find(({ id }) => id === collection.id);
      if (collection.holdsAttachments) continue;
      if (!progress && collection.isOptional && !asked) {
        coverage.other_books = [...(coverage.other_books ?? []), collection.id];
        continue;
      }
      coverage.unread_pages += progress?.unread ?? 0;
      coverage.missing_pages += progress?.missing ?? 0;
      if (!progress?.downloaded || progress.unread > 0) lacking.push(collection);
    }
  }
  if (lacking.length === 0) return coverage;
  const words = downloadOfCollections(lacking);
  const note = `ローカル DB への投入が済んでいない範囲があり、そこにある文書は見つかりません。\`${commandFor(library.location, words)}\` で残りを投入できます。`;
  return { ...coverage, complete: false, not_loaded: lacking.map(({ id }) => id), note };
}
