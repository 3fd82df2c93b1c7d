import { COLLECTIONS, kindNamed } from "../sources/index.ts";
import { aidLines, parseAids } from "./aid-files.ts";
import { assignAids, indexAids } from "./aids.ts";
import { sumUpCommonTerms } from "./common-terms.ts";
import { type DocumentRow, documentsOf, isHeldByEarlierKind } from "./documents.ts";
import { citingPairs } from "./links.ts";
import { rebundlePages } from "./page-bodies.ts";
import { rowText } from "./row-texts.ts";
import { CITING_TITLES, headRow } from "./rows.ts";
import { changedKinds, compactIndex } from "./search-index.ts";
import type { Writer } from "./writer.ts";

type Facts = Pick<DocumentRow, "id" | "kind" | "title" | "citedBy">;

const MOST_CITING_TITLES = 30;

/** The work that needs all documents in place, done once after a load. */
export function finishLoad(writer: Writer): void {
  const { store } = writer;
  writer.endsLoad = true;
  writer.applyRows();
  const aids = aidLines();
  const aidsHash = Bun.hash(aids).toString(36);
  if (changedKinds(store).length > 0 || store.meta("aids") !== aidsHash) {
    discardYieldedPages(writer);
    indexAids(writer, assignAids(store, parseAids(aids)));
    store.setMeta("aids", aidsHash);
    countCitations(writer);
    writer.applyRows();
    compactIndex(store);
    sumUpCommonTerms(store);
    store.setMeta("changedKinds", "");
  }
  rebundlePages(store);
  store.db.run("PRAGMA incremental_vacuum");
}

/** Articles and Q&A name in everyday words what the clauses they cite say in official ones, so a clause is indexed under their titles too. */
function countCitations(writer: Writer): void {
  const { store } = writer;
  const documents = new Map(
    store.all<Facts>("SELECT id, kind, title, citedBy FROM documents").map((row) => [row.id, row]),
  );
  const citers = Map.groupBy(citingPairs(store), ({ cited }) => cited);
  for (const { id, kind, citedBy } of documents.values()) {
    const citing = (citers.get(id) ?? [])
      .flatMap((pair) => (pair.citing !== id && documents.get(pair.citing)) || [])
      // What a number meant years ago says little of how much it matters now.
      .filter((each) => !kindNamed(each.kind).datedCitations);
    if (citing.length !== citedBy) {
      store.run("UPDATE documents SET citedBy = ? WHERE id = ?", citing.length, id);
      writer.changed(kind);
    }
    if (!kindNamed(kind).hasBooks || citing.length + citedBy === 0) continue;
    const titles = citing.filter((each) => kindNamed(each.kind).role === "explanation").map(({ title }) => title);
    const row = headRow(id, CITING_TITLES);
    writer.changeRow(row, rowText(store, row), titles.slice(0, MOST_CITING_TITLES).join("\n"));
  }
}

/** A kind that was loaded first gives up the pages that an earlier kind has since taken. */
function discardYieldedPages(writer: Writer): void {
  const { store } = writer;
  for (const { kind, taxonomy } of COLLECTIONS.filter(({ yieldsPages }) => yieldsPages))
    for (const row of documentsOf(store, kind, taxonomy))
      if (isHeldByEarlierKind(store, kind, row.path)) writer.discard(row);
}
