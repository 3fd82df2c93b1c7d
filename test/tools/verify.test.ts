import { expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";

const TRUE_WORDS = "次の表の範囲であれば課税しなくて差し支えない";

const check = async (text) => (await mcp.call("nta_verify_citations", { text })).citations;
const verdicts = (citations) => citations.map(({ citation, status }) => `${citation} ${status}`);

const user = await loadedWorkspace();
const mcp = await user.serve();

test("SPEC-NTA-VERIFY-001 a real citation comes with its real title", async () => {
  expect(await check("# メモ\n\n社宅は所得税基本通達３６－３０とNo.1120による。")).toMatchObject([
    {
      text: "所得税基本通達３６－３０",
      line: 3,
      citation: "所基通36-30",
      title: expect.stringContaining("レクリエーション"),
    },
    { text: "No.1120", line: 3, status: "found" },
  ]);
});

test("SPEC-NTA-VERIFY-001 the text cuts no pair of brackets", async () => {
  const citations = await check(
    "タックスアンサー（No.9998）、「法人税基本通達」の9-2-32、タックスアンサー「No.1120 医療費」",
  );
  expect(citations.map(({ text }) => text)).toEqual([
    "タックスアンサー（No.9998）",
    "「法人税基本通達」の9-2-32",
    "No.1120",
  ]);
});

test("SPEC-NTA-VERIFY-006 a number after a book's name always has an entry", async () => {
  expect(verdicts(await check("法基通第9章。法基通9。法基通9-2-32.5。法基通の3要件。法基通2026年版"))).toEqual([
    "法基通第9章 out_of_scope",
    "法基通9 out_of_scope",
    "法基通9-2-32.5 out_of_scope",
  ]);
});

test.skipIf(!hasReplica)(
  "SPEC-NTA-VERIFY-006 words that a PDF may have are no mismatch, unlike a copy with another number",
  async () => {
    const stdin = `事務運営指針 pdf/01は「正当な理由があると認められる事実として取り扱う」と定める。
No.2603によると、「旅行の期間が3泊4日以内」であることが必要です。`;
    const { citations } = await (await replicaWorkspace()).json("verify", { stdin });
    expect(verdicts(citations)).toEqual(["事務運営指針 pdf/01 not_loaded", "No.2603 quote_mismatch"]);
  },
  180_000,
);

test("SPEC-NTA-VERIFY-002 an invented number or part is not found", async () => {
  expect(await check("法基通9-2-33、法基通9-2-32(7)、法基通9-2-32(2)、タックスアンサーNo.1121")).toMatchObject([
    { status: "not_found", nearest: expect.arrayContaining(["法基通9-2-32"]) },
    {
      status: "not_found",
      nearest: ["法基通9-2-32", "法基通9-2-32(1)", "法基通9-2-32(2)"],
      note: expect.stringContaining("(7)"),
    },
    { status: "found" },
    { status: "not_found", nearest: expect.arrayContaining(["No.1120", "No.1122"]) },
  ]);
});

test("SPEC-NTA-VERIFY-003 repealed and withdrawn documents", async () => {
  const other = await loadedWorkspace();
  other.site.edit("/taxes/shiraberu/taxanswer/code/", /<li><a[^>]*1122.*\n/, "");
  await other.run("download tax-answer");
  const { json, code } = await other.run("verify", { stdin: "所基通36-29、No.1122" });
  expect([verdicts(json.citations), code]).toEqual([["所基通36-29 deleted", "No.1122 withdrawn"], 1]);
});

test("SPEC-NTA-VERIFY-004 every misquotation is reported", async () => {
  const draft = `所基通36-30は「次の表の範囲であれば課税する」とし、「${TRUE_WORDS}」とし、「通院に通常必要な交通費は医療費に含める」とする。`;
  expect(await check(draft)).toMatchObject([
    { status: "quote_mismatch", quote: "次の表の範囲であれば課税する", closest: expect.stringContaining(TRUE_WORDS) },
    { status: "quote_mismatch", found_in: { citation: "所基通73-3" } },
  ]);
});

test("SPEC-NTA-VERIFY-004 a model's answer in Markdown", async () => {
  const { sourceUrl } = await mcp.call("nta_get", { citation: "No.2603" });
  const answer = `## 根拠
1. **所得税基本通達 36-30**（レクリエーションの費用）は、次のように定めています。

   > 使用者が使用人のために行う旅行や……${TRUE_WORDS}。

2. [タックスアンサー No.2603](${sourceUrl})には「5泊6日までで半数以上が参加するなら」とあります。
3. 「役員に社宅を安く貸したときの差額」（法基通9-2-1～9-2-32）も参考になります。

> 肩書がなければ役員には含めない。
> ― 法人税基本通達9-2-1`;
  const citations = await check(answer);
  expect(verdicts(citations)).toEqual([
    "所基通36-30 found",
    "No.2603 quote_mismatch",
    "No.2603 found",
    "法基通9-2-1 found",
    "法基通9-2-32 found",
    "法基通9-2-1 quote_mismatch",
  ]);
  expect(citations[0].quote).toContain(TRUE_WORDS);
});

test("SPEC-NTA-VERIFY-005 an ordinary memo raises no alarm", async () => {
  const memo = `2026-04-01 打合せ（TEL 03-1234-5678、請求書No.9876、登録番号 T1234567890123）
所基通36-30について、社長から「海外旅行でも経費にできる」と質問があった。
所基通36-30は、いわゆる「社員旅行の4泊5日ルール」の根拠である。`;
  const citations = await check(memo);
  expect(verdicts(citations)).toEqual(["所基通36-30 found", "所基通36-30 found"]);
});

test("SPEC-NTA-VERIFY-006 where we cannot tell, we say so", async () => {
  const site = sampleSite();
  site.pages.delete("/law/tsutatsu/kihon/hojin/01/02.htm");
  const other = await loadedWorkspace(site, "download tsutatsu");
  const { json, code } = await other.run("verify", {
    stdin: "法基通9-4-1、評基通25、No.1120、法法34、連基通1-1-1、措通68の88-1",
  });
  expect(json.citations.map(({ status }) => status).join(" ")).toBe(
    "not_loaded not_loaded not_loaded out_of_scope out_of_scope out_of_scope",
  );
  expect(code).toBe(3);
});

test.each([
  ["所基通36-30", 0],
  ["引用のない文章", 0],
  ["所基通36-31", 1],
  ["所基通36-30は「必ず課税する」と定める。", 1],
])("SPEC-NTA-VERIFY-007 %s exits %d", async (stdin, expected) => {
  const { code, json } = await user.run("verify", { stdin });
  expect([code, json.ok]).toEqual([expected, expected === 0]);
});

test("SPEC-NTA-VERIFY-008 as Windows and Word save it", async () => {
  const memo = `\ufeff件名\r\n所得税基本\r\n通達３６－\r\n３０は「次の表の範囲で\r\n　あれば**課税しなくて**差し支えない」とする。\r\n法基通9-2-33`;
  for (const bytes of [Buffer.from(memo), Buffer.from(memo, "utf16le"), Buffer.from(memo, "utf16le").swap16()]) {
    writeFileSync(join(user.home, "memo.txt"), bytes);
    expect((await user.json("verify memo.txt")).citations).toMatchObject([
      { citation: "所基通36-30", line: 2, status: "found", quote: expect.stringContaining("差し支えない") },
      { citation: "法基通9-2-33", line: 6, status: "not_found" },
    ]);
  }
});

test("SPEC-NTA-VERIFY-009 Shift_JIS needs its flag", async () => {
  // 所基通36-30
  const stdin = Buffer.concat([Buffer.from("8f8a8aee92ca", "hex"), Buffer.from("36-30")]);
  expect(verdicts((await user.json("verify --encoding shift_jis", { stdin })).citations)).toEqual([
    "所基通36-30 found",
  ]);
  const { code, json } = await user.run("verify", { stdin });
  expect(code).not.toBe(0);
  expect(json).toMatchObject({ code: "INVALID_ARGUMENT", hint: expect.stringContaining("--encoding shift_jis") });
});

test("SPEC-NTA-VERIFY-009 text in another encoding is refused, and the hint never names the one that failed", async () => {
  const stdin = Buffer.from("所基通36-30による", "utf16le");
  expect((await user.run("verify", { stdin })).json.hint).toContain("--encoding utf-16le");
  writeFileSync(join(user.home, "odd.txt"), Buffer.from("81ff81", "hex"));
  const { json } = await user.run("verify odd.txt --encoding shift_jis");
  expect(json.error).toContain("odd.txt を");
  expect(json.hint).not.toContain("shift_jis");
});

test("SPEC-NTA-VERIFY-010 MCP's pages make up the shell's answer", async () => {
  const text = "所基通36-30による。\n".repeat(250);
  const first = await mcp.call("nta_verify_citations", { text });
  const second = await mcp.call("nta_verify_citations", { text, page: 2 });
  expect(first).toMatchObject({ count: 250, pages: 2 });
  expect([...first.citations, ...second.citations]).toEqual((await user.json("verify", { stdin: text })).citations);
});
