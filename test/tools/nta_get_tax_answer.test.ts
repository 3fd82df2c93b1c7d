import { expect, test } from "bun:test";
import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import { index, page, table } from "../../src/demo/markup.ts";
import { sampleSite } from "../support/sample.ts";
import { ANSWER_INDEX } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";
import { expectBlankRefused, expectRefused, expectSiteFailures, ISO_TIME, LISTED } from "./checks.ts";
import { ANSWERS, addAnswer, addListed, newUser, plainUser } from "./fixtures.ts";
import { expectFromDb, expectMarkedWithdrawn } from "./getter-checks.ts";

const TOOL = "nta_get_tax_answer";
const plain = await plainUser();
const get = (no, user = plain) => user.call(TOOL, { no, format: "json" });

test("SPEC-NTA-GET-TAX-ANSWER-001 a number has four digits, and perhaps a branch", async () => {
  expect((await get("1211-1")).taxAnswer.no).toBe("1211-1");
  for (const no of ["112", "11200", "abcd", "1120-", "../1120"]) await expectRefused(TOOL, { no }, "no");
});

test("SPEC-NTA-GET-TAX-ANSWER-004 a stored article comes from the DB", () => expectFromDb(TOOL, { no: "1120" }));

test("SPEC-NTA-GET-TAX-ANSWER-003 SPEC-NTA-GET-TAX-ANSWER-005 SPEC-NTA-GET-TAX-ANSWER-006 SPEC-NTA-GET-TAX-ANSWER-011 an article is fetched from the folder in the index, and written back", async () => {
  const user = await newUser();
  const live = await get("2603", user);
  expect(live.source).toBe("live");
  expect(await get("2603", user)).toEqual({ ...live, source: "db" });
  expect(user.site.requests).toEqual(["/robots.txt", ANSWER_INDEX, `${ANSWERS}/gensen/2603.htm`]);
  expect(await user.call("nta_search_tax_answer", { keyword: "レクリエーション" })).toMatchObject({
    results: [{ docId: "2603", taxonomy: "gensen" }],
    coverage: { complete: false, unread_pages: 5 },
  });
});

test("SPEC-NTA-GET-TAX-ANSWER-007 Markdown has the title, the date and tax, the sections and the source", async () => {
  const markdown = await plain.call(TOOL, { no: "1120" });
  expect(markdown).toStartWith(
    "# No.1120 医療費を支払ったとき（医療費控除）【見本】\n\n> 法令時点: 令和8年4月1日現在法令等\n\n> 対象税目: 所得税\n\n## 概要\n\n",
  );
  expect(markdown).toMatch(
    /### 手続\n.*---\n\n出典: http.*1120\.htm\n取得: .*\n取得元: ローカル DB\n\n> タックスアンサーは/s,
  );
  expect(await (await newUser()).call(TOOL, { no: "5211" })).toMatch(/\| 毎月同じ額 \| 不要 \|.*取得元: 国税庁サイト/s);
});

test("SPEC-NTA-GET-TAX-ANSWER-008 JSON has the article's facts and sections", async () => {
  const response = await get("1120");
  expect(response.taxAnswer).toEqual({
    no: "1120",
    title: "医療費を支払ったとき（医療費控除）【見本】",
    effectiveDate: "令和8年4月1日現在法令等",
    basisDate: "2026-04-01",
    taxCategory: "所得税",
    sections: [
      { heading: "概要", level: 2, paragraphs: ["家族のために支払った医療費が多い年は、医療費控除を受けられます。"] },
      { heading: "手続", level: 3, paragraphs: ["確定申告書に明細書を付けます。e-Taxでも提出できます。"] },
      { heading: "根拠法令等", level: 2, paragraphs: ["所法73、所基通73-3"] },
    ],
    contact: "見本のため、窓口はありません。",
    sourceUrl: `${plain.site.url}${ANSWERS}/shotoku/1120.htm`,
    fetchedAt: ISO_TIME,
  });
  expect(response.legal_status.binds_tax_office).toBeFalse();
  expect(response).not.toHaveProperty("next_actions");
});

test("SPEC-NTA-GET-TAX-ANSWER-009 an article that left the index is marked", () =>
  expectMarkedWithdrawn(TOOL, { no: "9001" }));

test("SPEC-NTA-GET-TAX-ANSWER-012 a blank number is refused", () => expectBlankRefused(TOOL, "no"));

test("SPEC-NTA-GET-TAX-ANSWER-013 a number that the index lacks, or whose page is dead, is not found", async () => {
  const user = await newUser();
  const notFound = { code: "DOC_NOT_FOUND", retryable: false, next_actions: [{ action: "nta_search_tax_answer" }] };
  const unlisted = await get("9999", user);
  expect(unlisted).toMatchObject(notFound);
  expect(unlisted.detail).toEqual({ url: user.site.url + ANSWER_INDEX });
  expect(user.site.requests).toEqual(["/robots.txt", ANSWER_INDEX]);
  const path = `${ANSWERS}/shotoku/1120.htm`;
  user.site.pages.delete(path);
  expect(await get("1120", user)).toMatchObject({ ...notFound, detail: { status: 404, url: user.site.url + path } });
});

test("SPEC-NTA-GET-TAX-ANSWER-014 a failure of the site has its code", () =>
  expectSiteFailures(TOOL, { no: "1120" }, `${ANSWERS}/shotoku/1120.htm`));

test.each([" １２１１－１　", "1211ー1"])("SPEC-NTA-GET-TAX-ANSWER-015 %s is folded", async (no) => {
  expect((await get(no)).taxAnswer.no).toBe("1211-1");
});

test("SPEC-NTA-GET-TAX-ANSWER-016 the stored index serves known numbers, and an unknown one revalidates it once", async () => {
  const user = await newUser();
  await get("1120", user);
  const asked = [];
  user.site.intercept = (path, request) => void asked.push([basename(path), request.headers.has("If-None-Match")]);
  await get("1122", user);
  addAnswer(user.site, "8001", "新しい記事", "加わりました。");
  expect((await get("8001", user)).source).toBe("live");
  expect(asked).toEqual([
    ["1122.htm", false],
    ["code", true],
    ["8001.htm", false],
  ]);
});

test("SPEC-NTA-GET-TAX-ANSWER-017 a failure of the index names the index", () =>
  expectSiteFailures(TOOL, { no: "1120" }, ANSWER_INDEX));

test("SPEC-NTA-GET-TAX-ANSWER-017 an index without articles is an error, and does not replace the stored one", async () => {
  const user = await newUser();
  await get("1120", user);
  user.site.pages.set(ANSWER_INDEX, index("整備中", []));
  expect(await get("9999", user)).toMatchObject({ code: "INTERNAL_ERROR", retryable: false });
  expect((await get("1122", user)).source).toBe("live");
  expect(await get("1120", user)).toMatchObject(LISTED);
});

test("SPEC-NTA-GET-TAX-ANSWER-018 what cannot be stored is still answered, and the server logs why", async () => {
  const user = workspace({ site: sampleSite() });
  mkdirSync(user.db);
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: TOOL, arguments: { no: "1120" } } };
  const { json, stderr } = await user.run("serve", { stdin: `${JSON.stringify(request)}\n` });
  expect(json.result.content[0].text).toStartWith("# No.1120");
  expect(JSON.parse(stderr.trim().split("\n").at(-1))).toMatchObject({
    level: "warn",
    meta: { db_path: "~/nta.db", error: { name: expect.any(String), message: expect.any(String) } },
  });
});

test("SPEC-NTA-GET-TAX-ANSWER-019 sections are cut at h2 and h3, wherever 対象税目 stands", async () => {
  const user = await newUser();
  const body = `<p>前書き</p><h2>空の節</h2><h2>親</h2><h3>子</h3><h4>孫</h4>${table([["区分", "税率"]])}<h2>対象税目</h2><p>印紙税</p>`;
  addListed(user.site, ANSWER_INDEX, `${ANSWERS}/inshi/7000.htm`, page("No.7000 節の形", body));
  const { taxAnswer: article } = await get("7000", user);
  expect(article).toMatchObject({ effectiveDate: null, basisDate: null, taxCategory: "印紙税" });
  expect(article.sections).toEqual([
    { heading: "本文", level: 2, paragraphs: ["前書き"] },
    { heading: "親", level: 2, paragraphs: [] },
    { heading: "子", level: 3, paragraphs: ["孫", "区分 | 税率"] },
  ]);
});
