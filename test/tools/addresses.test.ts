import { expect, test } from "bun:test";
import { letter } from "../../src/demo/markup.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { addListed } from "./fixtures.ts";

const GUIDELINE = "事務運営指針 hojin/990101";
const site = sampleSite();
addListed(
  site,
  "/law/jimu-unei/jimu.htm",
  "/law/jimu-unei/hojin/990101/00.htm",
  letter(
    "要領",
    "令和6年4月1日",
    "第1章　総則",
    "第2章　調査",
    "記",
    "第1章　総則",
    "第1　通則",
    "1　甲による。",
    "（乙の範囲）",
    "2　乙は次による。<br>(1)　丙とする。<br>イ　丁<br>ロ　戊",
    "(2)　(1)以外は己とする。",
    "(注)1　庚に留意する。",
    "2　辛に留意する。",
    "3　壬による。",
    "第2　特例",
    "1　癸による。",
    "第2章　調査",
    "2-1　子を調べる。",
    "2-2　丑を調べる。",
    "(1)　寅",
    "500 万円を限度とする。",
    "(2)　辰",
    "(1)　卯",
  ).replace("<p>3　壬", "<p>（壬の範囲）</p><p>3　壬"),
);
const user = await loadedWorkspace(site);
const mcp = await user.serve();
const get = (address, more) => mcp.call("nta_get", { citation: `${GUIDELINE} ${address}`, ...more });

test.each([
  ["第1の2(1)イ", "第1章 第1 2(1)イ", "イ　丁"],
  ["第一の二の（１）のロ", "第1章 第1 2(1)ロ", "ロ　戊"],
  ["第1 2 (2) (注)1", "第1章 第1 2(2)注1", "(注)1　庚に留意する。"],
  ["第1の2(注)2", "第1章 第1 2(2)注2", "2　辛に留意する。"],
  ["注2", "第1章 第1 2(2)注2", "2　辛に留意する。"],
  ["（注）", "第1章 第1 2(2)注", "2　辛に留意する。"],
  ["第1-3", "第1章 第1 3", "3　壬による。"],
  ["第2の1", "第1章 第2 1", "1　癸による。"],
  ["２－１", "2-1", "2-1　子を調べる。"],
  ["2-2(1)#1", "2-2(1)#1", "500 万円を限度とする。"],
  ["2章", "第2章", "(1)　卯"],
])("SPEC-NTA-GET-ANY-020 %s", async (typed, address, lastLine) => {
  const part = await get(typed);
  expect(part).toMatchObject({ citation: GUIDELINE, address });
  expect(part.text.split("\n").at(-1)).toBe(lastLine);
});

test("SPEC-NTA-GET-ANY-020 a part comes after its lead-in, and every form of output names it", async () => {
  expect((await get("第1の2(1)ロ")).text).toBe(
    "第1章　総則\n第1　通則\n（乙の範囲）\n2　乙は次による。\n(1)　丙とする。\nロ　戊",
  );
  expect(await get("2-1", { format: "markdown" })).toContain("該当箇所: 2-1");
  const { stdout } = await user.run(`get ${GUIDELINE} 2-1 --text`);
  expect(stdout).toContain("子を調べる");
  expect(stdout).not.toContain("丑");
  const item = await user.json("get 法基通9-2-32(2)");
  expect(item).toMatchObject({ citation: "法基通9-2-32", address: "(2)" });
  expect(item.text.match(/^[(（]\d/gm)).toHaveLength(1);
});

test("SPEC-NTA-GET-ANY-021 an absent address lists the nearest, and an ambiguous one its candidates", async () => {
  expect(await get("99-99")).toMatchObject({ code: "ARTICLE_NOT_FOUND", available_addresses: ["2-1", "2-2"] });
  expect((await user.run("get 法基通9-2-32(9)")).code).toBe(1);
  for (const typed of ["1", "2-2(1)"]) {
    const { code, candidates } = await get(typed);
    expect([code, candidates.length]).toEqual(["INVALID_ARGUMENT", 2]);
    for (const { citation, address } of candidates)
      expect(await mcp.call("nta_get", { citation })).toMatchObject({ address });
  }
});
