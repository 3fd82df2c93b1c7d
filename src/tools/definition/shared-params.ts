import { KIND_NAMES } from "../../sources/index.ts";
import { LIMITS } from "../../support/limits.ts";

export const keyword = {
  type: "string",
  required: true,
  maxLength: LIMITS.keywordCharacters,
  description: "探す語。空白で区切ると、すべての語を含む文書を探す",
  blankHint: "探したい語を指定してください（例: 医療費控除）。",
} as const;
export const limit = { type: "integer", minimum: 1, maximum: 50, default: 10, description: "返す件数" } as const;
export const offset = { type: "integer", minimum: 0, default: 0, description: "先頭から飛ばす件数" } as const;
export const book = {
  type: "string",
  isList: true,
  description: "通達の名前で絞る（法基通、評基通、措通 など）",
} as const;
export const kind = {
  type: "string",
  isList: true,
  description: `文書の種別で絞る。カンマ区切り（${KIND_NAMES.join("、")}）`,
} as const;
export const format = {
  type: "string",
  values: ["markdown", "json"],
  default: "markdown",
  description: "応答の形式",
} as const;
export const tools = {
  type: "string",
  values: ["all", "core"],
  default: "all",
  description: "MCP で使うツール。core は種別をまたぐものだけで、モデルが読む説明が短くなる",
} as const;
export const page = { type: "integer", minimum: 1, description: "長い応答の何ページ目を返すか" } as const;
export const citation = {
  type: "string",
  required: true,
  description:
    "文書の引用（所基通36-30、法人税基本通達9-2-32(1)、No.1120、質疑応答事例 shohi/02/19、国税庁の URL など）",
} as const;

export const law = {
  type: "string",
  isList: true,
  description: "法令で絞る。略称か題名をカンマ区切りで（法法、消費税法施行令）",
} as const;
