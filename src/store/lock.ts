import { Database } from "bun:sqlite";
import { rmSync } from "node:fs";
import { NtaError, systemCode } from "../errors.ts";
import { IN_MEMORY } from "./location.ts";

/** Lets one download or import at a time work on a DB. The system frees the lock of a process that dies. */
export async function exclusively<Result>(dbPath: string, work: () => Promise<Result>): Promise<Result> {
  if (dbPath === IN_MEMORY) return work();
  const path = `${dbPath}-lock`;
  const lock = new Database(path);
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
  try {
    return await work();
  } finally {
    lock.close();
    rmSync(path, { force: true });
  }
}
