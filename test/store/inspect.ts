import { Database } from "bun:sqlite";
import { expect } from "bun:test";
import { readFileSync } from "node:fs";
import { packText, unpackText } from "../../src/store/packing.ts";

/** Runs SQL as another program would, and gives the last statement's rows. `pack` and `unpack` work on stored text. */
export function sql(dbPath, ...statements) {
  const db = new Database(dbPath, { readwrite: true });
  db.function("pack", packText).function("unpack", unpackText);
  try {
    db.run("PRAGMA busy_timeout = 60000");
    return statements.map((statement) => db.query(statement).values()).at(-1);
  } finally {
    db.close();
  }
}

/** Leaves out the header's count of transactions, which a change of journal raises. */
export const digestOf = (path) => Bun.hash(new Uint8Array(readFileSync(path)).fill(0, 24, 28).fill(0, 92, 100));

/** Everything that a user could miss, free of row ids and of the times of this run. */
export function holdings(dbPath) {
  return sql(
    dbPath,
    `SELECT key, path, withdrawnAt IS NOT NULL, unpack(zstd),
       (SELECT json_group_array(json_array(change, wording)) FROM events WHERE document = id)
     FROM documents JOIN contents USING (id) ORDER BY key`,
  );
}

export function everyRow(dbPath) {
  const tables =
    "meta pages page_bodies page_bundles collections entries documents contents events passages links catalog".split(
      " ",
    );
  return tables.map((table) => sql(dbPath, `SELECT * FROM ${table} ORDER BY 1, 2`));
}

export const changesOf = (dbPath, path) =>
  sql(
    dbPath,
    `SELECT change FROM events JOIN documents ON id = document WHERE path = '${path}' ORDER BY events.rowid`,
  ).flat();

/** SQLite's and FTS5's own checks, and that no document is half written. */
export function expectSound(dbPath) {
  expect(sql(dbPath, "PRAGMA integrity_check")).toEqual([["ok"]]);
  sql(dbPath, "INSERT INTO terms (terms) VALUES ('integrity-check')");
  const halfWritten = `SELECT key FROM documents
    WHERE id NOT IN (SELECT id FROM contents) OR id NOT IN (SELECT document FROM events)`;
  expect(sql(dbPath, halfWritten)).toEqual([]);
  const vocabulary = "CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab (main, terms, instance)";
  expect(
    sql(
      dbPath,
      vocabulary,
      "SELECT DISTINCT doc FROM vocabulary WHERE doc NOT IN (SELECT first + key FROM passages, json_each(unpack(zstd)) WHERE value NOT NULL)",
    ),
  ).toEqual([]);
}
