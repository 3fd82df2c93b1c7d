import type { Content, KindName } from "../model/document.ts";
import { amendmentBetween } from "../model/wording.ts";
import { contentJsonOf, contentOf } from "./documents.ts";
import type { StoredEvent } from "./records.ts";
import { idsOf } from "./rows.ts";
import type { Store } from "./store.ts";

export type Change = StoredEvent["change"];
export type Event = StoredEvent & { content: Content };

export function recordEvent(store: Store, document: number, at: string, change: Change): void {
  store.run("INSERT INTO events VALUES (?, ?, ?, NULL)", document, at, change);
}

/** Call before a document's content is replaced by a new wording. */
export function keepWording(store: Store, document: number): void {
  const sql = "UPDATE events SET wording = ? WHERE document = ? AND wording IS NULL";
  store.run(sql, contentJsonOf(store, document), document);
}

export function storedEvents(store: Store, document: number): StoredEvent[] {
  const sql = "SELECT at, change, wording FROM events WHERE document = ? ORDER BY rowid";
  return store
    .all<StoredEvent & { wording: string | null }>(sql, document)
    .map(({ at, change, wording }) => ({ at, change, content: wording ? JSON.parse(wording) : undefined }));
}

export function replaceEvents(store: Store, document: number, events: StoredEvent[]): void {
  store.run("DELETE FROM events WHERE document = ?", document);
  for (const { at, change, content } of events)
    store.put("events", { document, at, change, wording: content && JSON.stringify(content) });
}

/** A document's history, oldest first. */
export function eventsOf(store: Store, document: number): Event[] {
  const current = contentOf(store, document);
  return storedEvents(store, document).map((event) => ({ ...event, content: event.content ?? current }));
}

/** An earlier release recorded a new as-of line as an amendment like any other. */
export function relabelAmendments(store: Store): void {
  for (const document of store.column<number>("SELECT DISTINCT document FROM events WHERE change = 'amended'")) {
    const wordings = eventsOf(store, document).map(({ content }) => content);
    const relabelled = storedEvents(store, document).map((event, step) => {
      const [before, after] = [wordings[step - 1], wordings[step] as Content];
      return event.change === "amended" && before ? { ...event, change: amendmentBetween(before, after) } : event;
    });
    replaceEvents(store, document, relabelled);
  }
}

export interface ChangeRow {
  document: number;
  /** The event's place in the document's history. */
  step: number;
}

/** The site's changes in a span of time, newest first. Those of the as-of line alone are only counted. */
export function changesBetween(
  store: Store,
  [since, until]: [string, string],
  kinds: KindName[],
  { limit, offset }: { limit: number; offset: number },
): { total: number; redated: number; rows: ChangeRow[] } {
  const inSpan = `FROM events AS e JOIN documents AS d ON d.id = e.document
    WHERE e.change <> 'first' AND e.at >= ? AND e.at < ? AND d.kind IN (SELECT value FROM json_each(?))`;
  const listed = `${inSpan} AND e.change <> 'redated'`;
  const step = "(SELECT count(*) FROM events WHERE document = e.document AND rowid < e.rowid)";
  const values = [since, until, JSON.stringify(kinds)];
  return {
    total: store.value<number>(`SELECT count(*) ${listed}`, ...values) ?? 0,
    redated: store.value<number>(`SELECT count(*) ${inSpan} AND e.change = 'redated'`, ...values) ?? 0,
    rows: store.all(
      `SELECT document, ${step} AS step ${listed} ORDER BY at DESC, key LIMIT ? OFFSET ?`,
      ...values,
      limit,
      offset,
    ),
  };
}

/** When we first held any document of a kind. */
export function firstSight(store: Store, kind: KindName): string | undefined {
  const sql = "SELECT min(at) FROM events WHERE document BETWEEN ? AND ?";
  return store.memo(`first sight of ${kind}`, () => store.value<string>(sql, ...idsOf(kind)));
}
