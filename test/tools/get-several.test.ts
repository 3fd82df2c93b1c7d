import { expect, test } from "bun:test";
import { seededRandom } from "../support/corpus.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";
import { deadPageUser, everyKindUser } from "./browsing.ts";
import { longUser } from "./long-documents.ts";

const user = await everyKindUser();
const get = (citation, more) => user.call("nta_get", { citation, ...more });
const namesIn = ({ documents }) => documents.map(({ citation, address = "" }) => citation + address);
const SECTION = ["法基通9-2-1", "法基通9-2-9", "法基通9-2-32"];
const SALARIES = ["法法34", "法法34の2", "法法35~40", "法法66"];
const VIEWS = [["--text"], ["--format", "markdown"], ["--format", "html"]];

async function expectOpened(typed, citations) {
  const answer = await get(typed);
  expect(answer).toMatchObject({ ok: true, complete: true, failed: [], count: citations.length });
  expect(namesIn(answer)).toEqual(citations);
}

test.each([
  ["法基通9-2", SECTION],
  ["法人税基本通達第九章第二節", SECTION],
  ["法基通 第9章 第2節", SECTION],
  ["所基通36", ["所基通36-21", "所基通36-29", "所基通36-30"]],
  ["法人税法 第1編第3章", SALARIES],
])("SPEC-NTA-GET-ANY-030 %s", expectOpened);

test("SPEC-NTA-GET-ANY-030 each document is as it opens alone, and every view shows them all", async () => {
  const { documents } = await get("所基通36 法法34 No.1120 裁決 125/01");
  for (const document of documents) expect(await get(document.citation)).toMatchObject(document);
  expect(documents[1].standing).toBe("deleted");
  for (const view of VIEWS) {
    const { stdout, code } = await user.run(["get", "所基通36", "法法34", "No.1120", ...view]);
    expect(code).toBe(0);
    for (const { title, sourceUrl } of documents.slice(0, -1))
      for (const each of [title, sourceUrl]) expect(stdout).toContain(each);
  }
});

test.each([
  ["法基通9-2-1～9-2-32", SECTION],
  ["法基通9-2-1~32", SECTION],
  ["法基通９－２－１から９－２－３２まで", SECTION],
  ["法基通9-2-9 ～ 法基通9-4-1", ["法基通9-2-9", "法基通9-2-32", "法基通9-4-1"]],
  ["法基通第9章第2節～第4節", [...SECTION, "法基通9-4-1"]],
  ["法人税法第三十四条から第六十六条まで", SALARIES],
  ["法法22-34", ["法法22", "法法34"]],
  ["インボイスQ&A問1～問2", ["インボイスQ&A問1", "インボイスQ&A問2"]],
])("SPEC-NTA-GET-ANY-031 %s", expectOpened);

test.each([
  ["法法34-2", { citation: "法法34の2" }],
  ["法法35～40", { citation: "法法35~40", standing: "deleted" }],
  ["法法34-66", { code: "INVALID_ARGUMENT", candidates: [{ citation: "法法34～66" }] }],
  ["法基通9-2-32～9-2-1", { code: "INVALID_ARGUMENT" }],
  ["法基通9-2-1～所基通36-30", { code: "INVALID_ARGUMENT" }],
  ["法基通9-2-1～9-2-99", { code: "ARTICLE_NOT_FOUND" }],
])("SPEC-NTA-GET-ANY-031 %s is no range", async (typed, answer) => expect(await get(typed)).toMatchObject(answer));

test.each([
  ["法法34 消法30 法基通9-2-32", ["法法34", "消法30", "法基通9-2-32"]],
  ["法法34、66,消法30", ["法法34", "法法66", "消法30"]],
  ["（法法22、66）", ["法法22", "法法66"]],
  ["法法22及び同法66", ["法法22", "法法66"]],
  ["法基通9-2-9 法34", ["法基通9-2-9", "法法34"]],
  ["法法34①、②", ["法法34第1項", "法法34第2項"]],
  ["法基通9-2-1 9-2-9、32", SECTION],
  ["法基通9-2 9-2-9", SECTION],
  ["所基通36-21、36、37共-1", ["所基通36-21", "所基通36・37共-1"]],
  ["No.1120 2603", ["No.1120", "No.2603"]],
  ["質疑応答事例 shohi/02/19 hojin/01/01", ["質疑応答事例 shohi/02/19", "質疑応答事例 hojin/01/01"]],
  ["インボイスQ&A 問1 問2", ["インボイスQ&A問1", "インボイスQ&A問2"]],
  ["令和3年11月5日裁決 法法34", ["裁決 125/01", "法法34"]],
  [["法法34"], ["法法34"]],
  [
    ["法人税法第34条の適用と、その届出【見本】", "1120"],
    ["質疑応答事例 hojin/02/01", "No.1120"],
  ],
])("SPEC-NTA-GET-ANY-032 %j", expectOpened);

test("SPEC-NTA-GET-ANY-032 any citations, joined in any way, open those documents", async () => {
  const random = seededRandom(17);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const { documents, appendices } = await user.json("list all");
  const all = [...documents, ...appendices]
    .map(({ citation }) => citation)
    .filter((each) => !/^法基通1[01]-/.test(each));
  for (let run = 0; run < 200; run++) {
    const citations = [...new Set([pick(all), pick(all), pick(all)])];
    const typed = citations.join(pick([" ", "、", ", ", "　", "\n"]));
    const answer = await get(typed);
    expect([typed, answer.citation]).toEqual([typed, citations.join("、")]);
  }
});

test.each([
  ["事務運営指針 shotoku/shinkoku/170331 第1章", "事務運営指針 shotoku/shinkoku/170331"],
  ["法人税法 第34条 第2項", "法法34"],
  ["所基通36、37共-1", "所基通36・37共-1"],
  ["法基通9-2-32によれば、退職給与になる。", "法基通9-2-32"],
  ["質疑応答事例 hojin/02/01 法人税法第34条の適用と、その届出【見本】", "質疑応答事例 hojin/02/01"],
  ["令和3年11月5日裁決、裁決事例集No.125 14頁", "裁決 125/01"],
])("SPEC-NTA-GET-ANY-033 %s", async (typed, citation) => {
  const answer = await get(typed);
  expect(answer).toMatchObject({ citation });
  expect(answer).not.toContainKey("failed");
});

test.each([
  ["法基通9-2-9 9-2-99", "法基通9-2-99"],
  ["法基通9-2-9、社員旅行", "社員旅行"],
  ["法基通9-2-9 何とか通9-9", "何とか通9-9"],
  ["質疑応答事例 shohi/02/19 shohi/02/99", "shohi/02/99"],
])("SPEC-NTA-GET-ANY-034 %s", async (typed, citation) => {
  expect(await get(typed)).toMatchObject({ ok: false, complete: false, count: 1, failed: [{ citation }] });
  for (const view of [[], ...VIEWS]) {
    const { stdout, code } = await user.run(["get", typed, ...view]);
    expect([code, stdout.includes(view.length > 0 ? "開けません" : citation)]).toEqual([1, true]);
  }
});

test("SPEC-NTA-GET-ANY-034 when all fail, the error names each", async () => {
  const { code, failed } = await get("法基通9-2-98、9-2-99");
  expect([code, ...failed.map(({ citation }) => citation)]).toEqual([
    "ARTICLE_NOT_FOUND",
    "法基通9-2-98",
    "法基通9-2-99",
  ]);
});

test("SPEC-NTA-GET-ANY-035 a title opens its document, or lists those that share it", async () => {
  for (const title of ["法人税法第34条の適用と、その届出【見本】", "「法人税法第３４条の適用と、その届出【見本】」"])
    expect((await get(title)).citation).toBe("質疑応答事例 hojin/02/01");
  expect((await get("法基通 役員の範囲【見本】")).citation).toBe("法基通9-2-1");
  const { code, candidates } = await get("見出し7【見本】");
  expect([code, ...candidates.map(({ citation }) => citation)]).toEqual([
    "INVALID_ARGUMENT",
    "法基通10-1-7",
    "法基通11-1-7",
  ]);
});

test("SPEC-NTA-GET-ANY-036 a section or a range says what it may lack", async () => {
  const dead = await deadPageUser();
  for (const typed of ["法基通9", "法基通9-4-1～10-1-1"])
    expect(await dead.json(`get ${typed}`)).toMatchObject({ complete: false, missing: [{ reason: "dead_link" }] });
  for (const typed of ["法基通9-2", "法基通9-2-1～9-4-1"])
    expect((await dead.json(`get ${typed}`)).complete).toBe(true);
  const fetched = workspace({ site: sampleSite() });
  await fetched.run("get 法基通9-2-32");
  expect((await fetched.json("get 法基通9-2")).complete).toBe(false);
  for (const view of VIEWS)
    expect((await fetched.run(["get", "法基通9-2", ...view])).stdout).toContain("投入が済んでいない");
});

test("SPEC-NTA-GET-ANY-036 a withdrawn clause is named, and left out", async () => {
  const { site, run, json } = await loadedWorkspace(sampleSite(), "download tsutatsu");
  const path = new URL((await json("get 法基通9-2-9")).sourceUrl).pathname;
  site.edit(path, /(9[-－]2[-－])(<\/strong>.*?)?9(?!\d)/, "$1$210");
  await run("download tsutatsu");
  const section = await json("get 法基通9-2");
  expect(namesIn(section)).toEqual(["法基通9-2-1", "法基通9-2-10", "法基通9-2-32"]);
  expect(section.note).toContain("法基通9-2-9");
});

test("SPEC-NTA-GET-ANY-037 the pages together are all the documents, and none is too long", async () => {
  const { call, json } = await longUser();
  const citation = "法基通10-1 9-2";
  const texts = new Map();
  for (let args = { citation }; args; ) {
    const page = await call("nta_get", args);
    expect(JSON.stringify(page).length).toBeLessThan(35_000);
    for (const each of page.documents) texts.set(each.citation, (texts.get(each.citation) ?? "") + each.text);
    args = page.next_actions?.[0].example;
  }
  const squeezed = (text) => text.replaceAll("\n", "");
  expect([...texts].map(([name, text]) => [name, squeezed(text)])).toEqual(
    (await json(["get", citation])).documents.map((each) => [each.citation, squeezed(each.text)]),
  );
  expect((await call("nta_get", { citation })).documents[0]).toMatchObject({ part: 1, parts: 3 });
  expect(await call("nta_get", { citation, format: "markdown" })).toEndWith("続きは page=2 で取得できます）");
});

test("SPEC-NTA-GET-ANY-038 what cannot be done is refused", async () => {
  expect((await get("法基通10、11")).error).toContain("520 件あり、一度に開ける 500 件を超えます");
  expect((await get("法法34～66", { asOf: "2021-01-01" })).code).toBe("INVALID_ARGUMENT");
  const { documents } = await get("法法34、66", { asOf: "2021-01-01" });
  expect(documents.map(({ revision }) => revision.enforced_on)).toEqual(["2020-04-01", "2020-04-01"]);
});

test("SPEC-NTA-GET-ANY-039 a number that is printed twice names its twin", async () => {
  expect((await get("法基通12-1-1")).content_notes.join()).toContain("法基通12-1-1〔2〕「後の版");
  expect((await get("法基通12-1-1〔2〕")).content_notes.join()).toContain("法基通12-1-1「前の版");
  expect(namesIn(await get("法基通12-1"))).toEqual(["法基通12-1-1", "法基通12-1-1〔2〕"]);
});
