import type { Database } from "bun:sqlite";
import { systemCode } from "../support/errors.ts";

// The file normally has SQLite's rollback journal: it is then one file that can be copied, replaced or read from a
// read-only folder. That journal would keep readers out for the whole of a long transaction, so for the length of one
// the file has a write-ahead log instead.

export const BUSY_TIMEOUT_MS = 120_000;
const READERS_TIMEOUT_MS = 2000;

/** Where the log cannot be had, the transaction runs without it, and reports whatever is really wrong. */
export function startLog(db: Database): void {
  // A connection that has read from the log keeps others from ending it.
  attempt(db, READERS_TIMEOUT_MS, "PRAGMA journal_mode = WAL; PRAGMA user_version");
}

/** Only the last connection can end the log, so each tries as it closes. Emptying it first holds up no reader. */
export function endLog(db: Database, { hasWritten = false } = {}): void {
  if (hasWritten) attempt(db, READERS_TIMEOUT_MS, "PRAGMA wal_checkpoint(TRUNCATE)");
  attempt(db, 0, "PRAGMA journal_mode = DELETE");
}

export function isBeingWritten(db: Database): boolean {
  return attempt(db, 0, "BEGIN IMMEDIATE; ROLLBACK") === "SQLITE_BUSY";
}

/** Runs SQL that we can do without, and returns SQLite's code if it fails. */
export function attempt(db: Database, waitMs: number, sql: string): string | undefined {
  try {
    db.run(`PRAGMA busy_timeout = ${waitMs}; ${sql}`);
    return undefined;
  } catch (error) {
    return systemCode(error);
  } finally {
    db.run(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }
}
