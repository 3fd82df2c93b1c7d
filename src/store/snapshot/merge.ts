import { keyOf } from "../../citations/keys.ts";
import type { Collection } from "../../model/kind.ts";
import { collectionById, collectionOf, KIND_NAMES, kindNamed, SITES } from "../../sources/index.ts";
import { type DocumentRow, documentByKey, documentsOf } from "../documents.ts";
import { saveEntry, updateCollection } from "../entries.ts";
import { finishLoad } from "../finish-load.ts";
import { replaceEvents } from "../history.ts";
import type { Indexing } from "../indexing.ts";
import { checkHost, recordOrigin } from "../origin.ts";
import { followRenumbering, renumberings } from "../renumbering.ts";
import type { Store } from "../store.ts";
import { type Writer, writeDocumentsAtLength } from "../writer.ts";
import { type LookedAt, lookedAtBy, withAbsence } from "./absences.ts";
import { collectionRecordOf, recordOf } from "./dump.ts";
import { refused } from "./file.ts";
import type { CollectionRecord, DocumentRecord, Snapshot } from "./format.ts";
import { indexedAhead } from "./index-ahead.ts";
import { mergePages } from "./merge-pages.ts";
import { mergeRecords } from "./timeline.ts";

export type MergeCounts = Record<"added" | "updated" | "unchanged", number>;

/** Merges a snapshot that this release's readers made into a DB, in one transaction. Nothing of either is lost. */
export function mergeSnapshot(store: Store, { header, parts }: Snapshot): Promise<MergeCounts> {
  return writeDocumentsAtLength(store, async (writer) => {
    for (const [name, origin] of Object.entries(header.origins)) {
      const site = SITES.find((each) => each.name === name) ?? refuseUnknown(name);
      checkHost(store, site, origin);
      if (!store.meta(`origin ${name}`)) recordOrigin(store, site, origin);
    }
    const merge = new Merge(writer);
    for await (const { records, bodies = new Uint8Array(), indexings } of indexedAhead(parts)) {
      for (const collection of records.collections ?? []) merge.addCollection(collection);
      for (const [at, document] of (records.documents ?? []).entries()) merge.addDocument(document, indexings[at]);
      mergePages(store, records.pages ?? [], bodies);
    }
    merge.addBooklets();
    merge.reviewOurOwn();
    finishLoad(writer);
    return merge.counts;
  });
}

class Merge {
  readonly counts: MergeCounts = { added: 0, updated: 0, unchanged: 0 };
  private readonly store: Store;
  private readonly lookedAt = new Map<Collection, Record<"ours" | "theirs", LookedAt>>();
  private readonly questions: DocumentRecord[] = [];
  private readonly theirKeys = new Set<string>();

  constructor(private readonly writer: Writer) {
    this.store = writer.store;
  }

  /** The newer index says what is listed, and the newer check of a page what was found on it. */
  addCollection(record: CollectionRecord): void {
    const { store } = this;
    const { id, listedAt, downloadedAt, entries } = record;
    const collection = collectionById(id) ?? refuseUnknown(id);
    const ours = collectionRecordOf(store, collection);
    this.lookedAt.set(collection, { ours: lookedAtBy(collection, ours), theirs: lookedAtBy(collection, record) });
    const isListNewer = (listedAt ?? "") > (ours.listedAt ?? "");
    const known = new Map(ours.entries.map((entry) => [entry.path, entry]));
    for (const theirs of entries) {
      const own = known.get(theirs.path);
      known.delete(theirs.path);
      const isReadingNewer = own?.reading
        ? (theirs.checkedAt ?? "") > (own.checkedAt ?? "")
        : theirs.reading !== undefined || own?.state === "pending";
      const { state, reading } = !own || isReadingNewer ? theirs : own;
      const listing = isListNewer ? theirs : (own ?? { ...theirs, isListed: theirs.isListed && !ours.listedAt });
      const merged = { ...listing, collection: id, state, reading: reading ?? own?.reading };
      if (!Bun.deepEquals(merged, own)) saveEntry(store, merged);
    }
    for (const own of isListNewer && downloadedAt ? known.values() : []) saveEntry(store, { ...own, isListed: false });
    if (isListNewer) updateCollection(store, id, { listedAt });
    if ((downloadedAt ?? "") > (ours.downloadedAt ?? "")) updateCollection(store, id, { downloadedAt });
    this.writer.changed(collection.kind);
  }

  addDocument(theirs: DocumentRecord, indexing?: Indexing): void {
    if (!KIND_NAMES.includes(theirs.kind)) refuseUnknown(theirs.kind);
    if (kindNamed(theirs.kind).isRenumbered) this.questions.push(theirs);
    else this.merge(theirs, indexing);
  }

  /** The two DBs can hold different editions. The older one's questions take the numbers of the newer. */
  addBooklets(): void {
    const seenAt = (all: { fetchedAt: string }[]): number =>
      all.reduce((latest, { fetchedAt }) => Math.max(latest, Date.parse(fetchedAt)), 0);
    for (const theirs of Map.groupBy(this.questions, ({ kind, taxonomy }) => `${kind} ${taxonomy}`).values()) {
      const [{ kind, taxonomy }] = theirs as [DocumentRecord];
      const ours = documentsOf(this.store, kind, taxonomy).map((row) => recordOf(this.store, row));
      const isTheirsNewer = seenAt(theirs) > seenAt(ours);
      if (isTheirsNewer) followRenumbering(this.store, theirs);
      const moves = isTheirsNewer ? undefined : renumberings(theirs, ours);
      for (const record of theirs) this.merge({ ...record, docId: moves?.get(record) ?? record.docId });
    }
  }

  private merge(theirs: DocumentRecord, indexing?: Indexing): void {
    const collection =
      [...this.lookedAt.keys()].find(({ kind, taxonomy }) => kind === theirs.kind && taxonomy === theirs.taxonomy) ??
      collectionOf(theirs.kind, theirs.taxonomy);
    if (kindNamed(theirs.kind).hasBooks && collection.taxonomy !== theirs.taxonomy) refuseUnknown(theirs.taxonomy);
    const key = keyOf(theirs);
    this.theirKeys.add(key);
    const row = documentByKey(this.store, key);
    if (!row) {
      this.save(withAbsence(theirs, this.lookedAt.get(collection)?.ours(theirs)), undefined, indexing);
      this.counts.added++;
      return;
    }
    const ours = recordOf(this.store, row);
    const merged = mergeRecords(ours, theirs);
    if (!Bun.deepEquals(merged, ours)) this.save(merged, row);
    this.counts[Bun.deepEquals(merged.events, ours.events) ? "unchanged" : "updated"]++;
  }

  /** That the snapshot lacks one of our documents can say when the site added or removed it. */
  reviewOurOwn(): void {
    for (const [{ kind, taxonomy }, { theirs }] of this.lookedAt) {
      for (const row of documentsOf(this.store, kind, taxonomy)) {
        const absentAt = this.theirKeys.has(row.key) ? undefined : theirs(row);
        const ours = absentAt && recordOf(this.store, row);
        const reviewed = ours && withAbsence(ours, absentAt);
        if (!reviewed || reviewed === ours) continue;
        this.save(reviewed, row);
        this.counts.updated++;
      }
    }
  }

  private save(record: DocumentRecord, row?: DocumentRow, indexing?: Indexing): void {
    const { position, fetchedAt, missing, events } = record;
    const last = events.at(-1);
    const withdrawnAt = last?.change === "withdrawn" ? last.at : null;
    const id = this.writer.put(record, row, { position, fetchedAt, missing, withdrawnAt }, indexing);
    replaceEvents(this.store, id, events);
  }
}

function refuseUnknown(name: string): never {
  throw refused(`この版の houki-nta が知らない文書の集まり（${name}）を含んでいます`, "houki-nta を更新してください。");
}
