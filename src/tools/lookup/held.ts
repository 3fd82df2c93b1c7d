import type { Document } from "../../kinds/document.ts";
import { type DocumentRow, documentByKey, documentOf } from "../../store/documents.ts";
import { type Event, eventsOf } from "../../store/history.ts";
import { originOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";
import { keyOf } from "../../text/keys.ts";

/** A document in hand, and where it came from. */
export interface Held extends Document {
  origin: string;
  fetchedAt: string;
  orphanedAt: string | null;
  source: "db" | "live";
  /** The index lists its page, but the page no longer answers. */
  isPageDead?: boolean;
}

export function heldOf(store: Store, row: DocumentRow): Held {
  const { fetchedAt, orphanedAt, missing } = row;
  return {
    ...documentOf(store, row),
    origin: originOf(store),
    fetchedAt,
    orphanedAt,
    source: "db",
    isPageDead: Boolean(missing),
  };
}

/** The history of a document in hand, oldest first. */
export function historyOf(store: Store, held: Held): Event[] {
  return eventsOf(store, documentByKey(store, keyOf(held))?.id ?? 0);
}
