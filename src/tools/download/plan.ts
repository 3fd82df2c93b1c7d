import type { Library } from "../../library/library.ts";
import { lawsNamed } from "../../library/statutes/choose.ts";
import type { KindName } from "../../model/document.ts";
import type { Collection } from "../../model/kind.ts";
import type { Site } from "../../model/site.ts";
import { KINDS, kindNamed } from "../../sources/index.ts";
import { collectionsOf } from "../../store/entries.ts";
import type { Store } from "../../store/store.ts";
import { unlessEmpty } from "../../support/arrays.ts";
import { lawNamesIn } from "../definition/values.ts";
import type { Selection } from "./selection.ts";

/** A selection, as the user's settings and DB make it. */
export interface Plan {
  origins: Map<Site, string>;
  /** The kinds of each site that the settings keep us from. */
  skipped?: { kinds: KindName[]; setting: string; note: string }[];
  collectionsIn(store: Store): Collection[];
}

export async function planOf({ collections, isEverything }: Selection, library: Library, law?: string): Promise<Plan> {
  const siteOf = ({ kind }: Collection): Site => kindNamed(kind).site;
  const sites = [...new Set(collections.map(siteOf))];
  const skipped = isEverything ? sites.filter((site) => !library.originOf(site)) : [];
  const origins = new Map(
    sites.filter((site) => !skipped.includes(site)).map((site) => [site, library.requiredOriginOf(site)]),
  );
  const named = law === undefined ? undefined : await lawsNamed(library, lawNamesIn(law));
  return {
    origins,
    skipped: unlessEmpty(skipped.map(skippedSite)),
    collectionsIn: (store) => withAdded(store, collections, named).filter((each) => origins.has(siteOf(each))),
  };
}

export function originsByName(origins: Plan["origins"]): Record<string, string> {
  return Object.fromEntries([...origins].map(([{ name }, origin]) => [name, origin]));
}

/** A kind that users can add to is downloaded with what they added, or else only as `named`. */
function withAdded(store: Store, collections: Collection[], named?: Collection[]): Collection[] {
  return collections.flatMap((collection) => {
    const kind = kindNamed(collection.kind);
    if (!kind.addedCollection) return collection;
    return collection === kind.collections[0] ? (named ?? collectionsOf(store, kind)) : [];
  });
}

function skippedSite(site: Site): { kinds: KindName[]; setting: string; note: string } {
  const kinds = KINDS.filter((kind) => kind.site === site);
  const labels = kinds.map(({ label }) => label).join("・");
  const note = `取得元のアドレスの指定があるため、${labels}は取得していません。${site.setting} も設定すると取得します。`;
  return { kinds: kinds.map(({ name }) => name), setting: site.setting, note };
}
