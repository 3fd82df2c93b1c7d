import { DAY_MS } from "../japanese/dates.ts";
import type { KindName } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import { findCopies } from "./copies.ts";
import type { CollectionProgress } from "./entries.ts";
import { collectionsOf, progressOf } from "./entries.ts";
import { rowsBetween } from "./row-texts.ts";
import { aidRowsOf, documentOfAid, idsOf, rowsOfKinds, serialOf } from "./rows.ts";
import type { Store } from "./store.ts";

// Every search reports counts and freshness and ranks by a few facts of each document. Each write sums them up
// here, so that a search reads one row instead of scanning its kind.

/** The documents of a kind that every filter treats alike. */
export interface DocumentGroup {
  taxonomy: string;
  hasPdf: boolean;
  count: number;
  appendices: number;
  withdrawn: number;
  /** Of the documents that the site still serves. */
  oldest?: string;
  newest?: string;
}

export interface Catalog {
  groups: DocumentGroup[];
  collections: CollectionProgress[];
  count: number;
  meanSize: number;
  /** The ids of each document that is filed under several taxes. */
  copies: number[][];
  /** One more than the highest serial number. */
  serials: number;
  /** What ranking knows of each document. Read it with `factOf`. */
  facts: Uint16Array;
}

const FACT_COUNT = 7;
/** The facts of a document. `GROUP` is an index into `groups`, and `DAY` its own date as `dayNumber` counts, or 0. */
export const [GROUP, TITLE_LENGTH, SIZE, CITED_BY, STANDING, HAS_AID, DAY] = [0, 1, 2, 3, 4, 5, 6];
/** Values of `STANDING`. */
export const [IN_FORCE, APPENDIX, OBSOLETE, TRANSITIONAL] = [0, 1, 2, 3];
/** `SIZE` counts in units of this many characters, to fit 16 bits. */
export const SIZE_UNIT = 16;

const EMPTY: Catalog = {
  groups: [],
  collections: [],
  count: 0,
  meanSize: 1,
  copies: [],
  serials: 0,
  facts: new Uint16Array(),
};

/** Days from the start of 1900, which fit 16 bits until 2079. */
export function dayNumber(day: string): number {
  return Math.max(1, Math.min(0xffff, Math.floor((Date.parse(day) - Date.UTC(1900, 0)) / DAY_MS)));
}

export function factOf({ facts }: Catalog, id: number, fact: number): number {
  return facts[serialOf(id) * FACT_COUNT + fact] as number;
}

export function catalogOf(store: Store, kind: KindName): Catalog {
  return store.memo(kind, () => {
    // The column keeps the name that the first schema gave it.
    const row = store.one<{ summary: string; facts: Uint8Array }>(
      "SELECT summary, traits AS facts FROM catalog WHERE kind = ?",
      kind,
    );
    if (!row) return EMPTY;
    const { buffer, byteOffset, length } = row.facts;
    const facts = new Uint16Array(buffer, byteOffset, length / 2);
    return { ...EMPTY, ...JSON.parse(row.summary), facts, serials: facts.length / FACT_COUNT };
  });
}

/** The ids under which the same document is also filed. */
export function copiesOf(store: Store, kind: KindName, id: number): number[] {
  const ids = catalogOf(store, kind).copies.find((copies) => copies.includes(id)) ?? [];
  return ids.filter((other) => other !== id);
}

/** The ids to drop from a list so that each document is in it once, by its best copy. An id not in it has merit 0. */
export function repeatedCopies(store: Store, kinds: KindName[], meritOf: (id: number) => number): number[] {
  const repeated: number[] = [];
  for (const ids of kinds.flatMap((kind) => catalogOf(store, kind).copies)) {
    const listed = ids.filter((id) => meritOf(id) > 0);
    if (listed.length > 1) repeated.push(...listed.sort((a, b) => meritOf(b) - meritOf(a)).slice(1));
  }
  return repeated;
}

interface Facts {
  id: number;
  docId: string;
  taxonomy: string;
  hasPdf: number;
  appendix: number;
  deleted: number;
  superseded: number;
  withdrawn: number;
  titleLength: number;
  size: number;
  citedBy: number;
  date: string | null;
  servedAt: string | null;
}

export function refreshCatalog(store: Store, kind: KindName): void {
  const documents = store.all<Facts>(
    `SELECT id, docId, taxonomy, hasPdf, appendix, deleted, withdrawnAt IS NOT NULL AS withdrawn, length(title) AS titleLength,
       size, citedBy, superseded, iif(withdrawnAt IS NULL AND NOT missing, fetchedAt, NULL) AS servedAt,
       coalesce(issuedAt, basisDate) AS date
     FROM documents WHERE id BETWEEN ? AND ?`,
    ...idsOf(kind),
  );
  const aided = new Set(rowsBetween(store, aidRowsOf(rowsOfKinds([kind]))).map(({ row }) => documentOfAid(row)));
  const groups: DocumentGroup[] = [];
  const packed = new Uint16Array((serialOf(documents.at(-1)?.id ?? 0) + 1) * FACT_COUNT);
  let totalSize = 0;
  for (const facts of documents) {
    const size = Math.min(0xffff, Math.ceil(facts.size / SIZE_UNIT));
    const isObsolete = facts.deleted || facts.withdrawn || facts.superseded;
    const asAppendix = kindNamed(kind).isTransitional?.(facts.docId) ? TRANSITIONAL : APPENDIX;
    const standing = isObsolete ? OBSOLETE : facts.appendix ? asAppendix : IN_FORCE;
    packed.set(
      [
        addToGroup(groups, facts),
        facts.titleLength,
        size,
        Math.min(0xffff, facts.citedBy),
        standing,
        Number(aided.has(facts.id)),
        facts.date ? dayNumber(facts.date) : 0,
      ],
      serialOf(facts.id) * FACT_COUNT,
    );
    totalSize += size;
  }
  const collections = collectionsOf(store, kindNamed(kind)).flatMap(
    (collection) => progressOf(store, collection) ?? [],
  );
  const summary = {
    groups,
    collections,
    count: documents.length,
    copies: findCopies(store, kind),
    meanSize: Math.max(1, totalSize / (documents.length || 1)),
  };
  store.put("catalog", { kind, summary: JSON.stringify(summary), traits: new Uint8Array(packed.buffer) });
}

function addToGroup(groups: DocumentGroup[], { taxonomy, hasPdf, appendix, withdrawn, servedAt }: Facts): number {
  let index = groups.findLastIndex((group) => group.taxonomy === taxonomy && group.hasPdf === Boolean(hasPdf));
  if (index < 0) index = groups.push({ taxonomy, hasPdf: Boolean(hasPdf), count: 0, appendices: 0, withdrawn: 0 }) - 1;
  const group = groups[index] as DocumentGroup;
  group.count++;
  group.appendices += appendix;
  group.withdrawn += withdrawn;
  if (servedAt && (!group.oldest || servedAt < group.oldest)) group.oldest = servedAt;
  if (servedAt && (!group.newest || servedAt > group.newest)) group.newest = servedAt;
  return index;
}
