import { Database } from "bun:sqlite";
import { existsSync, realpathSync, rmSync, statSync } from "node:fs";
import { causeOf, NtaError, systemCode } from "../support/errors.ts";
import { IN_MEMORY } from "./location.ts";

/** Every download and import holds the first. The process of a background download holds the second too. */
type LockName = "lock" | "download-lock";

/** The path of a file that belongs to a DB, if there is such a DB. Two names of one DB share it. */
export function fileBeside(dbPath: string, ending: string): string | undefined {
  return dbPath !== IN_MEMORY && existsSync(dbPath) ? `${realpathSync(dbPath)}-${ending}` : undefined;
}

/** Lets one download or import at a time work on a DB. The system frees the lock of a process that dies. */
export async function exclusively<Result>(
  dbPath: string,
  work: () => Promise<Result>,
  name: LockName = "lock",
): Promise<Result> {
  const path = fileBeside(dbPath, name);
  if (!path) return work();
  const lock = acquire(path);
  try {
    return await work();
  } finally {
    // Windows removes no open file, and there the lock's file simply stays.
    if (process.platform !== "win32") rmSync(path, { force: true });
    lock.close();
  }
}

export function isLocked(dbPath: string, name: LockName = "lock"): boolean {
  const path = fileBeside(dbPath, name);
  if (!path || !existsSync(path)) return false;
  try {
    using lock = new Database(path, { readwrite: true, create: false });
    // The short wait outlasts another process that is only asking, as we are.
    lock.run("PRAGMA busy_timeout = 5; PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return false;
  } catch (error) {
    return systemCode(error) === "SQLITE_BUSY";
  }
}

export function lockedByAnother(): NtaError {
  return new NtaError("DB_BUSY", "この DB には別の download か import が書き込んでいます", {
    hint: "終わるのを待ってから、もう一度実行してください。その間も検索はできます。様子は status で分かります。",
    retryable: true,
  });
}

function open(path: string): Database {
  try {
    return new Database(path);
  } catch (error) {
    throw new NtaError("DB_UNUSABLE", "ローカル DB のフォルダーにファイルを作れません", {
      hint: "フォルダーが読み取り専用になっていないか、ディスクに空きがあるかを確かめてください。",
      detail: { cause: causeOf(error) },
    });
  }
}

function acquire(path: string): Database {
  const fileId = (): number | undefined => statSync(path, { throwIfNoEntry: false })?.ino;
  const lock = open(path);
  const opened = fileId();
  try {
    lock.run("PRAGMA busy_timeout = 200; PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
  } catch (error) {
    lock.close();
    throw systemCode(error) === "SQLITE_BUSY" ? lockedByAnother() : error;
  }
  if (opened !== undefined && opened === fileId()) return lock;
  // Its last holder removed the file while we waited, and a lock on that keeps nobody out.
  lock.close();
  return acquire(path);
}
