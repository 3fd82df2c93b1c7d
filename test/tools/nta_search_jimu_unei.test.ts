import { expect, test } from "bun:test";
import { expectBlankRefused, expectLimitChecked, WITHDRAWN } from "./checks.ts";
import { plainUser, richUser } from "./fixtures.ts";
import { emptyResult, expectNothingLoaded } from "./search-checks.ts";

const TOOL = "nta_search_jimu_unei";

test("SPEC-NTA-SEARCH-JIMU-UNEI-001 with none in the DB, the answer is an error and not an empty result", () =>
  expectNothingLoaded(TOOL, "jimu-unei"));

test("SPEC-NTA-SEARCH-JIMU-UNEI-002 a keyword without matches is 該当なし, with the count", async () => {
  expect((await emptyResult(TOOL, { keyword: "宇宙遊泳" })).hint).toMatch(/^該当なし.* 1 件に「宇宙遊泳」/);
});

test("SPEC-NTA-SEARCH-JIMU-UNEI-003 a word on a chapter page finds the guideline", async () => {
  expect(await (await plainUser()).call(TOOL, { keyword: "帳簿を二重" })).toMatchObject({
    results: [{ docType: "jimu-unei", docId: "shotoku/shinkoku/170331", issuedAt: "2017-03-31", basisDate: null }],
    legal_status: { binds_tax_office: true, note: expect.stringContaining("事務運営指針") },
  });
});

test("SPEC-NTA-SEARCH-JIMU-UNEI-004 a withdrawn guideline is found and marked", async () => {
  const { results } = await (await richUser()).call(TOOL, { keyword: "旧制度" });
  expect(results).toMatchObject([{ docId: "hojin/100101", ...WITHDRAWN }]);
});

test("SPEC-NTA-SEARCH-JIMU-UNEI-005 a taxonomy without documents lists the others, and no command", async () => {
  const { hint, available_taxonomies } = await emptyResult(TOOL, { keyword: "重加算税", taxonomy: "hojin" });
  expect(available_taxonomies).toEqual(["shotoku"]);
  expect(hint).not.toContain("download");
});

test("SPEC-NTA-SEARCH-JIMU-UNEI-006 when hasPdf leaves nothing, the hint says to drop it", async () => {
  expect((await emptyResult(TOOL, { keyword: "重加算税", hasPdf: true })).hint).toContain("hasPdf を外して");
});

test("SPEC-NTA-SEARCH-JIMU-UNEI-007 limit is from 1 to 50", () => expectLimitChecked(TOOL));

test("SPEC-NTA-SEARCH-JIMU-UNEI-008 a blank keyword is refused", () => expectBlankRefused(TOOL, "keyword"));
