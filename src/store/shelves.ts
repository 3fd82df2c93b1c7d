import type { KindName } from "../model/document.ts";
import type { Filed } from "../model/filing.ts";
import { isInBooks } from "../model/kind.ts";
import { KINDS, kindNamed } from "../sources/index.ts";
import { contentOf, documentsOf } from "./documents.ts";
import { entriesOf } from "./entries.ts";
import { packText, unpackText } from "./packing.ts";
import { idsOf } from "./rows.ts";
import type { Store } from "./store.ts";

// A table of contents needs the headings above every document of a book, and those are inside the texts. So a load
// ends by listing them in the catalog, a row for each shelf. Storing a document drops its kind's lists, and until the
// next load ends they are made afresh when asked for.

/** As much of a document as it takes to put it in a table of contents. */
export interface ShelvedRow extends Filed {
  id: number;
  position: number;
}

/** Neighbours with the same taxonomy, standing as appendices and headings. */
type Run = [taxonomy: string, appendix: boolean, place: string[], ids: number[], docIds: string[], positions: number[]];

const TAXONOMIES = "SELECT DISTINCT taxonomy FROM documents WHERE id BETWEEN ? AND ?";

/** All of one book, or of a kind that has no books, in the order of the indexes. */
export function shelvedRows(store: Store, kind: KindName, book?: string): ShelvedRow[] {
  const key = keyOfShelf(kind, book);
  return store.memo(key, () => {
    const saved = store.value<Uint8Array>("SELECT traits FROM catalog WHERE kind = ?", key);
    const runs: Run[] = saved ? JSON.parse(unpackText(saved)) : runsOf(store, kind, book);
    const rows: ShelvedRow[] = [];
    for (const [taxonomy, appendix, place, ids, docIds, positions] of runs)
      for (let at = 0; at < ids.length; at++)
        rows.push({ id: ids[at], docId: docIds[at], position: positions[at], taxonomy, appendix, place } as ShelvedRow);
    return rows;
  });
}

export function dropShelves(store: Store, kind: KindName): void {
  store.run("DELETE FROM catalog WHERE kind >= ?1 AND kind < ?1 || char(1114111)", keyOfShelf(kind));
}

/** Lists the shelves that have documents and no list. */
export function saveShelves(store: Store): void {
  for (const kind of KINDS) {
    const taxonomies = store.column<string>(TAXONOMIES, ...idsOf(kind.name));
    for (const book of new Set(taxonomies.map((taxonomy) => (isInBooks(kind) ? taxonomy : undefined)))) {
      const key = keyOfShelf(kind.name, book);
      if (store.value("SELECT 1 FROM catalog WHERE kind = ?", key)) continue;
      const traits = packText(JSON.stringify(runsOf(store, kind.name, book)));
      store.put("catalog", { kind: key, summary: "", traits });
    }
  }
}

function keyOfShelf(kind: KindName, book = ""): string {
  return `shelf ${kind} ${book}`;
}

function runsOf(store: Store, kind: KindName, book: string | undefined): Run[] {
  const listedUnder = new Map(
    kindNamed(kind)
      .collections.filter(({ hasHeadings }) => hasHeadings)
      .flatMap(({ id }) => entriesOf(store, id).map(({ path, listed }) => [path, listed.place])),
  );
  const runs: Run[] = [];
  for (const { id, docId, position, taxonomy, appendix, path } of documentsOf(store, kind, book)) {
    const place = (book === undefined ? listedUnder.get(path) : contentOf(store, id).place) ?? [];
    const run: Run = [taxonomy, Boolean(appendix), place, [], [], []];
    if (!Bun.deepEquals(runs.at(-1)?.slice(0, 3), run.slice(0, 3))) runs.push(run);
    const [, , , ids, docIds, positions] = runs.at(-1) as Run;
    ids.push(id);
    docIds.push(docId);
    positions.push(position);
  }
  return runs;
}
