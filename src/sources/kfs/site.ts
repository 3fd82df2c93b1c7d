import type { Site } from "../../model/site.ts";
import { isPage } from "../../support/paths.ts";
import { SUMMARY_LIST } from "./paths.ts";

export const KFS: Site = {
  name: "kfs",
  label: "国税不服審判所",
  origin: "https://www.kfs.go.jp",
  setting: "HOUKI_NTA_KFS_URL",
  rate: 1,
  pathOf: ({ pathname }) => (pathname.endsWith("/") ? `${pathname}index.html` : pathname),
  glanceAt: async (file) => (isPage(file.path) ? (await import("./page.ts")).glanceAt(file) : undefined),
  landmarks: [
    {
      name: "裁決事例要旨の税目一覧",
      path: SUMMARY_LIST,
      check: async (file) => (await import("./indexes.ts")).checkTaxList(file),
    },
    {
      name: "裁決事例要旨",
      path: "/service/MP/08/0101000000.html",
      check: async (file) => (await import("./summaries.ts")).checkTopic(file),
    },
  ],
  credit:
    "出典：国税不服審判所ホームページ（https://www.kfs.go.jp/）。公共データ利用規約（第1.0版）に基づき、houki-nta が加工して作成したもので、国税不服審判所が作成したものではありません。",
};

/** The tribunal's casebook, as `resolve_abbreviation` names it. */
export const CASEBOOK = {
  abbr: "裁決事例",
  formal: "国税不服審判所裁決事例",
  category: "saiketsu",
  source_mcp_hint: "houki-saiketsu",
} as const;
