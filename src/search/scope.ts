import { sumOf } from "../arrays.ts";
import type { KindName } from "../kinds/document.ts";
import { KIND_NAMES } from "../kinds/index.ts";
import { type Catalog, catalogOf, SHELF, type Shelf, TRAITS } from "../store/catalog.ts";
import { type RowRange, rowsOfKinds, SERIAL_BITS, SERIAL_MASK } from "../store/rows.ts";
import type { Store } from "../store/store.ts";

export type ShelfFilter = (shelf: Shelf, kind: KindName) => boolean;

/** One kind's part of a scope. */
export interface Section {
  kind: KindName;
  catalog: Catalog;
  /** Where its documents start in the scope's numbering. */
  offset: number;
  isWanted: boolean[];
}

/** The documents that a search covers, numbered from 0 so that scores fit in flat arrays. */
export class Scope {
  /** By the kind bits of a row id. */
  readonly sections: (Section | undefined)[] = [];
  readonly shelves: Shelf[] = [];
  readonly rows: RowRange;
  /** The length of an array that has a place for each document. */
  readonly size: number = 0;
  /** The documents of the scope's kinds, before the filter. */
  readonly total: number = 0;

  constructor(
    readonly store: Store,
    readonly kinds: KindName[],
    filter?: ShelfFilter,
  ) {
    this.rows = rowsOfKinds(kinds);
    for (const kind of kinds) {
      const catalog = catalogOf(store, kind);
      const isWanted = catalog.shelves.map((shelf) => !filter || filter(shelf, kind));
      this.sections[KIND_NAMES.indexOf(kind)] = { kind, catalog, offset: this.size, isWanted };
      this.shelves.push(...catalog.shelves.filter((_, index) => isWanted[index]));
      this.size += catalog.traits.length / TRAITS;
      this.total += catalog.count;
    }
  }

  get count(): number {
    return sumOf(this.shelves, ({ count }) => count);
  }

  sectionOf(id: number): Section {
    return this.sections[id >> SERIAL_BITS] as Section;
  }

  indexOf(id: number): number {
    return this.sectionOf(id).offset + (id & SERIAL_MASK);
  }

  trait(id: number, trait: number): number {
    return this.sectionOf(id).catalog.traits[(id & SERIAL_MASK) * TRAITS + trait] as number;
  }

  has(id: number): boolean {
    return this.sections[id >> SERIAL_BITS]?.isWanted[this.trait(id, SHELF)] === true;
  }
}
