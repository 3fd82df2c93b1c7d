import { expect, test } from "bun:test";
import { copyOf } from "../support/sample.ts";
import {
  actions,
  citations,
  commandIn,
  expectBlankRefused,
  expectLimitChecked,
  expectRefused,
  getterCall,
  runInSh,
} from "./checks.ts";
import { HOJIN, oneTopicOnly, plainUser, richUser, serving } from "./fixtures.ts";

const TOOL = "nta_search_tsutatsu";
const { call, site } = await plainUser();
const search = (keyword, more) => call(TOOL, { keyword, ...more });

test("SPEC-NTA-SEARCH-TSUTATSU-001 arguments that break the schema are refused", async () => {
  await expectRefused(TOOL, {}, "keyword", "必須の引数です");
  const response = await expectRefused(TOOL, { keyword: "軽減税率", domain: "tax" }, "domain");
  expect(response.hint).toContain("inputSchema");
  expect(actions(response)).toEqual(["list_tools"]);
});

test("SPEC-NTA-SEARCH-TSUTATSU-002 a blank keyword is refused", () => expectBlankRefused(TOOL, "keyword"));

test("SPEC-NTA-SEARCH-TSUTATSU-003 with no clause in the DB, the hint has its path and two commands that run", async () => {
  const user = await serving(copyOf(await oneTopicOnly()));
  const response = await user.call(TOOL, { keyword: "役員" });
  expect(response).toMatchObject({ code: "TSUTATSU_NOT_FOUND", error: "ローカル DB に検索対象がありません" });
  expect(response.hint).toStartWith("ローカル DB（~/nta.db）に基本通達の条項が入っていません。");
  const [all, one] = response.hint.match(/`[^`]+`/g).map((quoted) => commandIn(quoted));
  expect(response.next_actions).toMatchObject([{ action: "cli_bulk_download", example: { command: all } }]);
  await runInSh(user, one);
  expect((await user.call(TOOL, { keyword: "役員" })).coverage.complete).toBeFalse();
  await runInSh(user, all);
  expect((await user.call(TOOL, { keyword: "役員" })).coverage.complete).toBeTrue();
});

test("SPEC-NTA-SEARCH-TSUTATSU-004 a match gives the count and each clause's fields", async () => {
  expect(await search(" 役員 肩書　")).toMatchObject({
    keyword: "役員 肩書",
    count: 1,
    hits: [
      {
        citation: "法基通9-2-1",
        tsutatsu: "法人税基本通達",
        abbr: "法基通",
        clauseNumber: "9-2-1",
        title: "役員の範囲【見本】",
        snippet: expect.stringContaining("<b>役員</b>"),
        sourceUrl: `${site.url}${HOJIN}/01/01.htm`,
        score: expect.any(Number),
        scoreReasons: expect.any(Array),
      },
    ],
    freshness: { staleness: "fresh", db_path: "~/nta.db" },
  });
});

test("SPEC-NTA-SEARCH-TSUTATSU-005 no match is a success with a message", async () => {
  expect(await search("存在しない語句")).toMatchObject({
    count: 0,
    hits: [],
    message: '"存在しない語句" にマッチする clause はありません',
    freshness: { staleness: "fresh" },
  });
});

test.each([
  ["社宅", ["法基通9-2-9"]],
  ["役員給与 社宅", ["法基通9-2-9"]],
  ["分掌変更 社宅", []],
  ["牧場", []],
])("SPEC-NTA-SEARCH-TSUTATSU-006 the two-character word in %s is matched and noted", async (keyword, expected) => {
  const { hits, search_notes } = await search(keyword);
  expect(citations(hits)).toEqual(expected);
  expect(search_notes[0]).toContain("3 文字未満");
});

test("SPEC-NTA-SEARCH-TSUTATSU-007 longer words need no note", async () => {
  const response = await search("経営に従事");
  expect(response.count).toBe(1);
  expect(response).not.toHaveProperty("search_notes");
});

test("SPEC-NTA-SEARCH-TSUTATSU-008 an alias is widened to its law only when it has no hits", async () => {
  const literal = await search("適格請求書発行事業者");
  expect(citations(literal.hits)).toEqual(["消基通1-7-1"]);
  expect(literal).not.toHaveProperty("search_notes");
  const widened = await search("インボイス");
  expect(citations(widened.hits)).toContain("消基通1-7-2");
  expect(widened.search_notes[0]).toStartWith(
    '"インボイス" を含む文書は見つかりませんでした。略称辞書で "インボイス" は 消費税法 の通称として登録されているため、"消費税法" を含む文書に広げて検索しました。"消費税法" という語が出てくるだけの文書も含まれます',
  );
});

test("SPEC-NTA-SEARCH-TSUTATSU-009 each circular among the hits has its laws once, in order of appearance", async () => {
  const { hits, base_laws_by_tsutatsu: laws, next_actions } = await search("法第2条");
  expect(laws).toEqual({
    法人税基本通達: ["法人税法", "法人税法施行令", "法人税法施行規則"],
    消費税法基本通達: ["消費税法", "消費税法施行令", "消費税法施行規則"],
  });
  expect(Object.keys(laws)).toEqual(hits.map(({ tsutatsu }) => tsutatsu));
  expect(next_actions).toMatchObject(
    Object.values(laws).map(([law_name]) => ({
      action: "delegate_to_mcp",
      example: { mcp: "houki-egov", tool: "get_law", law_name },
    })),
  );
  expect((await search("役員")).next_actions).toHaveLength(1);
  expect(await search("存在しない語句")).not.toContainAnyKeys(["base_laws_by_tsutatsu", "next_actions"]);
});

test("SPEC-NTA-SEARCH-TSUTATSU-010 legal_status comes with hits and without, but not with an error", async () => {
  for (const keyword of ["役員", "存在しない語句"]) {
    expect((await search(keyword)).legal_status).toEqual({
      binds_citizens: false,
      binds_courts: false,
      binds_tax_office: true,
      note: expect.stringContaining("行政内部"),
    });
  }
  expect(await search(" ")).not.toHaveProperty("legal_status");
});

test("SPEC-NTA-SEARCH-TSUTATSU-011 limit is from 1 to 50, and 10 unless given", async () => {
  await expectLimitChecked(TOOL);
  expect((await search("見本")).count).toBe(10);
  expect((await search("見本", { limit: 1 })).count).toBe(1);
  expect((await search("見本", { limit: 50 })).count).toBeGreaterThan(10);
});

test("SPEC-NTA-SEARCH-TSUTATSU-101 book narrows the search, and must be known and loaded", async () => {
  const books = async (book) => [...new Set((await search("見本", { book })).hits.map(({ abbr }) => abbr))].sort();
  expect(await books("法人税基本通達")).toEqual(["法基通"]);
  expect(await books("相基通,評基通")).toEqual(["相基通", "評基通"]);
  expect(await books("措通")).toHaveLength(6);
  await expectRefused(TOOL, { keyword: "見本", book: "猫基通" }, "book");
  const { code, next_actions } = await (await oneTopicOnly()).call(TOOL, { keyword: "見本", book: "評基通" });
  expect(code).toBe("TSUTATSU_NOT_FOUND");
  expect(next_actions[0].example.command).toEndWith("--book=評基通");
});

test("SPEC-NTA-SEARCH-TSUTATSU-102 a preface is found, and opens", async () => {
  const rich = await richUser();
  const { hits } = await rich.call(TOOL, { keyword: "基本方針" });
  expect(citations(hits)).toEqual(["評基通前文"]);
  expect(await rich.call(...getterCall(hits[0]))).toContain("評価の基本方針を定めた。");
});
