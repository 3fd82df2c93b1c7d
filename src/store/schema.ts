import { packText } from "./packing.ts";
import type { Store } from "./store.ts";

/** Marks the file as ours in SQLite's header: "hnta". */
export const APPLICATION_ID = 0x686e7461;

/** Raise this with any change to parsing, spellings or citations: stored pages are then read again. */
export const READER_VERSION = 2;

// Only features of SQLite 3.39 are used, because macOS supplies its own.
const FIRST_SCHEMA = `
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- What the site sent. Bodies stand apart so that revalidating does not rewrite them.
CREATE TABLE pages (
  path TEXT PRIMARY KEY, location TEXT, etag TEXT, lastModified TEXT, hash TEXT,
  fetchedAt TEXT, checkedAt TEXT NOT NULL, missing INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE page_bodies (path TEXT PRIMARY KEY, zstd BLOB NOT NULL);

-- What the indexes list, and how far we have read it.
CREATE TABLE sources (id TEXT PRIMARY KEY, listedAt TEXT, downloadedAt TEXT, startedAt TEXT) WITHOUT ROWID;
CREATE TABLE entries (
  source TEXT NOT NULL, path TEXT NOT NULL, position INTEGER NOT NULL, isListed INTEGER NOT NULL,
  state TEXT NOT NULL, isNew INTEGER NOT NULL, listed TEXT NOT NULL, reading TEXT,
  PRIMARY KEY (source, path)
);

-- What we read from the pages.
CREATE TABLE documents (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, target TEXT NOT NULL, kind TEXT NOT NULL, docId TEXT NOT NULL,
  taxonomy TEXT NOT NULL, alias TEXT, path TEXT NOT NULL, position INTEGER NOT NULL, appendix INTEGER NOT NULL,
  title TEXT NOT NULL, issuedAt TEXT, basisDate TEXT, hasPdf INTEGER NOT NULL, repealed INTEGER NOT NULL,
  size INTEGER NOT NULL, hash TEXT NOT NULL, fetchedAt TEXT NOT NULL, orphanedAt TEXT,
  missing INTEGER NOT NULL DEFAULT 0, citedBy INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX documents_by_path ON documents (path);
CREATE INDEX documents_by_target ON documents (target);
CREATE INDEX documents_by_alias ON documents (alias) WHERE alias IS NOT NULL;
CREATE INDEX documents_in_order ON documents (taxonomy, position) WHERE kind = 'tsutatsu';
CREATE TABLE contents (id INTEGER PRIMARY KEY, json TEXT NOT NULL);

-- History. An event's wording is NULL while it is still the document's current one.
CREATE TABLE events (document INTEGER NOT NULL, at TEXT NOT NULL, change TEXT NOT NULL, wording TEXT);
CREATE INDEX events_by_document ON events (document);
CREATE INDEX changes_by_time ON events (at) WHERE change <> 'first';

-- Derived from the documents, and rebuilt at will.
CREATE TABLE passages (row INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE VIRTUAL TABLE terms USING fts5 (
  tokens, content = '', columnsize = 0, tokenize = "ascii tokenchars '!#$%&''+,-./;<=>?@[\\]^_\`{|}~'"
);
-- A load flushes once a batch, and small pages let a search skip to its kind's rows.
INSERT INTO terms (terms, rank) VALUES ('hashsize', 33554432);
INSERT INTO terms (terms, rank) VALUES ('pgsz', 500);
CREATE TABLE links (
  row INTEGER NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL, target TEXT NOT NULL, through TEXT,
  PRIMARY KEY (row, start)
) WITHOUT ROWID;
CREATE INDEX links_by_target ON links (target);
CREATE INDEX link_ranges ON links (through, target) WHERE through IS NOT NULL;
CREATE TABLE catalog (kind TEXT PRIMARY KEY, summary TEXT NOT NULL, traits BLOB NOT NULL);
`;

// Pages and origins belong to a site. Everything that the first schema held came from the Agency's.
const SEVERAL_SITES = `
DELETE FROM meta WHERE key = 'unsettled';
UPDATE meta SET key = 'origin nta' WHERE key = 'origin';
ALTER TABLE documents RENAME COLUMN orphanedAt TO withdrawnAt;
ALTER TABLE documents RENAME COLUMN repealed TO deleted;
ALTER TABLE documents ADD COLUMN viewPath TEXT;
ALTER TABLE documents ADD COLUMN superseded INTEGER NOT NULL DEFAULT 0;
CREATE INDEX documents_by_view_path ON documents (viewPath) WHERE viewPath IS NOT NULL;
DROP INDEX documents_in_order;
CREATE INDEX documents_in_order ON documents (taxonomy, kind, position);

-- The paragraphs and items of an article that a link keeps to: "2 3", or "1.12の8".
ALTER TABLE links ADD COLUMN parts TEXT;

-- The numbers, titles and short names of the Agency's letters. Derived from the documents.
CREATE TABLE designations (key TEXT NOT NULL, document INTEGER NOT NULL, PRIMARY KEY (key, document)) WITHOUT ROWID;
CREATE INDEX designations_by_document ON designations (document);

-- Where each passage stands in its document. Derived, like the passages.
CREATE TABLE places (row INTEGER PRIMARY KEY, section TEXT, addresses TEXT NOT NULL);

ALTER TABLE sources RENAME TO collections;
ALTER TABLE entries RENAME COLUMN source TO collection;
UPDATE entries SET reading = json_set(
  json_remove(reading, '$.parts'), '$.files', (SELECT json_group_object(value, '') FROM json_each(reading, '$.parts'))
) WHERE reading IS NOT NULL;

ALTER TABLE pages RENAME TO old_pages;
CREATE TABLE pages (
  site TEXT NOT NULL, path TEXT NOT NULL, location TEXT, etag TEXT, lastModified TEXT, contentType TEXT, hash TEXT,
  fetchedAt TEXT, checkedAt TEXT NOT NULL, missing INTEGER NOT NULL, PRIMARY KEY (site, path)
) WITHOUT ROWID;
INSERT INTO pages
  SELECT 'nta', path, location, etag, lastModified, NULL, hash, fetchedAt, checkedAt, missing FROM old_pages;
DROP TABLE old_pages;

-- A body is a stretch of a bundle, or with no end all of it.
CREATE TABLE page_bundles (id INTEGER PRIMARY KEY AUTOINCREMENT, pages INTEGER NOT NULL, zstd BLOB NOT NULL);
INSERT INTO page_bundles SELECT rowid, 1, zstd FROM page_bodies;
ALTER TABLE page_bodies RENAME TO old_page_bodies;
CREATE TABLE page_bodies (
  site TEXT NOT NULL, path TEXT NOT NULL, bundle INTEGER NOT NULL, start INTEGER NOT NULL, end INTEGER,
  PRIMARY KEY (site, path)
) WITHOUT ROWID;
INSERT INTO page_bodies SELECT 'nta', path, rowid, 0, NULL FROM old_page_bodies;
DROP TABLE old_page_bodies;
`;

// The index starts empty, as it must after any change to folding, tokens or row ids.
const PACKED_TEXT = `
INSERT INTO terms (terms) VALUES ('delete-all');
-- Eight of the index's pages then fill one of the file's.
INSERT INTO terms (terms, rank) VALUES ('pgsz', 1000);
DELETE FROM links;
-- With every column in the index, the hundreds of links to an article are read in one run.
DROP INDEX links_by_target;
CREATE INDEX links_by_target ON links (target, row, start, end, through, parts);
DROP TABLE passages;
CREATE TABLE passages (first INTEGER PRIMARY KEY, zstd BLOB NOT NULL);
CREATE TABLE common_terms (term TEXT NOT NULL UNIQUE, occurrences BLOB NOT NULL);

ALTER TABLE contents RENAME TO old_contents;
CREATE TABLE contents (id INTEGER PRIMARY KEY, zstd BLOB NOT NULL);
`;

/** Step n takes a file from version n to n + 1. Released steps never change. */
export const MIGRATIONS: ((store: Store) => void)[] = [
  ({ db }) => db.run(FIRST_SCHEMA),
  (store) => {
    store.db.run(SEVERAL_SITES + PACKED_TEXT);
    for (const { id, json } of store.all<{ id: number; json: string }>("SELECT * FROM old_contents"))
      store.put("contents", { id, zstd: packText(json) });
    store.db.run("DROP TABLE old_contents");
  },
];

export const SCHEMA_VERSION = MIGRATIONS.length;
