import type { Document } from "../../kinds/document.ts";
import type { DocumentRow } from "../../store/documents.ts";
import { documentOf } from "../../store/documents.ts";
import { originOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";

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
