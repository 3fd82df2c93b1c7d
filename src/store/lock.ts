import { Database } from "bun:sqlite";
import { realpathSync, rmSync, statSync } from "node:fs";
import { causeOf, NtaError, systemCode } from "../support/errors.ts";
import { IN_MEMORY } from "./location.ts";

/** Lets one download or import at a time work on a DB. The system frees the lock of a process that dies. */
export async function exclusively<Result>(dbPath: string, work: () => Promise<Result>): Promise<Result> {
  if (dbPath === IN_MEMORY) return work();
  // Two names of one DB share its lock.
  const path = `${realpathSync(dbPath)}-lock`;
  const lock = acquire(path);
  try {
    return await work();
  } finally {
    // Windows removes no open file, and there the lock's file simply stays.
    if (process.platform !== "win32") rmSync(path, { force: true });
    lock.close();
  }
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
    if (systemCode(error) !== "SQLITE_BUSY") throw error;
    throw new NtaError("DB_BUSY", "この DB には別の download か import が書き込んでいます", {
      hint: "終わるのを待ってから、もう一度実行してください。その間も検索はできます。",
      retryable: true,
    });
  }
  if (opened !== undefined && opened === fileId()) return lock;
  // Its last holder removed the file while we waited, and a lock on that keeps nobody out.
  lock.close();
  return acquire(path);
}
