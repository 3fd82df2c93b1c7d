import { COLLECTIONS, KIND_NAMES } from "../../sources/index.ts";
import { NTA } from "../../sources/nta/site.ts";
import { type DocumentRow, documentOf, documentsOf } from "../documents.ts";
import { collectionRow, entriesOf } from "../entries.ts";
import { eventRows } from "../history.ts";
import { originOf } from "../origin.ts";
import { allPages, pageBody, pageRow } from "../pages.ts";
import { READER_VERSION } from "../schema.ts";
import type { Store } from "../store.ts";
import type { DocumentRecord, PageRecord, Part, Snapshot } from "./records.ts";

const DOCUMENT_CHARACTERS_PER_PART = 500_000;
/** About how many characters a record has beside its text. */
const RECORD_OVERHEAD = 200;
const PAGE_BYTES_PER_PART = 4_000_000;

/** What the site said and when, and nothing of the user's. The index is left out, since it derives from the rest. */
export function snapshotOf(store: Store): Snapshot {
  return { header: { origin: originOf(store, NTA), readerVersion: READER_VERSION }, parts: partsOf(store) };
}

export function recordOf(store: Store, row: DocumentRow): DocumentRecord {
  const events = eventRows(store, row.id).map(({ at, change, wording }) => ({
    at,
    change,
    content: wording ? JSON.parse(wording) : undefined,
  }));
  return {
    ...documentOf(store, row),
    position: row.position,
    fetchedAt: row.fetchedAt,
    missing: row.missing,
    events,
  } as DocumentRecord;
}

function* partsOf(store: Store): Generator<Part> {
  for (const source of COLLECTIONS) {
    const { id, listedAt, downloadedAt } = collectionRow(store, source.id);
    const entries = entriesOf(store, id).map((entry) => ({
      ...entry,
      checkedAt: pageRow(store, entry.path)?.checkedAt,
    }));
    if (entries.length > 0) yield { records: { sources: [{ id, listedAt, downloadedAt, entries }] } };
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
    const body = pageBody(store, row.path) ?? new Uint8Array();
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
