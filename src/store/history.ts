import type { Content, KindName } from "../model/document.ts";
import { contentOf } from "./documents.ts";
import { idsOf } from "./rows.ts";
import type { Store } from "./store.ts";

export const CHANGES = ["added", "amended", "withdrawn", "restored"] as const;

/** `first` is our first sight of a document that was already there, which is no change by the Agency. */
export type Change = "first" | (typeof CHANGES)[number];

export interface Event {
  at: string;
  change: Change;
  /** The wording held from this moment on. */
  content: Content;
}

export function recordEvent(store: Store, document: number, at: string, change: Change): void {
  store.run("INSERT INTO events VALUES (?, ?, ?, NULL)", document, at, change);
}

/** Call before a document's content is replaced by a new wording. */
export function keepWording(store: Store, document: number): void {
  const sql =
    "UPDATE events SET wording = (SELECT json FROM contents WHERE id = ?1) WHERE document = ?1 AND wording IS NULL";
  store.run(sql, document);
}

export interface EventRow {
  at: string;
  change: Change;
  wording: string | null;
}

export function eventRows(store: Store, document: number): EventRow[] {
  return store.all("SELECT at, change, wording FROM events WHERE document = ? ORDER BY rowid", document);
}

export function replaceEvents(store: Store, document: number, events: EventRow[]): void {
  store.run("DELETE FROM events WHERE document = ?", document);
  for (const { at, change, wording } of events) store.put("events", { document, at, change, wording });
}

/** A document's history, oldest first. */
export function eventsOf(store: Store, document: number): Event[] {
  const current = contentOf(store, document);
  return eventRows(store, document).map(({ at, change, wording }) => ({
    at,
    change,
    content: wording ? JSON.parse(wording) : current,
  }));
}

export interface ChangeRow {
  document: number;
  /** The event's place in the document's history. */
  step: number;
}

/** The Agency's changes in a span of time, newest first. */
export function changesBetween(
  store: Store,
  [since, until]: [string, string],
  kinds: KindName[],
  { limit, offset }: { limit: number; offset: number },
): { total: number; rows: ChangeRow[] } {
  const matching = `FROM events AS e JOIN documents AS d ON d.id = e.document
    WHERE e.change <> 'first' AND e.at >= ? AND e.at < ? AND d.kind IN (SELECT value FROM json_each(?))`;
  const step = "(SELECT count(*) FROM events WHERE document = e.document AND rowid < e.rowid)";
  const values = [since, until, JSON.stringify(kinds)];
  return {
    total: store.value<number>(`SELECT count(*) ${matching}`, ...values) ?? 0,
    rows: store.all(
      `SELECT document, ${step} AS step ${matching} ORDER BY at DESC, key LIMIT ? OFFSET ?`,
      ...values,
      limit,
      offset,
    ),
  };
}

/** When we first held any document of a kind. */
export function firstSight(store: Store, kind: KindName): string | undefined {
  return store.value<string>("SELECT min(at) FROM events WHERE document BETWEEN ? AND ?", ...idsOf(kind));
}
