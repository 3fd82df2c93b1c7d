import type { Collection } from "../model/kind.ts";
import { kindNamed } from "../sources/index.ts";
import type { Store } from "./store.ts";

/** How many entries a collection's indexes list, and how many of those have been asked for since an instant. */
export function entriesChecked(store: Store, { id, kind }: Collection, since: string): EntryCounts {
  const sql = `SELECT count(*) AS listed, count(pages.path) AS checked
    FROM entries LEFT JOIN pages ON pages.site = ?2 AND pages.path = entries.path AND checkedAt > ?3
    WHERE collection = ?1 AND isListed`;
  return store.one(sql, id, kindNamed(kind).site.name, since) as EntryCounts;
}

interface EntryCounts {
  listed: number;
  checked: number;
}
