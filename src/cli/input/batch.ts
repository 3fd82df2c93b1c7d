import type { NtaError } from "../../support/errors.ts";
import { LIMITS } from "../../support/limits.ts";
import { inputLines, STDOUT, safeJson, write } from "../../support/stdio.ts";
import { type Context, callTool, errorResponse, type Tool } from "../../tools/definition/tool.ts";
import { usageError } from "../usage-error.ts";
import { encodingOf, hasLostJapanese, labelOf, lostJapanese, unreadable } from "./encoding.ts";

// A spreadsheet saves a column with a separator for each empty cell beside it, and quotes some of its cells.
const EMPTY_CELLS = /^[,;\t]+|(?<![,;\t])[,;\t]+$/g;
const QUOTED_CELL = /^"((?:[^"]|"")*)"$/;
const HALF_OF_CELL = /^"(?:[^"]|"")*$|^(?:[^"]|"")*(?<!\d)"$/;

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
    const fault = faultIn(keyword, `${line} 行目`, label);
    const outcome = fault
      ? ({ isError: true, value: errorResponse(fault, tool.name) } as const)
      : await callTool(tool, { ...args, keyword }, context);
    write(STDOUT, `${safeJson(outcome.isError ? { ...outcome.value, line } : outcome.value)}\n`);
    isOk &&= !outcome.isError;
  }
  return isOk;
}

function faultIn(keyword: string, what: string, label: string): NtaError | undefined {
  if (/[\ufffd\0]/.test(keyword)) return unreadable(what, label);
  if (hasLostJapanese(keyword)) return lostJapanese(what);
  if (!HALF_OF_CELL.test(keyword)) return undefined;
  return usageError(
    `${what}は、引用符（"）が対になっていません`,
    "セルの中の改行を除き、1 行に 1 件ずつ渡してください。",
  );
}

function cellIn(line: string): string {
  const cell = line.replace(EMPTY_CELLS, "");
  return QUOTED_CELL.exec(cell)?.[1]?.replaceAll('""', '"') ?? cell;
}

/** A blank line keeps its place, so that answers line up with questions, unless only blank lines follow it. */
async function* keywordLines(label: string): AsyncGenerator<string> {
  const tooLong = LIMITS.keywordCharacters + 1;
  let blanks = 0;
  for await (const line of inputLines(tooLong, (start) => encodingOf(start, label), /\r\n?|\n/)) {
    const text = line && cellIn(line);
    if (text?.trim() === "") blanks++;
    else {
      for (; blanks > 0; blanks--) yield "";
      // A line that was dropped for its length is refused as any keyword of that length would be.
      yield text ?? "…".repeat(tooLong);
    }
  }
}
