import { getEncoding } from "encoding-sniffer/sniffer";
import type { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { usageError } from "../usage-error.ts";

/** A byte order mark decides, and otherwise the label. */
export function encodingOf(bytes: Uint8Array, label: string): string {
  return getEncoding(bytes, { maxBytes: 3, defaultEncoding: label });
}

export function labelOf(encoding = "utf-8"): string {
  try {
    return new TextDecoder(encoding.replace(/^cp932$/i, "shift_jis") as Bun.Encoding).encoding;
  } catch {
    throw invalid("encoding", encoding, "知らない文字コードです", "例: utf-8、shift_jis、euc-jp、utf-16le");
  }
}

export function unreadable(what: string, label: string): NtaError {
  const examples = ["utf-8", "shift_jis", "utf-16le"].filter((each) => each !== label);
  return usageError(
    `${what}を ${label} の文字として読めません。文字コードが違うようです`,
    `実際の文字コードを ${examples.map((each) => `--encoding ${each}`).join(" や ")} のように指定してください。`,
  );
}

/** Windows PowerShell pipes text as ASCII, with a question mark for every other character. */
export function hasLostJapanese(text: string): boolean {
  return text.includes("??") && !/\P{ASCII}/u.test(text);
}

export function lostJapanese(what: string): NtaError {
  return usageError(
    `${what}は、日本語が ? に置き換わっているようです`,
    "UTF-8 で保存し直してください。PowerShell のパイプでは、先に $OutputEncoding = [Text.UTF8Encoding]::new() を実行します。",
  );
}
