import { expect, test } from "bun:test";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pdfOf, typeset } from "../../src/demo/pdf.ts";
import { loadedLawUser, OFFLINE } from "../law/service.ts";
import { loadedWorkspace } from "../support/sample.ts";

const user = await loadedWorkspace();
const lawUser = await loadedLawUser();
const mcp = await user.serve();
const verify = (text) => mcp.call("nta_verify_citations", { text });
const statuses = async (text) => (await verify(text)).citations.map(({ status }) => status).join(" ");
const urlOf = async (citation) => (await mcp.call("nta_get", { citation })).sourceUrl;

test("SPEC-NTA-VERIFY-007 what was not checked is not approved", async () => {
  const stdin = "所基通36-30と最高裁令和4年4月19日判決による。";
  expect(await user.run("verify", { stdin })).toMatchObject({
    code: 3,
    json: { ok: false, verdict: "unchecked", faults: 0, unchecked: 1 },
  });
  expect(await user.run("verify --allow-unchecked", { stdin })).toMatchObject({ code: 0, json: { ok: false } });
  const faulty = await user.run("verify --allow-unchecked --text", { stdin: `${stdin}所基通36-31` });
  expect([faulty.code, faulty.stdout.split("\n")[0]]).toEqual([
    1,
    "誤りがあります: 引用 3 件（誤り 1、未確認 1、確認済み 1）",
  ]);
});

test.each([
  ["東京地判平成29年1月12日", "out_of_scope"],
  ["日米租税条約を参照。", "out_of_scope"],
  ["週刊税務通信 No.1120", "out_of_scope"],
  ["https://example.com/tax", "out_of_scope"],
  ["判例では認められている。", "out_of_scope"],
  ["個別通達「在宅勤務の費用の取扱いについて」による。", "out_of_scope"],
  ["「旅行の費用は全額を給与とする」とされている。", "out_of_scope"],
  ["最高裁令和3年2月30日判決", "out_of_scope not_found"],
  ["最高裁平成32年6月10日判決", "out_of_scope not_found"],
  ["就業規則第5条と契約書第8条の「保証金の20%を償却する」という条項", ""],
])("SPEC-NTA-VERIFY-011 %s", async (text, expected) => expect(await statuses(text)).toBe(expected));

test.each([
  ["法基通9-2-32（分掌変更と退職給与）", "found"],
  ["法基通9-2-32（交際費等の範囲と寄附金の区分）", "title_mismatch"],
  ["No.2603「住宅ローン控除の適用要件について」", "title_mismatch"],
  ["法基通9-2-32（2025年改正）", "found"],
  ["質疑応答事例「仮想空間で売る衣装の事業区分」", "not_found"],
])("SPEC-NTA-VERIFY-012 %s", async (text, expected) => expect(await statuses(text)).toBe(expected));

test("SPEC-NTA-VERIFY-012 a title alone finds its document, and a link must lead where its label says", async () => {
  const { title } = await mcp.call("nta_get", { citation: "No.2603" });
  expect((await verify(`タックスアンサー「${title}」`)).citations).toMatchObject([
    { citation: "No.2603", status: "found" },
  ]);
  expect(await statuses(`[No.2603](${await urlOf("No.2603")})`)).toBe("found found");
  expect(await statuses(`[No.2603](${await urlOf("No.1120")})`)).toBe("found title_mismatch");
  expect(await statuses(`[${title}](${await urlOf("No.1120")})`)).toBe("title_mismatch");
});

test.each([
  ["法基通9-2-32の3要件", "found"],
  ["法基通9-2-32(1)、(7)", "not_found"],
  ["法基通9-2-32（注）5", "not_found"],
  ["法基通9-2-32を見る。同通達(7)も同じ。", "found not_found"],
  ["法人税基本通達\n- 9-2-32 分掌変更\n- 9-2-33 次", "found not_found"],
  ["法人税通達9-2-33", "not_found"],
])("SPEC-NTA-VERIFY-013 %j", async (text, expected) => expect(await statuses(text)).toBe(expected));

test("SPEC-NTA-VERIFY-013 words of one item are not another's", async () => {
  const words = (await mcp.call("nta_get", { citation: "法基通9-2-32(2)" })).text
    .split("\n")
    .at(-1)
    .replace(/^\S+\s/, "");
  expect(await statuses(`法基通9-2-32(2)は「${words}（下線は筆者）」と定める。`)).toBe("found");
  expect((await verify(`法基通9-2-32(1)は「${words}」と定める。`)).citations).toMatchObject([
    { status: "quote_mismatch", note: expect.stringContaining("(2)") },
  ]);
});

test("SPEC-NTA-VERIFY-013 同条 goes on with the last article", async () => {
  const stdin = "法法34①を見る。同条第2項と同条第15項も見る。";
  expect((await lawUser.json("verify", { stdin })).citations).toMatchObject([
    { address: "第1項" },
    { address: "第2項" },
    { status: "not_found" },
  ]);
});

test("SPEC-NTA-VERIFY-014 a Word file, with a table, a footnote and a tracked deletion", async () => {
  copyFileSync(join(import.meta.dir, "memo.docx"), join(user.home, "memo.docx"));
  expect((await user.json("verify memo.docx")).citations).toMatchObject([
    { citation: "法基通9-2-33", status: "not_found", line: 2 },
    { citation: "所基通36-30", status: "quote_mismatch", line: 3 },
    { citation: "所基通36-30", status: "found", line: 5, quote: expect.stringContaining("差し支えない") },
  ]);
});

test("SPEC-NTA-VERIFY-014 a PDF gives pages, and one with an unread page is refused", async () => {
  const { sheets } = typeset(
    [{ text: "所基通36-30による。" }, { text: "続き", opensPage: true }, { text: "法基通9-2-33による。" }],
    () => "",
  );
  expect((await user.json("verify", { stdin: pdfOf(sheets) })).citations).toMatchObject([
    { status: "found", page: 1, line: 1 },
    { status: "not_found", page: 2, line: 2 },
  ]);
  const scanned = pdfOf([sheets[0], { ...sheets[0], texts: [] }]);
  expect(await user.run("verify", { stdin: scanned })).toMatchObject({
    code: 2,
    json: { error: expect.stringContaining("2 ページ目") },
  });
});

test("SPEC-NTA-VERIFY-014 HTML keeps its lines, and other formats are named", async () => {
  const html = "<html><body>\n<p><b>法人税基本通達</b>9&#45;2-33</p>\n<script>法基通9-2-99</script></body></html>";
  expect((await verify(html)).citations).toMatchObject([{ citation: "法基通9-2-33", line: 2 }]);
  for (const [name, bytes] of [
    ["rtf", Buffer.from("{\\rtf1\\ansi x}")],
    [".doc", Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.alloc(600)])],
    ["gz", Bun.gzipSync("所基通36-30")],
  ]) {
    writeFileSync(join(user.home, "memo"), bytes);
    expect(await user.run("verify memo")).toMatchObject({ code: 2, json: { error: expect.stringContaining(name) } });
  }
});

test("SPEC-NTA-VERIFY-015 a statute as it stood on a day", async () => {
  const stdin = "法法34②は「のうち500万円」と定める。";
  expect(await lawUser.json("verify", { stdin })).toMatchObject({
    verdict: "faulty",
    freshness: { staleness: "fresh" },
  });
  expect((await lawUser.json("verify --as-of 2024-03-31", { stdin, ...OFFLINE })).verdict).toBe("unchecked");
  expect(await lawUser.json("verify --as-of 2024-03-31", { stdin })).toMatchObject({
    ok: true,
    as_of: "2024-03-31",
    citations: [{ revision: { enforced_on: "2020-04-01" } }],
  });
  expect((await lawUser.json("verify --as-of 2024-03-31", { stdin: "法法999" })).verdict).toBe("faulty");
  expect((await lawUser.run("verify --as-of 2001-01-01", { stdin })).code).toBe(2);
});

test("SPEC-NTA-VERIFY-016 what is past the limit is reported", async () => {
  const stdin = Array.from({ length: 20_002 }, (_, at) => `https://example.com/${at}`).join("\n");
  const { count, citations } = await user.json("verify", { stdin });
  expect([count, citations.length]).toEqual([20_001, 20_001]);
  expect(citations.at(-1)).toMatchObject({
    line: 20_001,
    status: "out_of_scope",
    note: expect.stringContaining("多すぎ"),
  });
});
