import { getEncoding } from "encoding-sniffer/sniffer";
import { withCommas } from "../japanese/numerals.ts";
import { NtaError } from "../support/errors.ts";
import { invalid } from "../support/invalid-argument.ts";
import { LIMITS } from "../support/limits.ts";
import { inputLines, STDIN, STDOUT, safeJson, write } from "../support/stdio.ts";
import { readAtMost } from "../support/streams.ts";
import { readUserFile } from "../support/user-files.ts";
import { type Context, callTool, errorResponse, type Tool } from "../tools/definition/tool.ts";
import { terminalOf } from "./terminal.ts";
import { usageError } from "./usage-error.ts";

const MOST_BYTES_PER_CHARACTER = 4;

const SAVE_AS_TEXT = "Word などの文書は、先にテキスト形式で保存してください。";
const SNIFFED_BYTES = 4_096;

/** The text of a file, or of stdin. */
export async function readDraft(file: string | undefined, encoding: string | undefined): Promise<string> {
  const label = labelOf(encoding);
  const isStdin = file === undefined || file === "-";
  if (file === undefined && terminalOf(STDIN).isTty)
    throw usageError("確かめる文章がありません", "ファイルを指定するか、標準入力から渡してください。");
  const mostBytes = LIMITS.draftCharacters * MOST_BYTES_PER_CHARACTER;
  const bytes = isStdin ? await readAtMost(Bun.stdin.stream(), mostBytes) : await readUserFile(file, mostBytes);
  if (!bytes)
    throw usageError(
      `文章が長すぎます（上限は ${withCommas(LIMITS.draftCharacters)} 文字）`,
      "分けて確かめてください。",
    );
  try {
    const text = new TextDecoder(encodingOf(bytes, label) as Bun.Encoding, { fatal: true }).decode(bytes);
    // Valid but for these, it is UTF-16 without its mark, ISO-2022-JP, RTF or no text at all.
    if (!text.includes("\0") && !text.includes("\x1b$B") && !text.startsWith("{\\rtf")) return text;
  } catch {}
  throw unreadable(isStdin ? "標準入力" : `${file} `, label, bytes);
}

/** One search for each line of stdin, answered in order and at once. Returns whether every line succeeded. */
export async function runBatch(
  tool: Tool,
  args: Record<string, unknown>,
  encoding: string | undefined,
  context: Context,
): Promise<boolean> {
  const label = labelOf(encoding);
  let isOk = true;
  let line = 0;
  for await (const text of inputLines(LIMITS.keywordCharacters + 1, (start) => encodingOf(start, label))) {
    line++;
    // A line that was dropped for its length is refused as any keyword of that length would be.
    const keyword = text?.replace(/\r$/, "") ?? "".padEnd(LIMITS.keywordCharacters + 1, "…");
    const outcome = /[\ufffd\0]/.test(keyword)
      ? ({ isError: true, value: errorResponse(unreadable(`${line} 行目`, label), tool.name) } as const)
      : await callTool(tool, { ...args, keyword }, context);
    write(STDOUT, `${safeJson(outcome.isError ? { ...outcome.value, line } : outcome.value)}\n`);
    isOk &&= !outcome.isError;
  }
  return isOk;
}

/** A byte order mark decides, and otherwise the label. */
function encodingOf(bytes: Uint8Array, label: string): string {
  return getEncoding(bytes, { maxBytes: 3, defaultEncoding: label });
}

function labelOf(encoding = "utf-8"): string {
  try {
    return new TextDecoder(encoding.replace(/^cp932$/i, "shift_jis") as Bun.Encoding).encoding;
  } catch {
    throw invalid("encoding", encoding, "知らない文字コードです", "例: utf-8、shift_jis、euc-jp、utf-16le");
  }
}

function unreadable(what: string, label: string, bytes?: Uint8Array): NtaError {
  return new NtaError("INVALID_ARGUMENT", `${what}を ${label} の文字として読めません。文字コードが違うようです`, {
    hint: adviceFor(label, bytes?.subarray(0, SNIFFED_BYTES)) + SAVE_AS_TEXT,
  });
}

/** Never advises the encoding that has just failed. */
function adviceFor(label: string, start: Uint8Array = new Uint8Array()): string {
  const likely = utf16Of(start) ?? (Buffer.from(start).includes("\x1b$B") ? "iso-2022-jp" : undefined);
  if (likely && likely !== label) return `${likely.toUpperCase()} のようです。--encoding ${likely} を付けてください。`;
  return label === "utf-8"
    ? "Shift_JIS なら --encoding shift_jis を付けてください。"
    : "UTF-8 なら --encoding を外し、それ以外なら実際の文字コードを指定してください。";
}

/** UTF-16 without its mark shows in the high bytes of ASCII and kana, which fall on one side of each pair. */
function utf16Of(bytes: Uint8Array): string | undefined {
  const highBytes = (side: number): number =>
    bytes.filter((byte, at) => at % 2 === side && (byte === 0 || byte === 0x30 || byte === 0xff)).length;
  const [even, odd] = [highBytes(0), highBytes(1)];
  if (Math.max(even, odd) < Math.max(2, bytes.length / 8, 3 * Math.min(even, odd))) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}
