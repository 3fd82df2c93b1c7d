import { expect, test } from "bun:test";
import { join } from "node:path";
import { clause } from "../../src/demo/markup.ts";
import { KIND_NAMES } from "../../src/sources/index.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { CONTENTS } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";
import { deadPageUser, everyKindUser, walk, wholePlace } from "./browsing.ts";
import { addSection, HOJIN, serving } from "./fixtures.ts";

const user = await everyKindUser();
const browse = (place) => user.call("nta_browse", { place });
const namesIn = ({ entries }) => entries.map((entry) => entry.citation ?? entry.browse);

test("SPEC-NTA-BROWSE-001 the shelves are every kind and book, with what is not downloaded", async () => {
  const { json } = await loadedWorkspace(sampleSite(), "download tsutatsu --book 法基通");
  const { entries, complete } = await json("browse");
  const shelf = (name) => entries.find(({ browse }) => browse === name);
  expect(entries.filter(({ type }) => type === "kind").map(({ browse }) => browse)).toEqual(KIND_NAMES);
  expect(complete).toBe(false);
  expect(shelf("法基通")).toMatchObject({ type: "book", title: "法人税基本通達", complete: true });
  expect(shelf("法基通").count).toBeGreaterThan(0);
  expect(shelf("法基通").download).toBeUndefined();
  expect(shelf("所基通")).toMatchObject({ count: 0, complete: false });
  expect(shelf("所基通").download).toContain("download tsutatsu --book=所基通");
  expect(shelf("qa").download).toContain("download qa");
  for (const name of ["所法", "インボイスQ&A"]) expect(shelf(name)).toMatchObject({ type: "book", count: 0 });
});

async function expectAllReached({ json, call }) {
  const { documents, appendices } = await json("list all");
  const all = [...documents, ...appendices].map(({ citation }) => citation);
  expect([...(await walk(call))].sort()).toEqual(all.sort());
}

test("SPEC-NTA-BROWSE-002 a walk from the shelves reaches every document", () => expectAllReached(user));

test.skipIf(!hasReplica)(
  "SPEC-NTA-BROWSE-002 on the replica",
  async () => expectAllReached(await serving(await replicaWorkspace())),
  180_000,
);

test.each([
  ["法基通 9-2", "法基通 第9章 第2節"],
  ["法基通９－２", "法基通 第9章 第2節"],
  ["法基通九-二", "法基通 第9章 第2節"],
  ["法人税基本通達 第9章第2節", "法基通 第9章 第2節"],
  ["法人税基本通達　第九章　第二節", "法基通 第9章 第2節"],
  ["通達 法基通 9章2節", "法基通 第9章 第2節"],
  ["法基通 給与等", "法基通 第9章 第2節"],
  ["法基通 9", "法基通 第9章"],
  ["法基通 9 第4節", "法基通 第9章 第4節"],
  ["所基通 36", "所基通 第1章 法第36条"],
  ["所基通 第36条関係", "所基通 第1章 法第36条"],
  ["法人税法第一編第三章", "法法 第1編 第3章"],
  ["法法 第３章", "法法 第1編 第3章"],
  ["法法 平28法15附則", "法法 附則 平28法15"],
  ["タックスアンサー 所得税", "tax-answer shotoku"],
  ["裁決事例集No.125", "saiketsu 巻別 125"],
  ["裁決 125", "saiketsu 巻別 125"],
  ["インボイスQA", "インボイスQ&A"],
])("SPEC-NTA-BROWSE-003 %s", async (typed, place) => expect(await browse(typed)).toMatchObject({ browse: place }));

test("SPEC-NTA-BROWSE-004 documents come in order, with their dates and standing", async () => {
  const section = await browse("所基通 36");
  expect(namesIn(section)).toEqual(["所基通36-21", "所基通36-29", "所基通36-30"]);
  expect(section.entries.map(({ standing }) => standing)).toEqual([undefined, "deleted", undefined]);
  expect(section.path.map(({ browse }) => browse)).toEqual(["tsutatsu", "所基通", "所基通 第1章"]);
  expect((await browse("裁決 125")).entries[0]).toMatchObject({ citation: "裁決 125/01", date: "2021-11-05" });
  expect((await browse("法法 第3章")).entries[0]).toMatchObject({ citation: "法法34", date: "2024-04-01" });
  const { stdout } = await user.run("browse 所基通 36 --text");
  expect(stdout).toMatch(/所基通36-29.*削除済み/);
  expect(stdout).toContain("houki-nta get 所基通 第1章 法第36条 --text");
});

test("SPEC-NTA-BROWSE-005 each kind has its own arrangement", async () => {
  expect(namesIn(await browse("法法"))).toEqual(["法法目次", "法法 第1編", "法法 附則", "法法 別表"]);
  expect(namesIn(await browse("法法 附則"))).toEqual(
    ["制定時", "平28法15", "令1法16"].map((each) => `法法 附則 ${each}`),
  );
  expect(namesIn(await browse("裁決"))).toEqual(["saiketsu 税目別", "saiketsu 巻別"]);
  expect(namesIn(await browse("qa 法人税 費用の計上 役員"))).toEqual(["質疑応答事例 hojin/02/01"]);
  const chapters = (await browse("インボイスQ&A")).entries.filter(({ type }) => type === "section");
  expect(chapters[0].first).toBe("インボイスQ&A問1");
});

test.each([
  ["法基通9-2-9", "法基通 第9章 第2節"],
  ["法人税法第34条第2項", "法法 第1編 第3章"],
  ["No.1120", "tax-answer shotoku"],
  ["法基通10-1-77", "法基通 第10章 第1節"],
])("SPEC-NTA-BROWSE-006 %s", async (citation, place) => {
  const section = await browse(citation);
  expect(section.browse).toBe(place);
  expect(section.entries.filter(({ current }) => current).map((entry) => entry.citation)).toEqual([
    (await user.call("nta_get", { citation })).citation,
  ]);
});

test("SPEC-NTA-BROWSE-007 an error gives the choices", async () => {
  const choices = ({ code, candidates }) => [code, ...candidates.map(({ browse }) => browse)];
  for (const place of ["法基通 9-3", "法基通 第9章第3節"])
    expect(choices(await browse(place))).toEqual(["ARTICLE_NOT_FOUND", "法基通 第9章 第2節", "法基通 第9章 第4節"]);
  expect(choices(await browse("法基通 通則"))).toEqual([
    "INVALID_ARGUMENT",
    "法基通 第10章 第1節",
    "法基通 第11章 第1節",
  ]);
  expect(choices(await browse("社員旅行"))).toEqual(["INVALID_ARGUMENT", ...KIND_NAMES]);
  expect(await browse("法法 第22編")).toMatchObject({ code: "ARTICLE_NOT_FOUND", certain: true });
  expect((await browse("民法 第1編")).hint).toContain("download law --law=民法");
  expect(await workspace().json("browse")).toMatchObject({ code: "DOC_NOT_FOUND" });
});

test("SPEC-NTA-BROWSE-008 a dead page makes only the places that could have it incomplete", async () => {
  const { json, run } = await deadPageUser();
  const book = await json("browse 法基通");
  expect(book).toMatchObject({ complete: false, missing: [{ title: "第7節　その他の経費", reason: "dead_link" }] });
  expect(book.entries.filter(({ type }) => type === "section").map(({ complete }) => complete)).toEqual([false, true]);
  expect((await json("browse 法基通 9")).entries.map(({ complete }) => complete)).toEqual([true, true]);
  expect(await json("browse 法基通 9-7")).toMatchObject({ code: "ARTICLE_NOT_FOUND", certain: false });
  expect(await json("browse 法基通 10-7")).toMatchObject({ code: "ARTICLE_NOT_FOUND", certain: true });
  expect((await run("browse 法基通 9 --text")).stdout).toContain("未取得: 第7節");
});

test("SPEC-NTA-BROWSE-008 what was only fetched on demand is never complete", async () => {
  const { json } = workspace({ site: sampleSite() });
  await json("get 法基通9-2-32");
  await json("get No.1120");
  for (const place of ["法基通", "法基通 9-2", "tax-answer shotoku"])
    expect(await json(`browse ${place}`)).toMatchObject({ complete: false, note: expect.stringContaining("download") });
});

test("SPEC-NTA-BROWSE-009 a long list comes in pages over MCP, and whole in the shell", async () => {
  const first = await browse("法基通 10-1");
  expect([first.entries.length, first.page, first.pages, first.count]).toEqual([50, 1, 3, 120]);
  expect((await wholePlace(user.call, "法基通 10-1")).entries).toEqual((await user.json("browse 法基通 10-1")).entries);
  expect((await user.json("browse 法基通 10-1 --page 3")).entries).toHaveLength(20);
  expect((await user.json("browse 法基通 10-1 --page 4")).code).toBe("INVALID_ARGUMENT");
});

test("SPEC-NTA-BROWSE-010 the contents follow a download, an import and a page fetched on demand", async () => {
  const site = sampleSite();
  const [own, colleague] = [await loadedWorkspace(site), await loadedWorkspace(site)];
  const chapters = async ({ json }) => (await json("browse 法基通")).entries.flatMap((entry) => entry.browse ?? []);
  addSection(
    site,
    CONTENTS,
    `${HOJIN}/10/01.htm`,
    "第10章　圧縮記帳",
    "第1節　通則",
    clause("10-1-1", "新設", "新しい文。"),
  );
  await own.run("download tsutatsu");
  expect(await chapters(own)).toEqual(["法基通 第9章", "法基通 第10章"]);
  await own.run("export own.snapshot");
  await colleague.run(["import", join(own.home, "own.snapshot")]);
  expect(await chapters(colleague)).toEqual(["法基通 第9章", "法基通 第10章"]);
  site.pages.set("/law/shitsugi/shohi/02/20.htm", site.pages.get("/law/shitsugi/shohi/02/19.htm"));
  await own.run("get qa shohi/02/20");
  expect(namesIn(await own.json("browse qa shohi"))).toContain("質疑応答事例 shohi/02/20");
});
