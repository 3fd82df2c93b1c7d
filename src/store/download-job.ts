import { Database } from "bun:sqlite";
import { existsSync, rmSync } from "node:fs";
import type { KindName } from "../model/document.ts";
import { systemCode } from "../support/errors.ts";
import { fileBeside } from "./lock.ts";

// What a background download was asked for. It is kept beside the DB and not in it, so that a copy of the DB never
// makes another machine contact a site. It is an SQLite file because servers and the downloader change it at once.

export interface DownloadJob {
  /** `open` until it ends, whether or not a process is at work on it. */
  state: "open" | "finished" | "failed" | "stopped";
  /** The ids of the collections that were asked for, in the order in which they are taken. */
  collections: string[];
  /** Those that the download has gone through. */
  done: string[];
  /** Those that were given up, because their site stopped answering. */
  unreached: string[];
  attachmentsOf: KindName[];
  /** By site, the only origins that may be contacted. */
  origins: Record<string, string>;
  startedAt: string;
  /** Pages that were checked after this are not asked for again. */
  since: string;
  endedAt?: string;
  /** A `download` in a terminal, which leaves a job only to say that a site stopped answering. */
  wasInTerminal?: boolean;
  failures: { url?: string; error: string }[];
}

/** Gives the new job, or nothing to leave it as it is. */
type Change = (job?: DownloadJob) => DownloadJob | undefined;

const ENDING = "download";

/** A record that cannot be read counts as none: the DB itself is whole without it. */
export function jobOf(dbPath: string): DownloadJob | undefined {
  const path = fileBeside(dbPath, ENDING);
  if (!path || !existsSync(path)) return undefined;
  try {
    using file = open(path, false);
    return jobIn(file);
  } catch {
    return undefined;
  }
}

/** Replaces the job of an existing DB in one transaction. */
export function changeJob(dbPath: string, change: Change): void {
  const path = fileBeside(dbPath, ENDING);
  if (!path) return;
  try {
    changeIn(path, change);
  } catch (error) {
    if (!/^SQLITE_(?:NOTADB|CORRUPT)/.test(systemCode(error))) throw error;
    rmSync(path);
    changeIn(path, change);
  }
}

function changeIn(path: string, change: Change): void {
  using file = open(path, true);
  file
    .transaction(() => {
      file.run("CREATE TABLE IF NOT EXISTS job (id INTEGER PRIMARY KEY, json TEXT NOT NULL)");
      const job = change(jobIn(file));
      if (job) file.run("INSERT OR REPLACE INTO job VALUES (1, ?)", [JSON.stringify(job)]);
    })
    .immediate();
}

/** For a DB that is about to be made: a job that lies there was that of a DB which has been removed. */
export function forgetJob(dbPath: string): void {
  if (existsSync(`${dbPath}-${ENDING}`)) rmSync(`${dbPath}-${ENDING}`, { force: true });
}

function open(path: string, create: boolean): Database {
  const file = new Database(path, { readwrite: true, create });
  file.run("PRAGMA busy_timeout = 5000");
  return file;
}

function jobIn(file: Database): DownloadJob | undefined {
  const row = file.query<{ json: string }, []>("SELECT json FROM job").get();
  return row ? JSON.parse(row.json) : undefined;
}
