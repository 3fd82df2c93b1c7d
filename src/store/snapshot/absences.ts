import type { Collection } from "../../model/kind.ts";
import { couldBeUnread } from "../entries.ts";
import type { CollectionRecord, DocumentRecord } from "./format.ts";

/** When a DB looked for a document that it does not have, or undefined if it may simply not have read it. */
export type LookedAt = (document: Pick<DocumentRecord, "path" | "docId">) => string | undefined;

/** Two DBs that each read a whole collection show what the site added or removed between their downloads. */
export function lookedAtBy(collection: Collection, { listedAt, downloadedAt, entries }: CollectionRecord): LookedAt {
  const isUnread = couldBeUnread(collection, entries);
  const checked = new Map(entries.filter(({ isListed }) => isListed).map(({ path, checkedAt }) => [path, checkedAt]));
  return (document) =>
    downloadedAt && !isUnread(document) ? (checked.get(document.path) ?? listedAt ?? undefined) : undefined;
}

/** The history of a document that one DB has, given that the other did not find it at that instant. */
export function withAbsence(record: DocumentRecord, absentAt: string | undefined): DocumentRecord {
  const [first, ...later] = record.events;
  if (!absentAt || !first) return record;
  if (first.change === "first" && absentAt < first.at)
    return { ...record, events: [{ ...first, change: "added" }, ...later] };
  if (absentAt > record.fetchedAt && record.events.at(-1)?.change !== "withdrawn")
    return { ...record, events: [...record.events, { at: absentAt, change: "withdrawn" }] };
  return record;
}
