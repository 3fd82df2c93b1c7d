import type { ArgsOf } from "./definition/params.ts";
import { citation, format, page } from "./definition/shared-params.ts";
import { defineTool } from "./definition/tool.ts";

const PARAMS = {
  citation: {
    ...citation,
    takesArray: true,
    description: `${citation.description}。章や節、範囲（9-2-9～9-2-11）、複数、題名も可`,
  },
  asOf: {
    type: "string",
    description:
      "法令はこの日に施行されていた条文を、ほかの文書はこの日に DB が持っていた文面を返す（2026-04-01、令和8年4月1日）",
  },
  format: { ...format, default: "json" },
  page,
  images: {
    type: "boolean",
    description: "算式や図の画像も返す（10 件まで）",
    help: "算式や図の画像をファイルに保存する",
  },
  imageOffset: { type: "integer", minimum: 0, description: "先頭から飛ばす画像の数" },
} as const;

export type GetArgs = ArgsOf<typeof PARAMS>;

export const getAnything = defineTool({
  name: "nta_get",
  usage: "get <citation…>",
  examples: [
    "get 所基通36-30 --text",
    "get No.1120",
    "get 法基通9-2 --text",
    "get 法基通9-2-32 所基通36-30 No.1120",
    'get "法人税基本通達9-2-32(1)"',
    "get 事務運営指針 shotoku/shinkoku/170331 第1章",
  ],
  title: "引用から文書を開く",
  description:
    "引用や URL をそのまま渡して、どの種別の文書でも開く。本文、通達の中での位置、前後の条項、引用している文書、貼り付け用の出典表記を返す。PDF の URL ならページごとの文面を返す。検索結果の citation を読むときはこれを使う。引用の後ろに段落の番号（(1)イ、注1、3-8、第1の2）や裁決の部分（要旨、判断）を付けると、その箇所だけを返す。法令は 法法34②、所得税法第89条第1項 のように項・号まで指定でき、政令・省令の条と解釈する通達も返す。asOf である日の文面（法令は施行中の条文）を返す。",
  help: "引用や URL をそのまま渡すと、どの種別の文書でも開きます。後ろに段落の番号（(1)イ、注1、第1の2）や項・号（法法34②）を付けると、その箇所だけが出ます。法令には、その条を受けた政令・省令と、解釈する通達も付きます。章や節、範囲、複数の引用、題名も渡せます。",
  group: "read",
  params: PARAMS,
  reach: "live",
  run: async (args, context) => (await import("./get/run.ts")).get(args, context),
});
