import { expect, test } from "bun:test";
import { expectBlankRefused, expectLimitChecked } from "./checks.ts";
import { plainUser } from "./fixtures.ts";
import { emptyResult, expectNothingLoaded } from "./search-checks.ts";

const TOOL = "nta_search_kaisei_tsutatsu";

test("SPEC-NTA-SEARCH-KAISEI-TSUTATSU-001 with none in the DB, the answer is an error and not an empty result", () =>
  expectNothingLoaded(TOOL, "kaisei"));

test("SPEC-NTA-SEARCH-KAISEI-TSUTATSU-002 a taxonomy without documents lists the others in order, and no command", async () => {
  const { hint, available_taxonomies } = await emptyResult(TOOL, { keyword: "改正", taxonomy: "constructor" });
  expect(available_taxonomies).toContainValues(["hojin", "shohi", "sisan/sozoku"]);
  expect(available_taxonomies).toEqual(available_taxonomies.toSorted());
  expect(hint).toContain('12 件に、taxonomy="constructor" の文書はありません');
  expect(hint).not.toContain("download");
});

test("SPEC-NTA-SEARCH-KAISEI-TSUTATSU-003 when hasPdf leaves nothing, the hint says to drop it", async () => {
  const { hint } = await emptyResult(TOOL, { keyword: "改正", taxonomy: "shohi", hasPdf: false });
  expect(hint).toContain("1 件に、PDF 無しの文書はありません。hasPdf を外して");
});

test("SPEC-NTA-SEARCH-KAISEI-TSUTATSU-004 a keyword without matches is 該当なし, with the conditions and the count", async () => {
  const { hint } = await emptyResult(TOOL, { keyword: "宇宙遊泳", taxonomy: "shohi" });
  expect(hint).toMatch(/^該当なし.*taxonomy="shohi".* 1 件に「宇宙遊泳」/);
  expect((await emptyResult(TOOL, { keyword: "宇宙遊泳", taxonomy: " " })).hint).not.toContain("taxonomy");
});

test("SPEC-NTA-SEARCH-KAISEI-TSUTATSU-005 limit is from 1 to 50", () => expectLimitChecked(TOOL));

test("SPEC-NTA-SEARCH-KAISEI-TSUTATSU-006 a blank keyword is refused", () => expectBlankRefused(TOOL, "keyword"));

test("SPEC-NTA-SEARCH-KAISEI-TSUTATSU-101 taxonomy keeps the amendments of one folder", async () => {
  const { results } = await (await plainUser()).call(TOOL, { keyword: "一部改正", taxonomy: "sisan/sozoku" });
  expect(results).toMatchObject([{ docType: "kaisei", docId: "sisan/sozoku/250401", issuedAt: "2025-04-01" }]);
});
