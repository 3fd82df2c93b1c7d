import { page } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";

export const browse = defineTool({
  name: "nta_browse",
  usage: "browse <place…>",
  examples: ["browse --text", "browse 法基通 9-2 --text", "browse タックスアンサー 所得税"],
  title: "目次をたどる",
  description: "収録している通達・法令・冊子の一覧、その目次、章や節の中の文書を順に返す。",
  group: "read",
  params: {
    place: {
      type: "string",
      description: "法基通 9-2、所法 第2編、裁決 126 など、または前の結果の browse。省くと全体の一覧",
      help: "法基通 9-2、所法 第2編、裁決 126 など。省くと全体の一覧",
    },
    page,
  },
  run: async (args, context) => (await import("./browse/contents.ts")).contentsAt(args, context),
});
