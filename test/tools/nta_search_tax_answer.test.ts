import { expect, test } from "bun:test";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { citations, expectBlankRefused, expectLimitChecked } from "./checks.ts";
import { ANSWERS, plainUser, serving } from "./fixtures.ts";
import { emptyResult, expectNothingLoaded } from "./search-checks.ts";

const TOOL = "nta_search_tax_answer";
const { call } = await plainUser();

test("SPEC-NTA-SEARCH-TAX-ANSWER-001 with no article in the DB, the answer is an error and not an empty result", () =>
  expectNothingLoaded(TOOL, "tax-answer"));

test("SPEC-NTA-SEARCH-TAX-ANSWER-002 no match is a success that says how many articles were searched", async () => {
  const { hint, legal_status } = await emptyResult(TOOL, { keyword: " 宇宙遊泳" });
  expect(hint).toBe(
    "該当なし。DB のタックスアンサー 6 件に「宇宙遊泳」に合う文書はありません。別のキーワードで試してください",
  );
  expect(legal_status).toMatchObject({ binds_tax_office: false, note: expect.stringContaining("参考解説資料") });
  expect((await emptyResult(TOOL, { keyword: "医療費控除", hasPdf: true })).hint).toMatch(
    /^該当なし.*hasPdf=true.* 1 件/,
  );
});

test("SPEC-NTA-SEARCH-TAX-ANSWER-003 hasPdf keeps the articles with or without a PDF", async () => {
  expect(citations((await call(TOOL, { keyword: "見本", hasPdf: true })).results)).toEqual(["No.6498"]);
  const without = citations((await call(TOOL, { keyword: "見本", hasPdf: false })).results);
  expect(without).toHaveLength(5);
  expect(without).not.toContain("No.6498");
});

test("SPEC-NTA-SEARCH-TAX-ANSWER-003 when no article has a PDF, the hint says to drop hasPdf", async () => {
  const site = sampleSite();
  site.edit(`${ANSWERS}/shohi/6498.htm`, /<a href="[^"]*pdf">.*<\/a>/, "");
  const user = serving(await loadedWorkspace(site, "download tax-answer"));
  const { hint } = await emptyResult(TOOL, { keyword: "源泉徴収", hasPdf: true }, user);
  expect(hint).toBe("DB のタックスアンサー 6 件に、PDF 付きの文書はありません。hasPdf を外して検索してください");
});

test("SPEC-NTA-SEARCH-TAX-ANSWER-004 limit is from 1 to 50", async () => {
  await expectLimitChecked(TOOL);
  expect((await call(TOOL, { keyword: "見本", limit: 2 })).results).toHaveLength(2);
});

test("SPEC-NTA-SEARCH-TAX-ANSWER-005 a blank keyword is refused", () => expectBlankRefused(TOOL, "keyword"));

test("SPEC-NTA-SEARCH-TAX-ANSWER-006 hits come with the call that reads the first", async () => {
  const { results, next_actions } = await call(TOOL, { keyword: "医療費控除" });
  expect(results).toHaveLength(2);
  expect(next_actions).toEqual([
    { action: "nta_get_tax_answer", reason: "記事の本文を読めます", example: { no: results[0].docId } },
  ]);
});
