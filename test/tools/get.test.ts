import { expect, test } from "bun:test";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { addListed, JIMU_INDEX, PDF } from "./fixtures.ts";

const get = (citation, more) => mcp.call("nta_get", { citation, ...more });

const user = await loadedWorkspace();
const mcp = await user.serve();

test.each([
  ["法基通９－２－３２", "法基通9-2-32"],
  ["法人税基本通達9-2-32(1)", "法基通9-2-32"],
  ["（法人税基本通達 9-2-32）。", "法基通9-2-32"],
  ["法基通9-2-32《法人税法第34条の退職給与》", "法基通9-2-32"],
  ["所基通36・37共-1", "所基通36・37共-1"],
  ["徴基通第47条関係5", "徴基通47-5"],
  ["法人税基本通達 第9章第2節 9-2-32", "法基通9-2-32"],
  ["法基通九-二-三二", "法基通9-2-32"],
  ["所基通36~37共-1", "所基通36・37共-1"],
  ["措通（譲）33の3-2", "措通譲渡33の3-2"],
  ["措通（譲）33ノ3-2", "措通譲渡33の3-2"],
  ["措通（譲）33ﾉ三-2", "措通譲渡33の3-2"],
  ["評価通達第25-2項", "評基通25-2"],
  ["措通33の3-2", "措通譲渡33の3-2"],
])("SPEC-NTA-GET-ANY-001 %s", async (typed, citation) => expect(await get(typed)).toMatchObject({ citation }));

test.each(["1211-1", "No.1211-1", "タックスアンサーＮｏ．１２１１－１"])("SPEC-NTA-GET-ANY-002 %s", async (typed) =>
  expect(await get(typed)).toMatchObject({ citation: "No.1211-1" }),
);

test("SPEC-NTA-GET-ANY-003 an address opens its document, or all the clauses of its page", async () => {
  expect((await get("https://www.nta.go.jp/taxes/shiraberu/taxanswer/shotoku/1120.htm#top")).citation).toBe("No.1120");
  const page = await get((await get("法基通9-2-32")).sourceUrl);
  expect(page.documents.map(({ citation }) => citation)).toEqual(["法基通9-2-1", "法基通9-2-9", "法基通9-2-32"]);
  expect(page.citation).toBe(page.sourceUrl);
  expect(page).not.toContainKey("clauseNumber");
  expect((await get("/law/shitsugi/shohi/02/19.htm")).citation).toBe("質疑応答事例 shohi/02/19");
  expect(page.text).toContain("社宅");
});

test("SPEC-NTA-GET-ANY-004 the text comes with its surroundings and a reference", async () => {
  const clause = await get("法基通9-2-32");
  expect(clause).toMatchObject({
    text: expect.stringContaining("常勤の役員が非常勤になったこと"),
    previous: { citation: "法基通9-2-9" },
    next: { citation: "法基通9-4-1" },
    cites: [{ citation: "法基通9-2-1" }],
  });
  expect(clause.place[0]).toBe("法人税基本通達");
  expect(clause.place.at(-1)).toContain("給与等");
  expect(clause.reference).toMatch(/^国税庁 法人税基本通達9-2-32「.+」（http.+、\d+年\d+月\d+日取得）$/);
  expect((await get(clause.reference)).citation).toBe("法基通9-2-32");
  expect((await get("No.5211")).cites.map(({ citation }) => citation)).toEqual([
    "法人税法第34条",
    "法基通9-2-1",
    "法基通9-2-9",
    "法基通9-2-32",
  ]);
});

async function everyCitationOpens(owner) {
  const citations = corpusOf(owner.db).map(({ citation }) => citation);
  const { call } = await owner.serve();
  const opened = [];
  for (let at = 0; at < citations.length; at += 100) {
    const answers = await Promise.all(citations.slice(at, at + 100).map((citation) => call("nta_get", { citation })));
    opened.push(...answers.map(({ citation }) => citation));
  }
  expect(opened).toEqual(citations);
  const checked = (await owner.json("verify", { stdin: citations.join("を参照。\n") })).citations;
  expect(checked.map(({ citation }) => citation)).toEqual(citations);
  expect(new Set(checked.map(({ status }) => status))).toEqual(new Set(["found", "deleted"]));
}

test("SPEC-NTA-GET-ANY-005 every citation opens and verifies", () => everyCitationOpens(user));

test.skipIf(!hasReplica)(
  "SPEC-NTA-GET-ANY-005 on the replica",
  async () => everyCitationOpens(await replicaWorkspace()),
  180_000,
);

test.each([
  ["旧法人税法第35条", "OUT_OF_SCOPE"],
  ["法法34", "DOC_NOT_FOUND"],
  ["法基通9-2-99", "ARTICLE_NOT_FOUND"],
  ["法基通あいう", "INVALID_ARGUMENT"],
  ["社員旅行", "INVALID_ARGUMENT"],
])("SPEC-NTA-GET-ANY-006 %s", async (typed, code) => expect(await get(typed)).toMatchObject({ code }));

test("SPEC-NTA-GET-ANY-006 only a number can be denied for certain", async () => {
  const named = (clause) => mcp.call("nta_get_tsutatsu", { name: "評基通", clause, format: "json" });
  expect(await named("25-2項")).toMatchObject({ citation: "評基通25-2" });
  for (const answer of [await named("あいう"), await get("評基通付表99"), await get("措通40-1")])
    expect(answer).toMatchObject({ code: "ARTICLE_NOT_FOUND", certain: false });
});

test.skipIf(!hasReplica)(
  "SPEC-NTA-GET-ANY-007 a table opens by its title, and a repealed one says so",
  async () => {
    const replica = await replicaWorkspace();
    expect((await replica.json("get 評基通奥行価格補正率表")).citation).toBe("評基通付表1");
    expect((await replica.json("get 評基通付表10")).standing).toBe("deleted");
  },
  180_000,
);

test("SPEC-NTA-GET-ANY-007 a repealed clause says so", async () => {
  expect((await get("所基通36-29")).standing).toBe("deleted");
});

test("SPEC-NTA-GET-ANY-008 the shell and MCP agree", async () => {
  expect(await user.json("get 所基通36-30")).toEqual(await get("所基通36-30"));
  expect(await get("所基通36-30", { format: "markdown" })).toStartWith("# 所基通36-30 ");
});

test("SPEC-NTA-GET-ANY-009 a document that is only a PDF leads to its text, or says why there is none", async () => {
  const site = sampleSite();
  addListed(site, JIMU_INDEX, "/law/jimu-unei/pdf/kansa.pdf", PDF, "監査の指針（PDF/90KB）");
  const { call } = await (await loadedWorkspace(site, "download jimu-unei")).serve();
  const { text, content_notes, next_actions } = await call("nta_get", { citation: "事務運営指針 pdf/kansa" });
  expect([text, content_notes]).toEqual(["", ["この文書の本文は、添付の PDF にあります。"]]);
  expect(next_actions).toMatchObject([
    { action: "nta_get", example: { citation: `${site.url}/law/jimu-unei/pdf/kansa.pdf` } },
  ]);
  site.intercept = () => new Response("", { status: 404 });
  const unread = await call("nta_get", next_actions[0].example);
  expect(unread.content_notes[0]).toMatch(/PDF を取得できなかった.*サイトにありません/);
  expect(unread.next_actions).toBeUndefined();
});
