import { LIMITS } from "../support/limits.ts";
import { inputLines, STDOUT, safeJson, write } from "../support/stdio.ts";
import { type Context, callTool, errorResponse, type Tool } from "../tools/definition/tool.ts";
import { encodingOf, labelOf, unreadable } from "./encoding.ts";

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
