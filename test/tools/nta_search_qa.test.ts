import { expect, test } from "bun:test";
import { copyOf } from "../support/sample.ts";
import { commandIn, expectBlankRefused, expectLimitChecked, expectRefused, runInSh } from "./checks.ts";
import { oneTopicOnly, plainUser, serving } from "./fixtures.ts";
import { emptyResult, expectNothingLoaded } from "./search-checks.ts";

const TOOL = "nta_search_qa";

test("SPEC-NTA-SEARCH-QA-001 with none in the DB, the answer is an error and not an empty result", () =>
  expectNothingLoaded(TOOL, "qa"));

test("SPEC-NTA-SEARCH-QA-004 topic keeps the cases of one tax", async () => {
  const { results } = await (await plainUser()).call(TOOL, { keyword: "届出書", topic: "inshi" });
  expect(results).toMatchObject([{ docId: "inshi/01/01", taxonomy: "inshi" }]);
  await expectRefused(TOOL, { keyword: "届出書", topic: "zoyo" }, "topic");
});

test("SPEC-NTA-SEARCH-QA-005 a topic without cases lists those that have some, and a command that loads it", async () => {
  const user = await serving(copyOf(await oneTopicOnly()));
  const args = { keyword: "届出書", topic: "hojin" };
  const { hint, available_taxonomies } = await emptyResult(TOOL, args, user);
  expect(available_taxonomies).toEqual(["shohi"]);
  expect(hint).toContain('1 件に、topic="hojin" の文書はありません');
  await runInSh(user, commandIn(hint));
  expect((await user.call(TOOL, args)).results).toHaveLength(1);
});

test("SPEC-NTA-SEARCH-QA-006 no case has a PDF, so the hint says to drop hasPdf", async () => {
  const { hint } = await emptyResult(TOOL, { keyword: "届出書", hasPdf: true });
  expect(hint).toContain("9 件に、PDF 付きの文書はありません。hasPdf を外して");
});

test("SPEC-NTA-SEARCH-QA-007 a keyword without matches is 該当なし, with the conditions and the count", async () => {
  const { hint } = await emptyResult(TOOL, { keyword: "ゴルフ", topic: "hojin", hasPdf: false });
  expect(hint).toMatch(/^該当なし.*topic="hojin"、hasPdf=false.* 1 件に「ゴルフ」/);
  expect(hint).not.toContain("download");
});

test("SPEC-NTA-SEARCH-QA-008 limit is from 1 to 50", () => expectLimitChecked(TOOL));

test("SPEC-NTA-SEARCH-QA-009 a blank keyword is refused", () => expectBlankRefused(TOOL, "keyword"));

test("SPEC-NTA-SEARCH-QA-010 domain is an unknown argument", async () => {
  await expectRefused(TOOL, { keyword: "届出書", domain: "tax" }, "domain", "inputSchema に無い引数です");
});
