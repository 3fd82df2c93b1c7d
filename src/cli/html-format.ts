import type { Context, Tool } from "../tools/definition/tool.ts";
import type { Answer } from "../tools/get/answer.ts";
import type { Several } from "../tools/get/several.ts";
import { fileOf } from "../web/file.ts";
import { log } from "./output/log.ts";
import { usageError } from "./usage-error.ts";

/** What a general getter opens, as one self-contained page. */
export async function getAsHtml(get: Tool, args: Parameters<Tool["run"]>[0], context: Context): Promise<string> {
  if (args.page !== undefined)
    throw usageError("--format html には --page を付けられません", "ファイルには全文が入ります。");
  const got = (await get.run({ ...args, format: "json" }, context)) as Answer | Several;
  // The file says so too, but whoever saves it may send it unread.
  for (const { citation, error } of "failed" in got ? got.failed : []) {
    log("error", `${citation} は開けないため、ファイルに含めていません（${error}）`);
    context.markFailed?.();
  }
  return fileOf(context.library, got);
}
