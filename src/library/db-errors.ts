import type { KindName } from "../model/document.ts";
import { kindNamed } from "../sources/index.ts";
import { commandFor, type DbLocation, shownPath } from "../store/location.ts";
import { DbUnusable, isDiskFull, isVacant } from "../store/open.ts";
import { isForPeople } from "../support/audience.ts";
import { causeOf, type ErrorCode, NtaError, systemCode } from "../support/errors.ts";
import { downloadAction, downloadOfKinds } from "./downloads.ts";

/** What a tool reads, for saying that it is not there. */
export interface MissingData {
  code: ErrorCode;
  error: string;
  label: string;
  /** The words after `houki-nta` that load it. */
  download: string;
}

export const NO_DOCUMENTS: MissingData = {
  code: "DOC_NOT_FOUND",
  error: "ローカル DB に文書がありません（「該当なし」という結果ではありません）",
  label: "文書",
  download: "download",
};

export const OTHER_ENVIRONMENT =
  "MCP クライアントはシェルの環境変数を引き継がないことがあります。シェルで投入済みなら、HOUKI_NTA_DB_PATH をクライアントの設定にも書いてください。";

export function missingDataOf(kind: KindName, what = ""): MissingData {
  const download = downloadOfKinds([kind]);
  if (kindNamed(kind).narrowedBy === "book")
    return { code: "TSUTATSU_NOT_FOUND", error: "ローカル DB に検索対象がありません", label: "基本通達", download };
  const { label } = kindNamed(kind);
  const error = `ローカル DB に${label}が入っていないため、${what ? `${what} を` : ""}探せません（「該当なし」という結果ではありません）`;
  return { code: "DOC_NOT_FOUND", error, label, download };
}

/** The DB works, but holds nothing of what is needed. */
export function nothingLoaded(location: DbLocation, ifMissing: MissingData, kind?: KindName): NtaError {
  const db = dbName(location);
  const command = `\`${commandFor(location, ifMissing.download)}\``;
  const hint =
    kind && kindNamed(kind).narrowedBy === "book"
      ? `${db}に基本通達の条項が入っていません。${command} を実行して、基本通達 4 種を投入してください。1 つの通達だけを先に入れるときは \`${commandFor(location, "download tsutatsu --book=法基通")}\` でも投入できます。`
      : `${db}に${ifMissing.label}${kind && !isForPeople() ? `（doc_type="${kindNamed(kind).docType}"）` : ""}が入っていません。${command} で投入してください。`;
  return new NtaError(ifMissing.code, ifMissing.error, {
    hint: isForPeople() ? hint : hint + OTHER_ENVIRONMENT,
    next_actions: [downloadAction(location, ifMissing.download)],
  });
}

export function unusable(location: DbLocation, { state, message }: DbUnusable, ifMissing: MissingData): NtaError {
  const db = dbName(location);
  const elsewhere = "このファイルには書き込みません。--db-path か HOUKI_NTA_DB_PATH で別のパスを指定してください。";
  if (isVacant(state)) {
    const chosenBy =
      location.setting === "HOUKI_NTA_DB_PATH" ? "このパスは HOUKI_NTA_DB_PATH で指定されています。" : "";
    const opening = state === "absent" ? `${db}がありません。${chosenBy}` : `${db}にはまだ何も投入されていません。`;
    const hint = `${opening}\`${commandFor(location, ifMissing.download)}\` で${ifMissing.label}を投入してください。`;
    return new NtaError(ifMissing.code, ifMissing.error, {
      hint,
      next_actions: [downloadAction(location, ifMissing.download)],
    });
  }
  const hint = {
    newer: `${db}は、より新しい版の houki-nta が作ったものです。houki-nta を更新してください。このファイルには書き込みません。`,
    predecessor: `${db}は houki-nta-mcp の DB で、形式が違うため読めません。${elsewhere}文書は houki-nta download で入れ直せます。`,
    foreign: `${db}は別のプログラム（houki-nta-mcp など）の DB です。${elsewhere}`,
    unopenable: `${db}を開けません。パスと権限を確かめてください。壊れているときは、別のパスに houki-nta import か download で作り直せます。`,
  }[state];
  return new NtaError(ifMissing.code, ifMissing.error, {
    hint,
    retryable: false,
    detail: state === "unopenable" ? { cause: message } : undefined,
  });
}

/** SQLite's complaints about the file itself, as a state of the DB. */
export function asUnusable(error: unknown): DbUnusable | undefined {
  if (error instanceof DbUnusable) return error;
  if (isDiskFull(error)) return undefined;
  const isDamage =
    /^SQLITE_(CORRUPT|NOTADB|IOERR|CANTOPEN)/.test(systemCode(error)) ||
    /no such table|vtable constructor/.test(causeOf(error));
  return isDamage ? new DbUnusable("unopenable", causeOf(error)) : undefined;
}

/** Says why a write failed, where the cause lies with the DB's file. */
export function explainDbError(location: DbLocation, error: unknown): unknown {
  if (error instanceof NtaError) return error;
  const db = dbName(location);
  const code = systemCode(error);
  const detail = { cause: causeOf(error) };
  if (isDiskFull(error)) {
    return new NtaError("DB_UNUSABLE", `ディスクの空きが足りず、${db}に書き込めません`, {
      hint: "保存済みの内容は失われていません。空きを作ってから、同じコマンドをもう一度実行してください。",
      detail,
    });
  }
  if (code === "SQLITE_READONLY_DBMOVED") {
    return new NtaError("DB_UNUSABLE", `${db}が、書き込みの途中で削除されたか置き換えられました`, {
      hint: "同じコマンドをもう一度実行してください。",
      detail,
    });
  }
  if (code.startsWith("SQLITE_READONLY")) {
    return new NtaError("DB_UNUSABLE", `${db}は読み取り専用です`, {
      hint: "ファイルとフォルダーの権限を確かめてください。",
      detail,
    });
  }
  if (code.startsWith("SQLITE_BUSY"))
    return new NtaError("DB_BUSY", `${db}は別の処理が使用中です`, { retryable: true, detail });
  const state = asUnusable(error);
  return state
    ? unusable(location, state, { ...NO_DOCUMENTS, code: "DB_UNUSABLE", error: `${db}を使えません` })
    : error;
}

/** The state of the DB, if that is why `Library.read` threw. */
export function unusableCause(error: unknown): DbUnusable | undefined {
  return error instanceof Error && error.cause instanceof DbUnusable ? error.cause : undefined;
}

export function dbName({ path }: DbLocation): string {
  return `ローカル DB（${shownPath(path)}）`;
}
