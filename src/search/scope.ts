import type { KindName } from "../model/document.ts";
import { KIND_NAMES } from "../sources/index.ts";
import { type Catalog, catalogOf, type DocumentGroup, GROUP, TRAITS } from "../store/catalog.ts";
import { type RowRange, rowsOfKinds, SERIAL_BITS, SERIAL_MASK } from "../store/rows.ts";
import type { Store } from "../store/store.ts";
import { sumOf } from "../support/arrays.ts";

export type GroupFilter = (group: DocumentGroup, kind: KindName) => boolean;

/** One kind's part of a scope. */
export interface KindScope {
  kind: KindName;
  catalog: Catalog;
  /** Where its documents start in the scope's numbering. */
  offset: number;
  isWanted: boolean[];
}

/** The documents that a search covers, numbered from 0 so that scores fit in flat arrays. */
export class Scope {
  /** By the kind bits of a row id. */
  readonly kindScopes: (KindScope | undefined)[] = [];
  readonly groups: DocumentGroup[] = [];
  readonly rows: RowRange;
  /** The length of an array that has a place for each document. */
  readonly size: number = 0;
  /** The documents of the scope's kinds, before the filter. */
  readonly total: number = 0;

  constructor(
    readonly store: Store,
    readonly kinds: KindName[],
    filter?: GroupFilter,
  ) {
    this.rows = rowsOfKinds(kinds);
    for (const kind of kinds) {
      const catalog = catalogOf(store, kind);
      const isWanted = catalog.groups.map((group) => !filter || filter(group, kind));
      this.kindScopes[KIND_NAMES.indexOf(kind)] = { kind, catalog, offset: this.size, isWanted };
      this.groups.push(...catalog.groups.filter((_, index) => isWanted[index]));
      this.size += catalog.traits.length / TRAITS;
      this.total += catalog.count;
    }
  }

  get count(): number {
    return sumOf(this.groups, ({ count }) => count);
  }

  kindScopeOf(id: number): KindScope {
    return this.kindScopes[id >> SERIAL_BITS] as KindScope;
  }

  indexOf(id: number): number {
    return this.kindScopeOf(id).offset + (id & SERIAL_MASK);
  }

  trait(id: number, trait: number): number {
    return this.kindScopeOf(id).catalog.traits[(id & SERIAL_MASK) * TRAITS + trait] as number;
  }

  has(id: number): boolean {
    return this.kindScopes[id >> SERIAL_BITS]?.isWanted[this.trait(id, GROUP)] === true;
  }
}
