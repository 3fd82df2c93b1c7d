import type { Content, Document, KindName } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import { unpackText } from "./packing.ts";
import { idsOf } from "./rows.ts";
import type { Store } from "./store.ts";

export interface DocumentRow {
  id: number;
  key: string;
  target: string;
  kind: KindName;
  docId: string;
  taxonomy: string;
  alias: string | null;
  path: string;
  viewPath: string | null;
  position: number;
  appendix: 0 | 1;
  title: string;
  issuedAt: string | null;
  basisDate: string | null;
  hasPdf: 0 | 1;
  deleted: 0 | 1;
  superseded: 0 | 1;
  size: number;
  hash: string;
  fetchedAt: string;
  withdrawnAt: string | null;
  /** The index still lists its page, but the page no longer answers. */
  missing: 0 | 1;
  citedBy: number;
}

/** What a list of results shows of a document. */
export type Heading = Pick<
  DocumentRow,
  | "id"
  | "kind"
  | "docId"
  | "taxonomy"
  | "path"
  | "viewPath"
  | "title"
  | "issuedAt"
  | "basisDate"
  | "withdrawnAt"
  | "deleted"
  | "superseded"
  | "appendix"
>;

export function documentByKey(store: Store, key: string): DocumentRow | undefined {
  return store.one("SELECT * FROM documents WHERE key = ?", key);
}

export function documentById(store: Store, id: number): DocumentRow {
  return store.one("SELECT * FROM documents WHERE id = ?", id) as DocumentRow;
}

export function documentsByAlias(store: Store, kind: KindName, alias: string): DocumentRow[] {
  return store.all("SELECT * FROM documents WHERE alias = ? AND kind = ? ORDER BY docId", alias, kind);
}

export function documentsAt(store: Store, path: string): DocumentRow[] {
  return store.all("SELECT * FROM documents WHERE path = ?1 OR viewPath = ?1 ORDER BY position", path);
}

/** Whether a kind with a lower code has a page as a document that is still listed. */
export function isHeldByEarlierKind(store: Store, kind: KindName, path: string): boolean {
  const { code, site } = kindNamed(kind);
  return documentsAt(store, path).some(
    (row) => !row.withdrawnAt && kindNamed(row.kind).site === site && kindNamed(row.kind).code < code,
  );
}

export function documentsByTarget(store: Store, first: string, last = first): DocumentRow[] {
  return store.all("SELECT * FROM documents WHERE target BETWEEN ? AND ? ORDER BY target", first, last);
}

/** As `documentsByTarget`, from the index alone. */
export function idsByTarget(store: Store, first: string, last = first): number[] {
  return store.column("SELECT id FROM documents WHERE target BETWEEN ? AND ? ORDER BY target", first, last);
}

/** All of a kind, or of one taxonomy, in the order of the Agency's indexes. */
export function documentsOf(store: Store, kind: KindName, taxonomy?: string): DocumentRow[] {
  const sql =
    "SELECT * FROM documents WHERE id BETWEEN ?1 AND ?2 AND (?3 IS NULL OR taxonomy = ?3) ORDER BY position, id";
  return store.all(sql, ...idsOf(kind), taxonomy ?? null);
}

export function newestDocuments(store: Store, kind: KindName, count: number): DocumentRow[] {
  const sql = "SELECT * FROM documents WHERE id BETWEEN ? AND ? ORDER BY issuedAt DESC, docId DESC LIMIT ?";
  return store.all(sql, ...idsOf(kind), count);
}

export function clauseNumbers(store: Store, book: string): string[] {
  return store.column("SELECT docId FROM documents WHERE taxonomy = ? AND NOT appendix ORDER BY position", book);
}

export function idsInBook(store: Store, kind: KindName, book: string): string[] {
  return store.column("SELECT docId FROM documents WHERE taxonomy = ? AND kind = ? ORDER BY position", book, kind);
}

/** The clauses printed before and after one. */
export function neighboursOf(store: Store, { kind, taxonomy, position }: DocumentRow): (DocumentRow | undefined)[] {
  const book = "SELECT * FROM documents WHERE kind = ? AND taxonomy = ? AND withdrawnAt IS NULL AND NOT appendix";
  return [
    store.one(`${book} AND position < ? ORDER BY position DESC LIMIT 1`, kind, taxonomy, position),
    store.one(`${book} AND position > ? ORDER BY position LIMIT 1`, kind, taxonomy, position),
  ];
}

export function contentOf(store: Store, id: number): Content {
  return JSON.parse(contentJsonOf(store, id));
}

export function contentJsonOf(store: Store, id: number): string {
  return unpackText(store.value("SELECT zstd FROM contents WHERE id = ?", id) as Uint8Array);
}

export function documentOf(store: Store, row: DocumentRow): Document {
  const { id, kind, docId, taxonomy, alias, path, viewPath, appendix } = row;
  return {
    kind,
    docId,
    taxonomy,
    alias: alias ?? undefined,
    path,
    viewPath: viewPath ?? undefined,
    appendix: Boolean(appendix),
    content: contentOf(store, id),
  };
}

export function headingOf(store: Store, id: number): Heading {
  const sql = `SELECT id, kind, docId, taxonomy, path, viewPath, title, issuedAt, basisDate, withdrawnAt, deleted, appendix,
    superseded FROM documents WHERE id = ?`;
  return store.one(sql, id) as Heading;
}
