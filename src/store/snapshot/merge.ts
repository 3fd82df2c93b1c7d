import { keyOf } from "../../citations/keys.ts";
import { bringUpToDate } from "../../crawl/reread.ts";
import { wordingHash } from "../../model/wording.ts";
import { collectionById } from "../../sources/index.ts";
import { bookByAbbr } from "../../sources/nta/circulars/books.ts";
import { NTA } from "../../sources/nta/site.ts";
import { documentByKey } from "../documents.ts";
import { collectionRow, entriesOf, saveEntry, updateCollection } from "../entries.ts";
import { finishLoad } from "../finish-load.ts";
import { replaceEvents } from "../history.ts";
import { IN_MEMORY } from "../location.ts";
import { openOrCreateStore } from "../open.ts";
import { checkHost, recordedOrigin, recordOrigin } from "../origin.ts";
import { packBody, pageRow, savePage } from "../pages.ts";
import { READER_VERSION } from "../schema.ts";
import type { Store } from "../store.ts";
import { type Writer, writeDocuments } from "../writer.ts";
import { recordOf, snapshotOf } from "./dump.ts";
import { refused } from "./file.ts";
import type { CollectionRecord, DocumentRecord, PageRecord, Snapshot } from "./records.ts";
import { mergeRecords } from "./timeline.ts";

export type MergeCounts = Record<"added" | "updated" | "unchanged", number>;

/** Merges a snapshot into a DB in one transaction. Nothing that either holds is lost. */
export function mergeSnapshot(store: Store, snapshot: Snapshot): MergeCounts {
  checkHost(store, NTA, snapshot.header.origin);
  if (snapshot.header.readerVersion === READER_VERSION) return mergeParts(store, snapshot);
  // An older release's reading of the same page would otherwise pass for another wording.
  const staging = openOrCreateStore(IN_MEMORY);
  try {
    mergeParts(staging, snapshot);
    staging.setMeta("readerVersion", String(snapshot.header.readerVersion));
    bringUpToDate(staging);
    return mergeParts(store, snapshotOf(staging));
  } finally {
    staging.close();
  }
}

function mergeParts(store: Store, { header, parts }: Snapshot): MergeCounts {
  const counts: MergeCounts = { added: 0, updated: 0, unchanged: 0 };
  writeDocuments(store, (writer) => {
    if (!recordedOrigin(store, NTA)) recordOrigin(store, NTA, header.origin);
    for (const { records, bodies = new Uint8Array() } of parts) {
      for (const source of records.sources ?? []) mergeSource(writer, source);
      for (const document of records.documents ?? []) counts[mergeDocument(writer, document)]++;
      let at = 0;
      for (const page of records.pages ?? []) {
        mergePage(store, page, bodies.subarray(at, at + page.length));
        at += page.length;
      }
    }
    finishLoad(writer);
  });
  return counts;
}

/** The newer index says what is listed, and the newer check of a page what was found on it. */
function mergeSource(writer: Writer, { id, listedAt, downloadedAt, entries }: CollectionRecord): void {
  const { store } = writer;
  const source = collectionById(id);
  if (!source)
    throw refused(`この版の houki-nta が知らない文書の集まり（${id}）を含んでいます`, "houki-nta を更新してください。");
  const ours = collectionRow(store, id);
  const isListNewer = (listedAt ?? "") > (ours.listedAt ?? "");
  const known = new Map(entriesOf(store, id).map((entry) => [entry.path, entry]));
  for (const { checkedAt = "", ...theirs } of entries) {
    const own = known.get(theirs.path);
    const isReadingNewer = !own?.reading
      ? theirs.reading !== undefined || own?.state === "pending"
      : checkedAt > (pageRow(store, theirs.path)?.checkedAt ?? "");
    const { state, reading } = !own || isReadingNewer ? theirs : own;
    const listing = isListNewer ? theirs : (own ?? { ...theirs, isListed: theirs.isListed && !ours.listedAt });
    const merged = { ...listing, source: id, state, reading: reading ?? own?.reading };
    if (!Bun.deepEquals(merged, own)) saveEntry(store, merged);
  }
  if (isListNewer) updateCollection(store, id, { listedAt });
  if ((downloadedAt ?? "") > (ours.downloadedAt ?? "")) updateCollection(store, id, { downloadedAt });
  writer.changed(source.kind);
}

function mergeDocument(writer: Writer, theirs: DocumentRecord): keyof MergeCounts {
  const { store } = writer;
  if (theirs.kind === "tsutatsu" && !bookByAbbr(theirs.taxonomy))
    throw refused(`知らない通達（${theirs.taxonomy}）を含んでいます`);
  const row = documentByKey(store, keyOf(theirs));
  const ours = row && recordOf(store, row);
  const merged = ours ? mergeRecords(ours, theirs) : theirs;
  if (ours && Bun.deepEquals(merged, ours)) return "unchanged";
  const { position, fetchedAt, missing, events, content } = merged;
  const last = events.at(-1);
  const withdrawnAt = last?.change === "withdrawn" ? last.at : null;
  const id = writer.put(merged, row, { position, fetchedAt, missing, withdrawnAt, hash: wordingHash(content) });
  replaceEvents(
    store,
    id,
    events.map((event) => ({ ...event, wording: event.content ? JSON.stringify(event.content) : null })),
  );
  if (!ours) return "added";
  return Bun.deepEquals(events, ours.events) ? "unchanged" : "updated";
}

function mergePage(
  store: Store,
  { length, path, location, etag, lastModified, hash, fetchedAt, checkedAt, missing }: PageRecord,
  body: Uint8Array,
): void {
  const ours = pageRow(store, path);
  const theirs = { path, location, etag, lastModified, hash: length > 0 ? hash : null, fetchedAt, checkedAt, missing };
  const copy = !ours || (fetchedAt ?? "") > (ours.fetchedAt ?? "") ? theirs : ours;
  const check = !ours || checkedAt > ours.checkedAt ? theirs : ours;
  if (copy === ours && check === ours) return;
  const isNewBody = copy === theirs && length > 0 && hash !== ours?.hash;
  savePage(
    store,
    { ...copy, checkedAt: check.checkedAt, missing: check.missing },
    isNewBody ? packBody(body) : undefined,
  );
}
