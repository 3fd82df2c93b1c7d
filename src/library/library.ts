import { existsSync, statSync } from "node:fs";
import type { Site } from "../model/site.ts";
import { NTA } from "../sources/nta/site.ts";
import { type DbLocation, IN_MEMORY } from "../store/location.ts";
import { exclusively } from "../store/lock.ts";
import { copyInMemory, isBeingReread, isDiskFull, isOutdated, openOrCreateStore, openStore } from "../store/open.ts";
import type { Store } from "../store/store.ts";
import { NtaError, systemCode } from "../support/errors.ts";
import { invalid } from "../support/invalid-argument.ts";
import { takingTurns } from "../support/turns.ts";
import { asUnusable, explainDbError, type MissingData, unusable, unusableCause } from "./db-errors.ts";

export interface LibraryOptions {
  location: DbLocation;
  /** Replaces the Agency's origin. */
  baseUrl?: string;
  /** A snapshot inside the executable, for a machine that has no DB yet. */
  embeddedSnapshot?: string;
  warn?(message: string, meta?: object): void;
}

/** The user's DB and the sites behind it, as the tools see them. */
export class Library {
  readonly location: DbLocation;
  private store?: Store;
  private fileStamp = "";
  /** The open store has an earlier release's reading of the pages. */
  private isLagging = false;
  /** Openings take turns. One may be reading pages again, and a second connection would wait for it for ever. */
  private readonly inTurn = takingTurns();

  constructor(readonly options: LibraryOptions) {
    this.location = options.location;
  }

  /** `--base-url` promises that no request leaves its origin, so another site then needs a setting of its own. */
  mayContact(site: Site): boolean {
    return this.options.baseUrl === undefined || this.replacementOf(site) !== undefined;
  }

  /** The address that the user has set in place of a site's own, as typed. */
  replacementOf(site: Site): string | undefined {
    return site === NTA ? this.options.baseUrl : process.env[site.setting] || undefined;
  }

  /** Where a site's requests go, if they may go anywhere. */
  originOf(site: Site): string | undefined {
    const replacement = this.replacementOf(site);
    if (replacement === undefined) return this.mayContact(site) ? site.origin : undefined;
    const url = URL.parse(replacement.trim());
    if (url?.protocol.startsWith("http") && url.href === `${url.origin}/`) return url.origin;
    const hint = `${site === NTA ? "--base-url と " : ""}${site.setting} には、パスを含まないアドレスを指定します。`;
    throw invalid(
      site === NTA ? "base-url" : site.setting,
      replacement,
      "http://127.0.0.1:8080 の形で指定してください",
      hint,
    );
  }

  /** As `originOf`, for a request that the user has asked for. */
  requiredOriginOf(site: Site): string {
    const origin = this.originOf(site);
    if (origin) return origin;
    throw new NtaError(
      "INVALID_ARGUMENT",
      `--base-url か ${NTA.setting} の指定があるため、${site.label}には接続しません`,
      {
        hint: `接続するには、${site.setting} も設定してください（本物のサイトは ${site.origin}）。`,
      },
    );
  }

  /** Reads from one state of the DB. If there is no usable DB, throws what `ifMissing` says. */
  async read<Result>(ifMissing: MissingData, work: (store: Store) => Result, mayLag = false): Promise<Result> {
    try {
      // Another call may close the store at any `await`, so none lies between finding it and reading.
      for (;;) {
        const store = this.current(mayLag);
        if (store) return store.read(() => work(store));
        await this.inTurn(() => this.reopen(mayLag));
      }
    } catch (error) {
      const state = asUnusable(error);
      if (!state) throw error;
      this.close();
      throw Object.assign(unusable(this.location, state, ifMissing), { cause: state });
    }
  }

  /** As `read`, but while another process reads the stored pages again, this reads the documents as they were. */
  search<Result>(ifMissing: MissingData, work: (store: Store) => Result): Promise<Result> {
    return this.read(ifMissing, work, true);
  }

  /** As `read`, for a tool that can do without the DB. */
  async readIfUsable<Result>(ifMissing: MissingData, work: (store: Store) => Result): Promise<Result | undefined> {
    return this.read(ifMissing, work).catch((error: unknown) => {
      if (unusableCause(error)) return undefined;
      throw error;
    });
  }

  /** A connection of its own for writing, which the caller closes. Creates the DB if there is none. */
  openForWriting(): Promise<Store> {
    return this.inTurn(async () => {
      if (this.options.embeddedSnapshot) await this.unpackIfAbsent(this.options.embeddedSnapshot);
      const store = openOrCreateStore(this.location.path);
      try {
        if (isOutdated(store)) await this.bringUpToDate(store);
        return store;
      } catch (error) {
        store.close();
        throw error;
      }
    });
  }

  /** For a download or an import, of which one runs at a time. */
  async load<Result>(work: (store: Store) => Promise<Result>): Promise<Result> {
    const store = await this.openForWriting();
    try {
      return await exclusively(this.location.path, () => work(store));
    } finally {
      store.close();
    }
  }

  explained(error: unknown): unknown {
    return explainDbError(this.location, error);
  }

  close(): void {
    this.store?.close();
    this.store = undefined;
  }

  /** Lets go of the file, which Windows cannot replace while it is open. A copy in memory is slow to make, and stays. */
  release(): void {
    if (this.store?.db.filename !== IN_MEMORY) this.close();
  }

  /** The open store, unless the file has been written, replaced or removed since. */
  private current(mayLag: boolean): Store | undefined {
    if (this.store && (stampOf(this.location.path) !== this.fileStamp || (this.isLagging && !mayLag))) this.close();
    return this.store;
  }

  private async reopen(mayLag: boolean): Promise<void> {
    if (this.current(mayLag)) return;
    if (this.options.embeddedSnapshot) await this.unpackIfAbsent(this.options.embeddedSnapshot);
    let stamp = stampOf(this.location.path);
    let store = openStore(this.location.path);
    let isLagging = false;
    try {
      isLagging = mayLag && isOutdated(store) && isBeingReread(store);
      if (isLagging)
        this.options.warn?.("別のプロセスが保存済みのページを読み直しています。読み直す前の文書から検索します");
      else if (isOutdated(store)) await this.bringUpToDate(store);
    } catch (error) {
      const copy =
        isDiskFull(error) || /^SQLITE_(READONLY|CANTOPEN)/.test(systemCode(error)) ? copyInMemory(store) : undefined;
      store.close();
      if (!copy) throw error;
      // The write that failed has touched the file.
      stamp = stampOf(this.location.path);
      store = copy;
      await this.bringUpToDate(store);
    }
    this.close();
    this.store = store;
    this.fileStamp = stamp;
    this.isLagging = isLagging;
  }

  private async unpackIfAbsent(snapshot: string): Promise<void> {
    if (existsSync(this.location.path) || this.location.path === IN_MEMORY) return;
    this.options.warn?.("内蔵の文書からローカル DB を作っています（初回だけ、数秒かかります）");
    await (await import("./snapshots/embedded.ts")).unpack(snapshot, this.location.path);
  }

  private async bringUpToDate(store: Store): Promise<void> {
    this.options.warn?.("保存してあるページを、この版の解析で読み直しています");
    await (await import("../crawl/reread.ts")).bringUpToDate(store);
  }
}

function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs}`;
  } catch {
    return "";
  }
}
