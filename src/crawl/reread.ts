import { keyOf } from "../citations/keys.ts";
import { resolveLink } from "../formats/html/links.ts";
import { type ParsedPage, parsePage } from "../formats/html/parse.ts";
import { unlessUnreadable } from "../formats/unreadable.ts";
import type { Collection } from "../model/kind.ts";
import { wordingHash } from "../model/wording.ts";
import { COLLECTIONS } from "../sources/index.ts";
import { NTA_LAYOUT } from "../sources/nta/pages/layout.ts";
import { NTA } from "../sources/nta/site.ts";
import { documentByKey, documentsOf } from "../store/documents.ts";
import { type Entry, entriesOf, saveEntry } from "../store/entries.ts";
import { finishLoad } from "../store/finish-load.ts";
import { eventRows, recordEvent } from "../store/history.ts";
import { isOutdated, migrate } from "../store/open.ts";
import { originOf } from "../store/origin.ts";
import { pageBody, pageRow } from "../store/pages.ts";
import { READER_VERSION } from "../store/schema.ts";
import type { Store } from "../store/store.ts";
import { type Writer, writeDocuments } from "../store/writer.ts";
import { unlessEmpty } from "../support/arrays.ts";
import { isPdf } from "../support/paths.ts";
import { IdAssigner } from "./id-assigner.ts";
import { positionOf, type Reading, readEntry } from "./read.ts";

/**
 * Brings a DB that an earlier release wrote up to date, by reading its stored pages again. It is one transaction,
 * and leaves history alone: a better parser is no amendment by the Agency.
 */
export function bringUpToDate(store: Store): void {
  writeDocuments(store, (writer) => {
    // Another process may have done it while we waited for the lock.
    if (!isOutdated(store)) return;
    migrate(store);
    writer.reindex();
    for (const source of COLLECTIONS) rereadSource(writer, source);
    finishLoad(writer);
    store.setMeta("readerVersion", String(READER_VERSION));
  });
}

function rereadSource(writer: Writer, source: Collection): void {
  const { store } = writer;
  const ids = new IdAssigner();
  const superseded = new Set<string>();
  const isLive = ({ isListed, state }: Entry): boolean => isListed && state !== "missing";
  for (const entry of entriesOf(store, source.id).sort((a, b) => Number(isLive(b)) - Number(isLive(a)))) {
    // A page that is dead or has left the index cannot take back a number that another page has held since.
    const isOverlaid =
      !isLive(entry) && entry.reading?.keys.some((key) => documentByKey(store, key)?.path !== entry.path);
    const reading = isOverlaid ? undefined : rereadEntry(store, source, entry);
    if (!reading || !entry.reading) {
      if (isOverlaid) for (const key of entry.reading?.keys ?? []) ids.keys.add(key);
      else ids.keep(entry);
      continue;
    }
    for (const key of entry.reading.keys) superseded.add(key);
    const { documents, found, keys } = ids.assign(reading.documents);
    const page = pageRow(store, entry.path);
    const sibling = documentByKey(store, entry.reading.keys[0] ?? "");
    for (const [index, document] of documents.entries()) {
      const before = documentByKey(store, keyOf(document));
      // Restoring a document is history, and so the next download's to record.
      if (before?.withdrawnAt && !entry.reading.keys.includes(before.key)) continue;
      const fetchedAt = before?.fetchedAt ?? page?.fetchedAt ?? new Date().toISOString();
      const withdrawnAt = (before ?? (entry.isListed ? undefined : sibling))?.withdrawnAt ?? null;
      const state = { position: positionOf(entry, index), hash: wordingHash(document.content), fetchedAt, withdrawnAt };
      const id = writer.put(document, before, { ...state, missing: page?.missing ?? 0 });
      if (!before) recordEvent(store, id, fetchedAt, "first");
    }
    const unplaced = unlessEmpty(reading.unplaced);
    saveEntry(store, { ...entry, reading: { ...entry.reading, found, keys, unplaced } });
  }
  writer.applyRows();
  for (const document of documentsOf(store, source.kind, source.taxonomy)) {
    const isArtifact = superseded.has(document.key) && !ids.keys.has(document.key);
    if (isArtifact && eventRows(store, document.id).length <= 1) writer.discard(document);
  }
}

/** Undefined where the pages cannot be read now, so that what an earlier release made of them stays. */
function rereadEntry(store: Store, source: Collection, entry: Entry): Reading | undefined {
  const host = new URL(originOf(store, NTA)).hostname;
  const parse = (path: string): ParsedPage | undefined => {
    const body = pageBody(store, path);
    return (
      body &&
      parsePage({ body, path: pageRow(store, path)?.location ?? path }, NTA_LAYOUT, (href, base) =>
        resolveLink(href, base, host),
      )
    );
  };
  return unlessUnreadable(() => {
    const page = entry.reading && parse(entry.path);
    if (!entry.reading || (!page && !isPdf(entry.path))) return undefined;
    const parts = entry.reading.parts.map((path) => ({ path, parsed: parse(path) }));
    return readEntry(source, entry.listed, {
      page,
      parts: parts.flatMap(({ parsed }) => parsed ?? []),
      missingParts: parts.filter(({ parsed }) => !parsed).map(({ path }) => path),
    });
  });
}
