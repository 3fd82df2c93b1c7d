import { getEncoding } from "encoding-sniffer/sniffer";
import { withCommas } from "../japanese/numerals.ts";
import type { NtaError } from "../support/errors.ts";
import { invalid } from "../support/invalid-argument.ts";
import { LIMITS } from "../support/limits.ts";
import { inputLines, STDIN, STDOUT, safeJson, write } from "../support/stdio.ts";
import { readAtMost } from "../support/streams.ts";
import { readUserFile } from "../support/user-files.ts";
import { type Context, callTool, errorResponse, type Tool } from "../tools/definition/tool.ts";
import { terminalOf } from "./terminal.ts";
import { usageError } from "./usage-error.ts";

const MOST_BYTES_PER_CHARACTER = 4;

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
  throw unreadable(isStdin ? "標準入力" : `${file} `, label);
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
  for await (const keyword of keywordLines(label)) {
    line++;
    const outcome = /[\ufffd\0]/.test(keyword)
      ? ({ isError: true, value: errorResponse(unreadable(`${line} 行目`, label), tool.name) } as const)
      : await callTool(tool, { ...args, keyword }, context);
    write(STDOUT, `${safeJson(outcome.isError ? { ...outcome.value, line } : outcome.value)}\n`);
    isOk &&= !outcome.isError;
  }
  return isOk;
}

/** A blank line keeps its place, so that answers line up with questions, unless only blank lines follow it. */
async function* keywordLines(label: string): AsyncGenerator<string> {
  const tooLong = LIMITS.keywordCharacters + 1;
  let blanks = 0;
  for await (const text of inputLines(tooLong, (start) => encodingOf(start, label), /\r\n?|\n/)) {
    if (text?.trim() === "") blanks++;
    else {
      for (; blanks > 0; blanks--) yield "";
      // A line that was dropped for its length is refused as any keyword of that length would be.
      yield text ?? "…".repeat(tooLong);
    }
  }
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

function unreadable(what: string, label: string): NtaError {
  const examples = ["utf-8", "shift_jis", "utf-16le"].filter((each) => each !== label);
  return usageError(
    `${what}を ${label} の文字として読めません。文字コードが違うようです`,
    `実際の文字コードを ${examples.map((each) => `--encoding ${each}`).join(" や ")} のように指定してください。Word などの文書は、先にテキスト形式で保存してください。`,
  );
}
