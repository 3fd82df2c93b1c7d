import { keyOf } from "../citations/keys.ts";
import type { Document } from "../model/document.ts";
import { collectionOf, kindNamed } from "../sources/index.ts";
import { type DocumentRow, documentByKey, documentOf } from "../store/documents.ts";
import { entriesOf } from "../store/entries.ts";
import { type Event, eventsOf } from "../store/history.ts";
import { originOf, urlOf } from "../store/origin.ts";
import type { Store } from "../store/store.ts";

/** A document in hand, and where it came from. */
export interface OpenedDocument extends Document {
  /** Of its site, which the paths in its content are on. */
  origin: string;
  url: string;
  fetchedAt: string;
  withdrawnAt: string | null;
  source: "db" | "live";
  /** The index lists its page, but the page no longer answers. */
  isPageDead?: boolean;
  /** What to know of how the citation was read, such as that it fits other documents too. */
  caveat?: string;
  /** The last download could not read its booklet, which may have a new edition. */
  isUnconfirmed?: boolean;
  /** Set when `content` holds only this part of the document. */
  address?: string;
  /** Set when `content` is not the one document's whole text, and so cannot tell. */
  deleted?: boolean;
  /** The day on which this edition was in force, if one was asked for. */
  asOf?: string;
  /** Its images go with it, so the reader need not be told how to get them. */
  hasImagesDelivered?: boolean;
  /** Its images were asked for and could not be had, so only its source can show them. */
  hasImagesOutOfReach?: boolean;
  /** What a reader must know of how it was chosen. */
  notes?: string[];
  /** Its PDF was asked for and could not be had, so it is not offered again. */
  isPdfOutOfReach?: boolean;
}

export function openStored(store: Store, row: DocumentRow): OpenedDocument {
  const { fetchedAt, withdrawnAt, missing } = row;
  const { id, listsCurrentEdition } = collectionOf(row.kind, row.taxonomy);
  return {
    ...documentOf(store, row),
    origin: originOf(store, kindNamed(row.kind).site),
    url: urlOf(store, row),
    fetchedAt,
    withdrawnAt,
    source: "db",
    isPageDead: Boolean(missing),
    isUnconfirmed:
      listsCurrentEdition && entriesOf(store, id).some(({ path, state }) => path === row.path && state === "failed"),
  };
}

/** The history of a document in hand, oldest first. */
export function historyOf(store: Store, opened: OpenedDocument): Event[] {
  return eventsOf(store, documentByKey(store, keyOf(opened))?.id ?? 0);
}
