import type { Site } from "../../model/site.ts";

export const NTA: Site = {
  name: "nta",
  label: "国税庁",
  origin: "https://www.nta.go.jp",
  setting: "HOUKI_NTA_BASE_URL",
  rate: 2,
  credit:
    "出典：国税庁ホームページ（https://www.nta.go.jp/）。公共データ利用規約（第1.0版）に基づき、houki-nta が加工して作成したもので、国税庁が作成したものではありません。",
};
