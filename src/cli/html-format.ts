import { format } from "../tools/definition/shared-params.ts";
import type { Tool } from "../tools/definition/tool.ts";
import type { Answer } from "../tools/get/answer.ts";
import type { Several } from "../tools/get/several.ts";
import { log } from "./log.ts";
import { usageError } from "./usage-error.ts";

/** A general getter with the format that only the shell offers. */
export function withHtml(get: Tool): Tool {
  const description = "応答の形式。html は、画像と出典を含む 1 つのファイル（> で保存する）";
  return {
    ...get,
    params: { ...get.params, format: { ...format, values: [...format.values, "html"], default: "json", description } },
    async run(args, context) {
      if (args.format !== "html") return get.run(args, context);
      if (args.page !== undefined)
        throw usageError("--format html には --page を付けられません", "ファイルには全文が入ります。");
      const got = (await get.run({ ...args, format: "json" }, context)) as Answer | Several;
      // The file says so too, but whoever saves it may send it unread.
      for (const { citation, error } of "failed" in got ? got.failed : []) {
        log("error", `${citation} は開けないため、ファイルに含めていません（${error}）`);
        context.markFailed?.();
      }
      return (await import("../web/file.ts")).fileOf(context.library, got);
    },
  };
}
