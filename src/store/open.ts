import { Database } from "bun:sqlite";
import { closeSync, mkdirSync, openSync, readSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { causeOf, systemCode } from "../support/errors.ts";
import { forgetJob } from "./download-job.ts";
import { attempt, isBeingWritten } from "./journal.ts";
import { IN_MEMORY } from "./location.ts";
import { APPLICATION_ID, MIGRATIONS, READER_VERSION, SCHEMA_VERSION } from "./schema.ts";
import { Store } from "./store.ts";

/** Why a path gives no store. `predecessor` is a DB of houki-nta-mcp. */
export type DbState = "absent" | "empty" | "newer" | "foreign" | "predecessor" | "unopenable";

/** Whether there is no DB yet, so that making one harms nothing. */
export function isVacant(state: DbState | undefined): state is "absent" | "empty" {
  return state === "absent" || state === "empty";
}

export class DbUnusable extends Error {
  constructor(
    readonly state: DbState,
    cause = "",
  ) {
    super(cause);
  }
}

/** Packed texts of a few kilobytes leave less of a page unused at this size than at the default. */
const FILE_LAYOUT = "PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL";
const HEADER_BYTES = 8192;
// Offsets in the file (https://www.sqlite.org/fileformat.html). The first page, from byte 100, lists the tables.
const JOURNAL_MODE_AT = 18;
const USER_VERSION_AT = 60;
const APPLICATION_ID_AT = 68;
const PAGE_TYPE_AT = 100;
const CELL_COUNT_AT = 103;
const PAGE_HEADER_END = 108;
const LEAF_PAGE = 13;

/** Opens our DB, and creates nothing. Another program's file is recognised before SQLite can touch it. */
export function openStore(path: string): Store {
  checkHeader(path);
  return connect(path, false);
}

export function openOrCreateStore(path: string): Store {
  try {
    return openStore(path);
  } catch (error) {
    if (!(error instanceof DbUnusable && isVacant(error.state))) throw error;
    forgetJob(path);
    return connect(path, true);
  }
}

/** A private copy, for a DB that must be brought up to date but cannot be written. */
export function copyInMemory(store: Store): Store {
  const bytes = store.db.serialize();
  // A DB in memory cannot have a write-ahead log.
  return new Store(Database.deserialize(bytes.fill(1, JOURNAL_MODE_AT, JOURNAL_MODE_AT + 2)));
}

export function isOutdated(store: Store): boolean {
  return store.memo("isOutdated", () => {
    const schema = store.value<number>("PRAGMA user_version") ?? 0;
    const reader = schema > SCHEMA_VERSION ? 0 : Number(store.meta("readerVersion"));
    if (schema > SCHEMA_VERSION || !(reader <= READER_VERSION)) throw new DbUnusable("newer");
    return schema < SCHEMA_VERSION || reader < READER_VERSION;
  });
}

/** Whether another process is reading the pages again, in tables that this release can search meanwhile. */
export function isBeingReread(store: Store): boolean {
  return store.value("PRAGMA user_version") === SCHEMA_VERSION && isBeingWritten(store.db);
}

/** A file of the first schema cannot give back its free pages until it has been rewritten once. */
export function shrinkOnce(store: Store): void {
  if (store.value("PRAGMA auto_vacuum") === 0) attempt(store.db, 0, `${FILE_LAYOUT}; VACUUM`);
}

export function isDiskFull(error: unknown): boolean {
  return /^SQLITE_(FULL|IOERR_WRITE)/.test(systemCode(error));
}

export function migrate(store: Store): void {
  const version = store.value<number>("PRAGMA user_version") ?? 0;
  for (const step of MIGRATIONS.slice(version)) step(store);
  store.db.run(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${SCHEMA_VERSION}`);
  if (version === 0) store.setMeta("readerVersion", String(READER_VERSION));
}

// Readers open the file for writing too, so that they can roll back what a killed writer left.
function connect(path: string, create: boolean): Store {
  let db: Database | undefined;
  let store: Store | undefined;
  try {
    if (create && path !== IN_MEMORY) mkdirSync(dirname(path), { recursive: true });
    db = new Database(path, { readwrite: true, create });
    const opened = new Store(db);
    store = opened;
    if (create) opened.db.run(FILE_LAYOUT);
    if (create) opened.write(() => migrate(opened));
    else if (opened.value("PRAGMA user_version") === 0) throw new DbUnusable("empty");
    return opened;
  } catch (error) {
    (store ?? db)?.close();
    throw error instanceof DbUnusable || isDiskFull(error) ? error : new DbUnusable("unopenable", causeOf(error));
  }
}

function checkHeader(path: string): void {
  const header = readHeader(path);
  if (header.length === 0) throw new DbUnusable("empty");
  if (header.length < PAGE_HEADER_END || header.toString("latin1", 0, 16) !== "SQLite format 3\0") {
    throw new DbUnusable("unopenable", "SQLite のデータベースではありません");
  }
  if (header.readInt32BE(APPLICATION_ID_AT) === APPLICATION_ID) {
    if (header.readUInt32BE(USER_VERSION_AT) > SCHEMA_VERSION) throw new DbUnusable("newer");
    return;
  }
  const hasTables =
    header.readUInt16BE(CELL_COUNT_AT) > 0 ||
    header[PAGE_TYPE_AT] !== LEAF_PAGE ||
    statSync(`${path}-wal`, { throwIfNoEntry: false })?.size;
  if (!hasTables && header.readUInt32BE(USER_VERSION_AT) === 0) throw new DbUnusable("empty");
  throw new DbUnusable(/tsutatsu|clause|schema_meta/.test(header.toString("latin1")) ? "predecessor" : "foreign");
}

function readHeader(path: string): Buffer {
  if (path === IN_MEMORY) throw new DbUnusable("absent");
  let file: number | undefined;
  try {
    if (!statSync(path).isFile()) throw new Error("ファイルではありません（フォルダーなどを指しています）");
    file = openSync(path, "r");
    const header = Buffer.allocUnsafe(HEADER_BYTES);
    return header.subarray(0, readSync(file, header));
  } catch (error) {
    throw systemCode(error) === "ENOENT" ? new DbUnusable("absent") : new DbUnusable("unopenable", causeOf(error));
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
