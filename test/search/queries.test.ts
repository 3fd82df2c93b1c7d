import { beforeAll, describe, expect, test } from "bun:test";
import fc from "fast-check";
import { taxAnswer } from "../../src/demo/markup.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";

let call = null;
beforeAll(async () => {
  const site = sampleSite();
  for (const [no, word] of [
    ["1524", "暗号資産"],
    ["1525", "仮想通貨"],
  ]) {
    const path = `/taxes/shiraberu/taxanswer/shotoku/${no}.htm`;
    site.pages.set(path, taxAnswer(no, `${word}の利益`, "所得税", "所法35", `${word}の利益は雑所得です。`));
    site.edit("/taxes/shiraberu/taxanswer/code/", "</ul>", `<li><a href="${path}">${word}</a></li></ul>`);
  }
  ({ call } = await (await loadedWorkspace(site)).serve());
});

test("of two like documents, the one with the asker's own word comes first", async () => {
  const { results } = await call("nta_search", { keyword: "仮想通貨", kind: "tax-answer" });
  expect(results.map(({ citation, match }) => `${citation} ${match}`)).toEqual(["No.1525 exact", "No.1524 related"]);
});

test("the tax that a question names decides between documents on one subject", async () => {
  const first = async (keyword) => (await call("nta_search", { keyword, kind: "qa" })).results[0].docId;
  expect(await first("印紙税の届出書の提出先")).toBe("inshi/01/01");
  expect(await first("法人税の届出書の提出先")).toBe("hojin/01/01");
});

test("no query makes a search fail", async () => {
  const real = fc.constantFrom(
    "社員旅行は何泊まで経費？",
    "所基通36-30、36-21～29",
    "取り扱い 1,000万円 6ヶ月",
    "No.1120",
    "e-Tax 消法",
  );
  const mutated = fc.tuple(
    real,
    fc.nat(20),
    fc.string({ unit: "binary", maxLength: 4 }),
    fc.integer({ min: 1, max: 40 }),
  );
  await fc.assert(
    fc.asyncProperty(
      mutated,
      fc.constantFrom("", '"', "\\", "\ud800", "\0", "^", "ー", "§§§"),
      async ([text, at, noise, times], mark) => {
        const keyword = (text.slice(0, at) + noise + mark + text.slice(at)).repeat(times);
        for (const tool of ["nta_search", "nta_search_tsutatsu"])
          expect((await call(tool, { keyword })).error).toBeUndefined();
      },
    ),
    { seed: 5, numRuns: 150 },
  );
});

test.each([
  ["nta_search", "質疑応答事例 shohi/02/19", "質疑応答事例 shohi/02/19"],
  ["nta_search", "文書回答事例 shotoku/250416", "文書回答事例 shotoku/250416"],
  ["nta_search", "https://www.nta.go.jp/taxes/shiraberu/taxanswer/gensen/2603.htm", "No.2603"],
  ["nta_search_tsutatsu", "法基通9-2-32", "法基通9-2-32"],
  ["nta_search_tsutatsu", "法基通 9-2-32", "法基通9-2-32"],
  ["nta_search_tsutatsu", "9ー2ー32", "法基通9-2-32"],
  ["nta_search_tax_answer", "No.1120", "No.1120"],
  ["nta_search_tax_answer", "「医療費控除」", "No.1120"],
])("%s for %s puts %s first", async (tool, keyword, citation) => {
  const { hits, results = hits } = await call(tool, { keyword });
  expect(results[0].citation).toBe(citation);
});

test("a citation of a clause that does not exist says so", async () => {
  expect((await call("nta_search", { keyword: "法基通9-2-999" })).hint).toBe("法基通9-2-999 という文書はありません。");
});

test("SPEC-NTA-SEARCH-ALL-021 a book's name among words says where to look, and is no unreadable citation", async () => {
  for (const keyword of ["法基通 分掌変更 1%", "法基通 50 分掌変更"])
    expect((await call("nta_search", { keyword })).hint).toBeUndefined();
  const { results } = await call("nta_search", { keyword: "法基通 分掌変更" });
  expect(results[0]).toMatchObject({ citation: "法基通9-2-32", match: "exact" });
});

test("SPEC-NTA-SEARCH-ALL-025 a citation that the filters leave out does not hide what the other words find", async () => {
  for (const keyword of ["所基通36-30 社員旅行", "社員旅行 所得税基本通達36-30 レクリエーション"]) {
    const { results } = await call("nta_search", { keyword, kind: "tax-answer" });
    expect(results[0]?.citation, keyword).toBe("No.2603");
  }
  const { hint, next_actions } = await call("nta_search", { keyword: "所基通36-30", kind: "tax-answer" });
  expect(hint).toStartWith("所基通36-30 は絞り込みの範囲外です。");
  const { action, example } = next_actions.at(-1);
  expect((await call(action, example)).results.map(({ citation }) => citation)).toContain("No.2603");
});

describe.skipIf(!hasReplica)("in the real text", () => {
  let real = null;
  beforeAll(async () => {
    ({ call: real } = await (await replicaWorkspace()).serve());
  });

  test("法基通 50% 激減 puts 法基通9-2-32 first", async () => {
    const { results, hint } = await real("nta_search", { keyword: "法基通 50% 激減" });
    expect([results[0].citation, hint]).toEqual(["法基通9-2-32", undefined]);
  });

  test.each([
    ["医療費控除", "No.1120"],
    ["扶養控除", "No.1180"],
    ["配偶者控除", "No.1191"],
    ["減価償却", "No.2100"],
    ["ふるさと納税", "No.1155"],
  ])("%s alone puts the article about it, %s, before those that mention it", async (keyword, citation) => {
    expect((await real("nta_search", { keyword })).results[0].citation).toBe(citation);
  });

  test("医療費控除 marks no part of a word", async () => {
    const { results } = await real("nta_search", { keyword: "医療費控除" });
    const snippets = results.map(({ snippet }) => snippet).join();
    expect(snippets).toContain("<b>医療費</b>");
    expect(snippets).not.toContain("医療</b>費");
  });

  test.each([
    ["nta_search_tax_answer", "買い替え", "買換え"],
    ["nta_search_tax_answer", "取りこわし", "取壊し"],
    ["nta_search_tsutatsu", "令和6年課法2-14", "令6年課法2-14"],
  ])("%s finds the same for %s and %s", async (tool, ...keywords) => {
    const [typed, official] = await Promise.all(keywords.map((keyword) => real(tool, { keyword, limit: 50 })));
    const citations = ({ hits, results = hits }) => results.map(({ citation }) => citation);
    expect(citations(official).length).toBeGreaterThan(5);
    expect(citations(typed)).toEqual(citations(official));
  });
});
