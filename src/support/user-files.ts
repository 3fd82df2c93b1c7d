import { statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { causeOf, NtaError, systemCode } from "./errors.ts";
import { readAtMost } from "./streams.ts";

const REASONS: Record<string, string> = {
  ENOENT: "ファイルかフォルダーがありません",
  EACCES: "権限がありません",
  EISDIR: "フォルダーです",
  ENOSPC: "ディスクの空きが足りません",
  EDQUOT: "ディスクの空きが足りません",
  EFBIG: "ファイルの大きさの上限を超えます",
  EROFS: "読み取り専用の場所です",
};

/** Expands `~` too, because MCP clients pass their settings through no shell. */
export function absolutePath(path: string): string {
  return resolve(path.replace(/^~(?=$|[/\\])/, homedir));
}

export function fileError(path: string, doing: "を読めません" | "に書き込めません", error: unknown): unknown {
  if (!/^E[A-Z]+$/.test(systemCode(error))) return error;
  return new NtaError("FILE_ERROR", `${path} ${doing}（${REASONS[systemCode(error)] ?? causeOf(error)}）`, {
    retryable: false,
  });
}

/** A file that the user named, or undefined if it is larger than the limit. */
export async function readUserFile(path: string, mostBytes: number): Promise<Uint8Array | undefined> {
  try {
    return statSync(absolutePath(path)).size > mostBytes
      ? undefined
      : await readAtMost(Bun.file(absolutePath(path)).stream(), mostBytes);
  } catch (error) {
    throw fileError(path, "を読めません", error);
  }
}
