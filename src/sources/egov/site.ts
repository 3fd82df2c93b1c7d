import type { Site } from "../../model/site.ts";
import { LIMITS } from "../../support/limits.ts";

export const EGOV: Site = {
  name: "egov",
  label: "e-Gov法令検索",
  origin: "https://laws.e-gov.go.jp",
  setting: "HOUKI_NTA_EGOV_URL",
  rate: 1,
  mostBytes: LIMITS.statuteBytes,
  glanceAt: async (file) => (await import("./api.ts")).refuseBrokenFile(file),
  credit:
    "出典：e-Gov法令検索（デジタル庁、https://laws.e-gov.go.jp/）。houki-nta が加工して作成したもので、官報と異なるときは官報が優先します。",
};
