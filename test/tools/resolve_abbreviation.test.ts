import { expect, test } from "bun:test";
import { actions, expectBlankRefused, expectRefused } from "./checks.ts";
import { bareUser } from "./fixtures.ts";

const TOOL = "resolve_abbreviation";
const { call } = await bareUser();
const resolve = (abbr) => call(TOOL, { abbr });

test.each([
  ["消基通", "消費税法基本通達", "kihon-tsutatsu"],
  ["電帳法取通", "電子帳簿保存法取扱通達", "kobetsu-tsutatsu"],
  ["措通法人", "租税特別措置法関係通達（法人税編）", "kobetsu-tsutatsu"],
  ["消法", "消費税法", "law"],
  ["所令", "所得税法施行令", "cabinet-order"],
  ["法規", "法人税法施行規則", "ministerial-ordinance"],
  ["会社計算規則", "会社計算規則", "ministerial-ordinance"],
])("SPEC-NTA-RESOLVE-ABBREVIATION-001 %s and its formal name resolve to one entry", async (abbr, formal, category) => {
  const { resolved } = await resolve(abbr);
  expect(resolved).toMatchObject({ abbr, formal, category });
  expect((await resolve(formal)).resolved).toEqual(resolved);
});

test("SPEC-NTA-RESOLVE-ABBREVIATION-002 a circular is in scope", async () => {
  expect(await resolve("消基通")).toEqual({
    abbr: "消基通",
    resolved: expect.objectContaining({ law_id: null, domain: "tax", source_mcp_hint: "houki-nta" }),
    in_scope: true,
  });
});

test("SPEC-NTA-RESOLVE-ABBREVIATION-003 a statute is referred to houki-egov, and a text without a server to nobody", async () => {
  expect(await resolve("消法")).toMatchObject({
    in_scope: false,
    hint: expect.stringContaining("houki-egov-mcp"),
    next_actions: [{ action: "delegate_to_mcp", example: { mcp: "houki-egov" } }],
  });
  const other = await resolve("裁決事例");
  expect(other).toMatchObject({ in_scope: false, hint: expect.stringContaining("まだありません") });
  expect(actions(other)).toEqual([]);
});

test.each(["猫基通", "消基", "constructor"])(
  "SPEC-NTA-RESOLVE-ABBREVIATION-004 the unknown name %s is a success with a note",
  async (abbr) => {
    expect(await resolve(abbr)).toEqual({ abbr, resolved: null, note: expect.stringContaining("正式名") });
  },
);

test("SPEC-NTA-RESOLVE-ABBREVIATION-005 abbr is required", async () => {
  await expectRefused(TOOL, {}, "abbr", "必須の引数です");
});

test.each([
  ["電帳法取扱通達", "電帳法取通"],
  ["消費税", "消法"],
  ["インボイス", "消法"],
])("SPEC-NTA-RESOLVE-ABBREVIATION-006 the alias %s resolves to %s", async (alias, abbr) => {
  expect((await resolve(alias)).resolved.abbr).toBe(abbr);
});

test("SPEC-NTA-RESOLVE-ABBREVIATION-007 a blank abbr is refused", () => expectBlankRefused(TOOL, "abbr"));

test("SPEC-NTA-RESOLVE-ABBREVIATION-008 width and outer spaces do not matter, but case does", async () => {
  expect(await resolve(" ＰＬ法　")).toMatchObject({ abbr: " ＰＬ法　", resolved: { formal: "製造物責任法" } });
  expect((await resolve("pl法")).resolved).toBeNull();
});
