import { expect, setDefaultTimeout, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { table } from "../../src/demo/markup.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";
import { citations, getterCall } from "./checks.ts";
import { ANSWERS, addAnswer, newUser, plainUser, richUser, serving } from "./fixtures.ts";

// The first test that needs the replica waits for its download.
setDefaultTimeout(180_000);

async function expectEveryIdToOpen({ json, call }) {
  const { documents, appendices } = await json("list all");
  const unopened = [];
  for (const document of [...documents, ...appendices]) {
    const [tool, args] = getterCall(document);
    const { citation, source } = await call(tool, { ...args, format: "json" });
    if (citation !== document.citation || source !== "db") unopened.push(document.citation);
  }
  expect(unopened).toEqual([]);
  return [...documents, ...appendices];
}

test("SPEC-NTA-DOCUMENTS-001 every id that list prints opens, even one of an unusual form", async () => {
  const documents = await expectEveryIdToOpen(await richUser());
  expect(citations(documents)).toContainValues([
    "改正通達 shohi/0026_A",
    "質疑応答事例 hojin/21/11_3",
    "評基通旧通達第2号からの移行",
  ]);
});

test.skipIf(!hasReplica)("SPEC-NTA-DOCUMENTS-001 every id of the replica opens", async () => {
  expect((await expectEveryIdToOpen(await serving(await replicaWorkspace()))).length).toBeGreaterThan(12_000);
});

test.each([
  ["nta_get_tax_answer", { no: "No.1120", format: "json" }],
  ["nta_get_jimu_unei", { docId: "事務運営指針 shotoku/shinkoku/170331", format: "json" }],
  ["nta_inspect_pdf_meta", { docId: "No.6498", docType: "tax-answer" }],
])("SPEC-NTA-DOCUMENTS-001 %s takes a citation as the id", async (tool, args) => {
  expect((await (await plainUser()).call(tool, args)).citation).toBe(args.no ?? args.docId);
});

test.each([
  ["nta_search", { keyword: "見本", limit: 3, kind: "qa,kaisei" }],
  ["nta_search", { keyword: "前文 基本方針" }],
  ["nta_search_tax_answer", { keyword: "住宅借入金" }],
  ["nta_get_tsutatsu", { name: "猫基通", clause: "1-1" }],
  ["nta_get_tsutatsu", { name: "法基通", clause: "9-2-2" }],
  ["nta_get_tax_answer", { no: "9999" }],
  ["nta_get_qa", { topic: "shohi", category: "2", id: "19", format: "json" }],
  ["nta_get_qa", { topic: "shohi", category: "99", id: "99" }],
])("SPEC-NTA-DOCUMENTS-002 what %s suggests after %j runs as it is", async (tool, args) => {
  const { call } = await serving(copyOf(await richUser()));
  const ours = (await call(tool, args)).next_actions.filter(({ action }) => action.startsWith("nta_"));
  expect(ours).not.toBeEmpty();
  for (const { action, example } of ours) expect((await call(action, example)).code).toBeUndefined();
});

test("SPEC-NTA-DOCUMENTS-003 a page's text renders as it was written", async () => {
  const texts = [
    "<script>x</script> と <1@example.com>",
    "[押す](javascript:x) ![絵](x.png)",
    "[a]: /x",
    "*強* _強_ `符` ~消~ \\ &copy;",
    "# 見出し",
    "> 引用",
    "- 項目",
    "+ 項目",
    "1. 項目",
    "2) 項目",
    "---",
    "上の行\n=",
    "上の行\n-",
    "左 | 右\n-|-",
  ];
  const inHtml = (text) => Bun.escapeHTML(text).replaceAll("\n", "<br>");
  const user = await newUser();
  addAnswer(
    user.site,
    "9100",
    "記号 *の* 記事",
    ...texts.map((text) => `<p>${inHtml(text)}</p>`),
    table([
      ["a|b", "-"],
      ["&lt;i&gt;", "上<br>下"],
    ]),
  );
  const html = Bun.markdown.html(await user.call("nta_get_tax_answer", { no: "9100" }));
  for (const text of texts) expect(html).toContain(`<p>${Bun.escapeHTML(text)}</p>`);
  expect(html).toContain("記号 *の* 記事");
  expect(html).toMatch(/<th>a\|b<\/th>\s*<th>-<\/th>.*<td>&lt;i&gt;<\/td>\s*<td>上<br>下<\/td>/s);
});

test("SPEC-NTA-DOCUMENTS-004 a page that has died keeps its text, with a note", async () => {
  const user = await loadedWorkspace(sampleSite(), "download tax-answer");
  const before = await user.json("get tax-answer 1120");
  user.site.pages.delete(`${ANSWERS}/shotoku/1120.htm`);
  await user.run("download tax-answer");
  expect(await user.json("get tax-answer 1120")).toEqual({
    ...before,
    content_notes: [expect.stringContaining("リンク切れ")],
  });
});

const LIVE = ["get tsutatsu 消基通 5-1-9", "get tax-answer 1120", "get qa shohi/02/19"];

test.each(LIVE)("SPEC-NTA-DOCUMENTS-005 %s answers though the DB cannot be opened", async (words) => {
  const user = workspace({ site: sampleSite() });
  writeFileSync(user.db, "メモ");
  expect((await user.json(words)).source).toBe("live");
  expect(readFileSync(user.db, "utf8")).toBe("メモ");
});

test.each(LIVE)("SPEC-NTA-DOCUMENTS-006 %s writes nothing to a DB of another host", async (words) => {
  const user = await loadedWorkspace(sampleSite(), "download jimu-unei");
  const before = readFileSync(user.db);
  const env = { HOUKI_NTA_BASE_URL: user.site.url.replace("127.0.0.1", "localhost") };
  expect((await user.json(words, { env })).source).toBe("live");
  expect(readFileSync(user.db).equals(before)).toBeTrue();
});
