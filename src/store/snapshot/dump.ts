import type { Collection } from "../../model/kind.ts";
import { KIND_NAMES, KINDS, kindNamed } from "../../sources/index.ts";
import { type DocumentRow, documentOf, documentsOf } from "../documents.ts";
import { collectionRow, collectionsOf, entriesOf } from "../entries.ts";
import { storedEvents } from "../history.ts";
import { originOf, sitesOf } from "../origin.ts";
import { pageBody } from "../page-bodies.ts";
import { allPages, pageRow } from "../pages.ts";
import { READER_VERSION } from "../schema.ts";
import type { Store } from "../store.ts";
import type { CollectionRecord, DocumentRecord, PageRecord, Part, Snapshot } from "./format.ts";

const DOCUMENT_CHARACTERS_PER_PART = 500_000;
/** About how many characters a record has beside its text. */
const RECORD_OVERHEAD = 200;
const PAGE_BYTES_PER_PART = 4_000_000;

/** What the site said and when, and nothing of the user's. The index is left out, since it derives from the rest. */
export function snapshotOf(store: Store): Snapshot {
  const sites = sitesOf(store);
  const origins = Object.fromEntries(sites.map((site) => [site.name, originOf(store, site)]));
  const header = { credits: sites.map(({ credit }) => credit), origins, readerVersion: READER_VERSION };
  return { header, parts: partsOf(store) };
}

export function recordOf(store: Store, row: DocumentRow): DocumentRecord {
  const { position, fetchedAt, missing } = row;
  return { ...documentOf(store, row), position, fetchedAt, missing, events: storedEvents(store, row.id) };
}

export function collectionRecordOf(store: Store, { id, kind }: Collection): CollectionRecord {
  const { listedAt, downloadedAt } = collectionRow(store, id);
  const checkedAt = (path: string): string | undefined => pageRow(store, kindNamed(kind).site, path)?.checkedAt;
  const entries = entriesOf(store, id).map((entry) => ({ ...entry, checkedAt: checkedAt(entry.path) }));
  return { id, listedAt, downloadedAt, entries };
}

function* partsOf(store: Store): Generator<Part> {
  for (const collection of KINDS.flatMap((kind) => collectionsOf(store, kind))) {
    const record = collectionRecordOf(store, collection);
    if (record.entries.length > 0) yield { records: { collections: [record] } };
  }
  for (const kind of KIND_NAMES) {
    let documents: DocumentRecord[] = [];
    let size = 0;
    for (const row of documentsOf(store, kind).sort((a, b) => a.id - b.id)) {
      const record = recordOf(store, row);
      documents.push(record);
      size += (row.size + RECORD_OVERHEAD) * record.events.length;
      if (size < DOCUMENT_CHARACTERS_PER_PART) continue;
      yield { records: { documents } };
      documents = [];
      size = 0;
    }
    yield { records: { documents } };
  }
  yield* pageParts(store);
}

function* pageParts(store: Store): Generator<Part> {
  let pages: PageRecord[] = [];
  let bodies: Uint8Array[] = [];
  let size = 0;
  for (const row of allPages(store)) {
    const body = pageBody(store, row) ?? new Uint8Array();
    pages.push({ ...row, length: body.length });
    bodies.push(body);
    size += body.length;
    if (size < PAGE_BYTES_PER_PART) continue;
    yield { records: { pages }, bodies: Buffer.concat(bodies) };
    pages = [];
    bodies = [];
    size = 0;
  }
  yield { records: { pages }, bodies: Buffer.concat(bodies) };
}
