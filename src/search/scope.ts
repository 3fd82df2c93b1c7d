import type { KindName } from "../model/document.ts";
import type { Kind } from "../model/kind.ts";
import { kindNamed } from "../sources/index.ts";
import { type Catalog, catalogOf, DAY, type DocumentGroup, factOf, GROUP, SIZE_UNIT } from "../store/catalog.ts";
import { kindCodeOf, type RowRange, rowsOfKinds, serialOf } from "../store/rows.ts";
import type { Store } from "../store/store.ts";
import { sumOf } from "../support/arrays.ts";
import { BM25 } from "./weights.ts";

export type GroupFilter = (group: DocumentGroup, kind: KindName) => boolean;

/** The first and the last day, as `dayNumber` counts them. */
export type Period = [first: number, last: number];

/** One kind's part of a scope. */
export interface KindScope {
  kind: Kind;
  catalog: Catalog;
  /** Where its documents start in the scope's numbering. */
  offset: number;
  /** For each group of the catalog, whether the filter lets it through. */
  isWanted: boolean[];
  /** It is of long documents, and the scope has others too. It then has no say in how rare a term is. */
  isSidelined: boolean;
  /** The `SIZE` that BM25 measures its documents against. */
  usualSize: number;
}

/** The documents that a search covers, numbered from 0 so that scores fit in flat arrays. */
export class Scope {
  /** By the kind's code, with holes. */
  readonly kindScopes: KindScope[] = [];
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
    readonly period?: Period,
  ) {
    this.rows = rowsOfKinds(kinds);
    const hasShortOnes = kinds.some((kind) => !kindNamed(kind).isLong && catalogOf(store, kind).count > 0);
    for (const kind of kinds.map(kindNamed)) {
      const catalog = catalogOf(store, kind.name);
      const isWanted = catalog.groups.map((group) => !filter || filter(group, kind.name));
      const isSidelined = kind.isLong === true && hasShortOnes;
      const usualSize = BM25.ownKind * catalog.meanSize + ((1 - BM25.ownKind) * BM25.usualSize) / SIZE_UNIT;
      this.kindScopes[kind.code] = { kind, catalog, offset: this.size, isWanted, isSidelined, usualSize };
      this.groups.push(...catalog.groups.filter((_, index) => isWanted[index]));
      this.size += catalog.serials;
      this.total += catalog.count;
    }
  }

  get count(): number {
    return sumOf(this.groups, ({ count }) => count);
  }

  has(id: number): boolean {
    const kindScope = this.kindScopes[kindCodeOf(id)];
    if (kindScope?.isWanted[factOf(kindScope.catalog, id, GROUP)] !== true) return false;
    if (!this.period) return true;
    const day = factOf(kindScope.catalog, id, DAY);
    return day > 0 && day >= this.period[0] && day <= this.period[1];
  }

  /** A document's place in the scope's numbering, or -1 if it is of another kind. */
  indexOf(id: number): number {
    const kindScope = this.kindScopes[kindCodeOf(id)];
    return kindScope ? kindScope.offset + serialOf(id) : -1;
  }

  kindScopeOf(id: number): KindScope {
    return this.kindScopes[kindCodeOf(id)] as KindScope;
  }

  groupOf(id: number): DocumentGroup {
    return this.kindScopeOf(id).catalog.groups[this.fact(id, GROUP)] as DocumentGroup;
  }

  fact(id: number, fact: number): number {
    return factOf(this.kindScopeOf(id).catalog, id, fact);
  }
}
