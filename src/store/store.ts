import type { Database, SQLQueryBindings, Statement } from "bun:sqlite";
import { BUSY_TIMEOUT_MS, endLog, startLog } from "./journal.ts";

type Values = SQLQueryBindings[];
type MetaKey = `origin ${string}` | "readerVersion" | "changedKinds" | "aids";

// One command reads most pages once, and fresh memory to cache them in would cost it more than reading them again.
const FIRST_CACHE_KB = 160;
const CACHE_KB = 24_000;
const STATEMENTS_OF_A_SHORT_RUN = 2000;

/** An open DB file. The other files of this folder hold the SQL. */
export class Store {
  private readonly statements = new Map<string, Statement>();
  private readonly memos = new Map<string, unknown>();
  private dataVersion = -1;
  private statementsRun = 0;

  constructor(readonly db: Database) {
    db.run(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA cache_size = -${FIRST_CACHE_KB}`);
  }

  one<Row>(sql: string, ...values: Values): Row | undefined {
    return (this.statement(sql).get(...values) as Row | null) ?? undefined;
  }

  all<Row>(sql: string, ...values: Values): Row[] {
    return this.statement(sql).all(...values) as Row[];
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: Values): Value[] {
    return this.statement(sql)
      .values(...values)
      .map(([value]) => value as Value);
  }

  value<Value>(sql: string, ...values: Values): Value | undefined {
    return (this.statement(sql).values(...values)[0]?.[0] as Value | null) ?? undefined;
  }

  run(sql: string, ...values: Values): void {
    this.statement(sql).run(...values);
  }

  /** Inserts or replaces a row whose keys are the table's columns. */
  put(table: string, row: object, { isNew = false } = {}): void {
    const columns = Object.keys(row);
    // To replace, SQLite first copies every page that it may touch, which is slow in a table with many indexes.
    const sql = `${isNew ? "INSERT" : "REPLACE"} INTO ${table} (${columns}) VALUES (${columns.map(() => "?")})`;
    this.run(sql, ...Object.values(row).map((value) => value ?? null));
  }

  /** Runs reads against one state of the file, whatever another process commits meanwhile. */
  read<Result>(work: () => Result): Result {
    if (this.db.inTransaction) return work();
    this.run("BEGIN");
    try {
      this.forgetIfChanged();
      return work();
    } finally {
      if (this.db.inTransaction) this.run("COMMIT");
    }
  }

  write<Result>(work: () => Result): Result {
    this.memos.clear();
    try {
      return this.db.transaction(work).immediate();
    } finally {
      this.memos.clear();
    }
  }

  /**
   * As `write`, for work that takes seconds: others go on reading what was there before. Until it ends, this process
   * must not write through another connection, which would wait for it.
   */
  async writeAtLength<Result>(work: () => Promise<Result>): Promise<Result> {
    this.memos.clear();
    startLog(this.db);
    try {
      this.run("BEGIN IMMEDIATE");
      const result = await work();
      this.run("COMMIT");
      return result;
    } finally {
      if (this.db.inTransaction) this.run("ROLLBACK");
      endLog(this.db, { hasWritten: true });
      this.memos.clear();
    }
  }

  /** Keeps a decoded part of the file until anyone writes to it. Use it inside `read`. */
  memo<Value>(name: string, load: () => Value): Value {
    if (!this.memos.has(name)) this.memos.set(name, load());
    return this.memos.get(name) as Value;
  }

  meta(key: MetaKey): string | undefined {
    return this.value("SELECT value FROM meta WHERE key = ?", key);
  }

  setMeta(key: MetaKey, value: string): void {
    this.put("meta", { key, value });
  }

  close(): void {
    for (const statement of this.statements.values()) statement.finalize();
    endLog(this.db);
    this.db.close();
  }

  private forgetIfChanged(): void {
    const version = this.value<number>("PRAGMA data_version") ?? 0;
    if (version !== this.dataVersion) this.memos.clear();
    this.dataVersion = version;
  }

  private statement(sql: string): Statement {
    if (++this.statementsRun === STATEMENTS_OF_A_SHORT_RUN) this.db.run(`PRAGMA cache_size = -${CACHE_KB}`);
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = this.db.prepare(sql);
      this.statements.set(sql, statement);
    }
    return statement;
  }
}
