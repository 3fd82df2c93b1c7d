import { keyOf, targetOf } from "../citations/keys.ts";
import { firstDateIn } from "../japanese/dates.ts";
import { withCorrections } from "../model/corrections.ts";
import type { Document, KindName } from "../model/document.ts";
import { amendmentBetween, wordingHash } from "../model/wording.ts";
import { KIND_NAMES, kindNamed } from "../sources/index.ts";
import { refreshCatalog } from "./catalog.ts";
import { dropDesignations, saveDesignations } from "./designations.ts";
import { contentOf, type DocumentRow, documentByKey, documentOf } from "./documents.ts";
import { keepWording, recordEvent, replaceEvents, storedEvents } from "./history.ts";
import { type Indexing, indexingOf } from "./indexing.ts";
import { dropLinks, saveLinks } from "./links.ts";
import { dropPlaces, savePlaces } from "./places.ts";
import { rowsBetween } from "./row-texts.ts";
import { CITING_TITLES, headRow, headRowsOf, idsOf, textRowsOf } from "./rows.ts";
import { applyRowChanges, type RowChange } from "./search-index.ts";
import { dropShelves, saveShelves } from "./shelves.ts";
import type { Store } from "./store.ts";

export interface Observed {
  at: string;
  position: number;
  /** What it means if the DB does not have the document yet. */
  ifNew: "first" | "added";
}

export type Outcome = "added" | "amended" | "redated" | "renumbered" | "restored" | "unchanged";

type DocumentState = Pick<DocumentRow, "position" | "fetchedAt" | "withdrawnAt" | "missing">;

const ROWS_PER_BATCH = 20_000;

/** Writes documents in one transaction, and keeps the index and the catalog true to them. */
export function writeDocuments<Result>(store: Store, work: (writer: Writer) => Result): Result {
  return store.write(() => {
    const writer = new Writer(store);
    const result = work(writer);
    writer.finish();
    return result;
  });
}

/** As `writeDocuments`, for work that takes seconds. Readers go on meanwhile. */
export function writeDocumentsAtLength<Result>(
  store: Store,
  work: (writer: Writer) => Result | Promise<Result>,
): Promise<Result> {
  return store.writeAtLength(async () => {
    const writer = new Writer(store);
    const result = await work(writer);
    writer.finish();
    return result;
  });
}

export class Writer {
  private readonly changedKinds = new Set<KindName>();
  private readonly rowChanges = new Map<number, RowChange>();
  /** The documents whose rows are among those changes. */
  private readonly indexed = new Set<number>();
  /** The kinds whose tables of contents may have changed. */
  private readonly reshelvedKinds = new Set<KindName>();
  /** Set for the last write of a download or an import. */
  endsLoad = false;

  constructor(readonly store: Store) {}

  /** Stores what the site says today, and records how that differs from what it said before. */
  see(document: Document, { at, position, ifNew }: Observed): Outcome {
    const before = documentByKey(this.store, keyOf(document));
    const isAmended = before !== undefined && before.hash !== wordingHash(document.content);
    const amendment = isAmended ? amendmentBetween(contentOf(this.store, before.id), document.content) : undefined;
    if (isAmended) keepWording(this.store, before.id);
    const kept = before && !isAmended ? this.withFirstEdition(document, before) : document;
    const id = this.put(kept, before, { position, fetchedAt: at, withdrawnAt: null, missing: 0 });
    const change = before?.withdrawnAt ? "restored" : before ? amendment : ifNew;
    if (change) recordEvent(this.store, id, at, change);
    return change === "first" ? "added" : (change ?? "unchanged");
  }

  /** Stores a better reading of the same wording, and corrects the earlier wordings alike. */
  correct(document: Document, before: DocumentRow, state: DocumentState): void {
    const events = storedEvents(this.store, before.id);
    const misread = contentOf(this.store, before.id);
    for (const event of events) event.content &&= withCorrections(event.content, misread, document.content);
    if (events.some(({ content }) => content)) replaceEvents(this.store, before.id, events);
    this.put(this.withFirstEdition(document, before), before, state);
  }

  /** Stores a document without a word to its history, and returns its id. */
  put(
    document: Document,
    before: DocumentRow | undefined,
    state: DocumentState,
    indexing = indexingOf(document),
  ): number {
    const { position, fetchedAt, withdrawnAt, missing } = state;
    const { kind, docId, taxonomy, alias, path, content } = document;
    const id = before?.id ?? this.nextId(kind);
    const row: DocumentRow = {
      id,
      key: keyOf(document),
      target: targetOf(document),
      kind,
      docId,
      taxonomy,
      alias: alias ?? null,
      path,
      viewPath: document.viewPath ?? null,
      appendix: document.appendix ? 1 : 0,
      title: content.title,
      issuedAt: content.issuedAt ?? null,
      basisDate: firstDateIn(content.asOf ?? "") ?? null,
      hasPdf: content.pdfs ? 1 : 0,
      deleted: kindNamed(kind).isDeleted(content) ? 1 : 0,
      superseded: content.superseded ? 1 : 0,
      size: indexing.size,
      citedBy: before?.citedBy ?? 0,
      hash: indexing.hash,
      position,
      fetchedAt,
      withdrawnAt,
      missing,
    };
    this.index(id, indexing, before !== undefined);
    this.store.put("documents", row, { isNew: !before });
    saveDesignations(this.store, id, document);
    this.store.put("contents", { id, zstd: indexing.packedContent });
    this.changed(kind);
    this.reshelvedKinds.add(kind);
    return id;
  }

  /** Notes that the page of these documents was checked and has not changed, or no longer answers. */
  confirm(kind: KindName, path: string, fetchedAt: string | undefined): void {
    const sql =
      "UPDATE documents SET fetchedAt = coalesce(?1, fetchedAt), missing = ?1 IS NULL WHERE path = ?2 AND kind = ?3 AND withdrawnAt IS NULL";
    this.store.run(sql, fetchedAt ?? null, path, kind);
    this.changed(kind);
  }

  withdraw({ id, kind }: DocumentRow, at: string): void {
    this.store.run("UPDATE documents SET withdrawnAt = ? WHERE id = ?", at, id);
    recordEvent(this.store, id, at, "withdrawn");
    this.changed(kind);
  }

  /** Removes what only an earlier parser took for a document. */
  discard({ id, kind }: DocumentRow): void {
    if (this.indexed.has(id)) this.applyRows();
    this.indexed.add(id);
    this.unindex(id);
    dropDesignations(this.store, id);
    this.store.run("DELETE FROM events WHERE document = ?", id);
    for (const table of ["documents", "contents"]) this.store.run(`DELETE FROM ${table} WHERE id = ?`, id);
    this.changed(kind);
    this.reshelvedKinds.add(kind);
  }

  /** Brings the index and the links into line with how this release reads the stored documents. */
  reindex(): void {
    for (const row of this.store.all<DocumentRow>("SELECT * FROM documents"))
      this.put(documentOf(this.store, row), row, row);
    for (const kind of KIND_NAMES) this.changed(kind);
    // The sums of common terms depend on this release's spellings too.
    this.store.setMeta("changedKinds", KIND_NAMES.join());
    this.applyRows();
  }

  changed(kind: KindName): void {
    this.changedKinds.add(kind);
  }

  changeRow(row: number, stored: string | undefined, text: string | undefined): void {
    this.rowChanges.set(row, { row, before: stored, text: text || undefined });
  }

  finish(): void {
    this.applyRows();
    for (const kind of this.changedKinds) refreshCatalog(this.store, kind);
    for (const kind of this.reshelvedKinds) dropShelves(this.store, kind);
    if (this.endsLoad) saveShelves(this.store);
  }

  applyRows(): void {
    const changes = [...this.rowChanges.values()].filter(({ before, text }) => before !== text);
    applyRowChanges(this.store, changes);
    this.rowChanges.clear();
    this.indexed.clear();
  }

  /** History must go on naming the edition that brought a wording, while the text names the one in force. */
  private withFirstEdition(document: Document, before: DocumentRow): Document {
    if (!document.content.edition) return document;
    const { edition, firstEdition = edition } = contentOf(this.store, before.id);
    if (firstEdition?.id === document.content.edition.id) return document;
    return { ...document, content: { ...document.content, firstEdition } };
  }

  private index(id: number, { rows, places, links }: Indexing, isStored: boolean): void {
    const first = headRow(id, 0);
    if (this.rowChanges.size > ROWS_PER_BATCH || this.indexed.has(id)) this.applyRows();
    this.indexed.add(id);
    if (isStored) this.unindex(id, headRow(id, CITING_TITLES));
    savePlaces(this.store, first, places);
    saveLinks(this.store, first, links);
    for (const { row: offset, text, tokens } of rows) {
      const row = first + offset;
      this.rowChanges.set(row, { row, before: this.rowChanges.get(row)?.before, text, tokens });
    }
  }

  private unindex(id: number, keptRow?: number): void {
    dropLinks(this.store, id);
    dropPlaces(this.store, id);
    for (const { row, text } of [headRowsOf(id), textRowsOf(id)].flatMap((rows) => rowsBetween(this.store, rows)))
      if (row !== keptRow) this.changeRow(row, text, undefined);
  }

  private nextId(kind: KindName): number {
    const [first, last] = idsOf(kind);
    const id =
      (this.store.value<number>("SELECT max(id) FROM documents WHERE id BETWEEN ? AND ?", first, last) ?? first) + 1;
    if (id > last) throw new RangeError(`${kind} の文書が多すぎます`);
    return id;
  }
}
