import { expect, test } from "bun:test";
import { temporaryFolder } from "../support/workspace.ts";
import { commandIn, expectBlankRefused, expectLimitChecked, runInSh } from "./checks.ts";
import { plainUser, richUser } from "./fixtures.ts";
import { emptyResult, expectNothingLoaded } from "./search-checks.ts";

const TOOL = "nta_search_bunshokaitou";

test("SPEC-NTA-SEARCH-BUNSHOKAITOU-001 with none in the DB, the answer is an error and not an empty result", () =>
  expectNothingLoaded(TOOL, "bunshokaitou"));

test("SPEC-NTA-SEARCH-BUNSHOKAITOU-002 SPEC-NTA-SEARCH-BUNSHOKAITOU-006 an empty taxonomy has a command only if the head office has that folder", async () => {
  const known = await emptyResult(TOOL, { keyword: "給付金", taxonomy: "souzoku" });
  expect(known.available_taxonomies).toEqual(["shotoku"]);
  expect(commandIn(known.hint)).toEndWith("download bunshokaitou --taxonomy=sozoku");
  await runInSh({ ...(await plainUser()), home: temporaryFolder() }, commandIn(known.hint));
  expect((await emptyResult(TOOL, { keyword: "給付金", taxonomy: "neko" })).hint).not.toContain("download");
});

test.each(["sozoku", "souzoku"])(
  "SPEC-NTA-SEARCH-BUNSHOKAITOU-003 %s searches both spellings of the folder",
  async (taxonomy) => {
    const { results, search_notes } = await (await richUser()).call(TOOL, { keyword: "遺産の", taxonomy });
    expect(results.map((result) => result.taxonomy).sort()).toEqual(["souzoku", "sozoku"]);
    expect(search_notes).toEqual([expect.stringContaining("souzoku")]);
  },
);

test("SPEC-NTA-SEARCH-BUNSHOKAITOU-004 a keyword without matches is 該当なし, with the count", async () => {
  expect((await emptyResult(TOOL, { keyword: "宇宙遊泳" })).hint).toMatch(/^該当なし.* 1 件に「宇宙遊泳」/);
});

test("SPEC-NTA-SEARCH-BUNSHOKAITOU-005 when hasPdf leaves nothing, the hint says to drop it", async () => {
  expect((await emptyResult(TOOL, { keyword: "給付金", hasPdf: true })).hint).toContain("hasPdf を外して");
});

test("SPEC-NTA-SEARCH-BUNSHOKAITOU-007 limit is from 1 to 50", () => expectLimitChecked(TOOL));

test("SPEC-NTA-SEARCH-BUNSHOKAITOU-008 a blank keyword is refused", () => expectBlankRefused(TOOL, "keyword"));
