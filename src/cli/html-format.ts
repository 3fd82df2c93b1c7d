import { format } from "../tools/definition/shared-params.ts";
import type { Tool } from "../tools/definition/tool.ts";
import type { Got } from "../web/views.ts";

/** A general getter with the format that only the shell offers. */
export function withHtml(get: Tool): Tool {
  const description = "応答の形式。html は、画像と出典を含む 1 つのファイル（> で保存する）";
  return {
    ...get,
    params: { ...get.params, format: { ...format, values: [...format.values, "html"], default: "json", description } },
    async run(args, context) {
      if (args.format !== "html") return get.run(args, context);
      const got = (await get.run({ ...args, format: "json" }, context)) as Got;
      return (await (await import("../web/file.ts")).fileOf(context.library, got)).source;
    },
  };
}
