import type { Site } from "../../model/site.ts";
import { isPdf } from "../../support/paths.ts";

export const NTA: Site = {
  name: "nta",
  label: "国税庁",
  origin: "https://www.nta.go.jp",
  setting: "HOUKI_NTA_BASE_URL",
  rate: 2,
  fastestRate: 5,
  errorPages: { missing: /^\/error\/40[04]/, failed: /^\/error\// },
  // Its pages are static, so a query changes nothing.
  pathOf: ({ pathname }) => (pathname.endsWith("/") ? `${pathname}index.htm` : pathname),
  glanceAt: async (file) => (isPdf(file.path) ? undefined : (await import("./pages/read.ts")).glanceAt(file)),
  landmarks: [
    {
      name: "法令解釈通達のメニュー",
      path: "/law/tsutatsu/menu.htm",
      check: async (file) => (await import("./circulars/menu.ts")).checkMenu(file),
    },
  ],
  credit:
    "出典：国税庁ホームページ（https://www.nta.go.jp/）。公共データ利用規約（第1.0版）に基づき、houki-nta が加工して作成したもので、国税庁が作成したものではありません。",
};
