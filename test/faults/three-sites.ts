import { copyFileSync } from "node:fs";
import { INVOICE_QUESTIONS, invoiceBooklet } from "../../src/demo/booklets.ts";
import { comparisonSheets, pdfOf } from "../../src/demo/pdf.ts";
import { addStatute, article, mainProvision, statutePages } from "../../src/demo/statutes.ts";
import { CORPORATION_TAX } from "../law/service.ts";
import { sampleSite } from "../support/sample.ts";
import { ANSWER } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";

export const BOOKLET = "/taxes/shiraberu/zeimokubetsu/shohi/keigenzeiritsu/pdf/qa/01-01.pdf";
export const ATTACHMENT = "/law/tsutatsu/kihon/shohi/kaisei/0026003-067/pdf/01.pdf";
export const DECISION = "/service/JP/126/01/index.html";

/** The Agency, e-Gov and the tribunal, each on a port of its own. `amend` changes a document of each format. */
export function threeSites({ articles = 3 } = {}) {
  const sites = { nta: sampleSite(), egov: sampleSite(statutePages()), kfs: sampleSite() };
  const revisions = [];
  function revise(enforcedOn, wordOf) {
    const all = Array.from({ length: articles }, (_, at) =>
      article(
        String(at + 1),
        `見本${at}`,
        `${wordOf(at)}の額は、${"見本の定めにより、".repeat(20)}損金の額に算入する。`,
      ),
    );
    revisions.push({ enforcedOn, body: mainProvision(...all) });
    addStatute(sites.egov.pages, CORPORATION_TAX, "法人税法", revisions, "2026-01-01");
  }
  revise("2020-04-01", () => "旧旅費");
  revise("2024-04-01", () => "旅費");
  return {
    ...sites,
    /** With a copy of another's DB, if one is given. */
    user(other) {
      const env = { HOUKI_NTA_EGOV_URL: sites.egov.url, HOUKI_NTA_KFS_URL: sites.kfs.url };
      const user = workspace({ site: sites.nta, env });
      if (other) copyFileSync(other.db, user.db);
      return user;
    },
    amend() {
      revise("2025-04-01", (at) => (at % 2 ? "旅費" : "交通費"));
      const [place, rounding, mail] = INVOICE_QUESTIONS;
      const questions = [place, { ...mail, number: "２" }, { ...rounding, number: "３" }];
      sites.nta.pages.set(BOOKLET, invoiceBooklet("令和８年５月改訂", questions));
      sites.nta.pages.set(ATTACHMENT, pdfOf(comparisonSheets("別紙【見本】", [[["[蜃気楼]の扱い", "（新設）"]]])));
      sites.nta.edit(ANSWER, "明細書", "一覧表");
      sites.kfs.edit(DECISION, "旅行", "船旅");
    },
  };
}

/** What `changes` reports, without the times of this run. */
export async function changesSeenBy(user) {
  const { changes } = await user.json("changes --since 2000-01-01 --limit 200");
  return changes.map(({ citation, change }) => `${citation} ${change}`).sort();
}
