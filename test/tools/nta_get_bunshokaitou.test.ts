import { expect, test } from "bun:test";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { commandIn, expectBlankRefused, runInSh } from "./checks.ts";
import { addListed, plainUser, RULING_INDEX, richUser, ruling } from "./fixtures.ts";
import {
  expectFolded,
  expectForms,
  expectFromDb,
  expectMarkedWithdrawn,
  expectPdfs,
  expectUnknownId,
} from "./getter-checks.ts";
import { expectNothingLoaded } from "./search-checks.ts";

const TOOL = "nta_get_bunshokaitou";
const docId = "shotoku/250416";
const { call, site } = await plainUser();

test("SPEC-NTA-GET-BUNSHOKAITOU-002 with none in the DB, the error offers the download", () =>
  expectNothingLoaded(TOOL, "bunshokaitou", { docId }));

test("SPEC-NTA-GET-BUNSHOKAITOU-001 a stored document comes from the DB", () => expectFromDb(TOOL, { docId }));

test("SPEC-NTA-GET-BUNSHOKAITOU-004 one that left the index is marked", () =>
  expectMarkedWithdrawn(TOOL, { docId: "shotoku/100101" }));

test("SPEC-NTA-GET-BUNSHOKAITOU-009 a blank id is refused", () => expectBlankRefused(TOOL, "docId"));

test("SPEC-NTA-GET-BUNSHOKAITOU-010 an id of another form is refused", () =>
  expectForms(TOOL, { good: ["nagoya/hojin/nag_140625"], bad: ["250416", "a/b/c/250416"] }));

test("SPEC-NTA-GET-BUNSHOKAITOU-011 a full-width id is folded", () => expectFolded(TOOL, docId));

test("SPEC-NTA-GET-BUNSHOKAITOU-003 an unknown id lists the cases, those of one day by id descending", async () => {
  expect(await expectUnknownId(TOOL, "hojin/999999", "nta_search_bunshokaitou")).toEqual([
    docId,
    "sozoku/200203",
    "shotoku/100101",
    "nagoya/souzoku/140625",
  ]);
});

test("SPEC-NTA-GET-BUNSHOKAITOU-005 Markdown keeps the form as a table", async () => {
  const markdown = await call(TOOL, { docId });
  expect(markdown).toContain("- **種別**: 文書回答事例\n");
  expect(markdown).toContain("| 回答年月日 | 令和7年4月7日 |");
  expect(markdown).toMatch(/\*文書回答事例は.*\*$/);
});

test("SPEC-NTA-GET-BUNSHOKAITOU-006 JSON names who answered", async () => {
  expect(await call(TOOL, { docId, format: "json" })).toMatchObject({
    document: {
      docType: "bunshokaitou",
      docId,
      issuer: "国税庁",
      sourceUrl: `${site.url}/law/bunshokaito/${docId}/index.htm`,
    },
    legal_status: { binds_tax_office: false },
  });
  const bureau = await (await richUser()).call(TOOL, { docId: "nagoya/souzoku/140625", format: "json" });
  expect(bureau.document).toMatchObject({ issuer: "名古屋国税局", taxonomy: "souzoku" });
});

test("SPEC-NTA-GET-BUNSHOKAITOU-007 the hint for an unknown id has the count and a command that brings a new case", async () => {
  const user = await loadedWorkspace(sampleSite(), "download bunshokaitou");
  addListed(
    user.site,
    RULING_INDEX,
    "/law/bunshokaito/shotoku/260101/index.htm",
    ruling("新しい照会", "加わりました。"),
  );
  const { hint } = await user.json("get bunshokaitou shotoku/260101");
  expect(hint).toContain("1 件");
  await runInSh(user, commandIn(hint));
  expect((await user.json("get bunshokaitou shotoku/260101")).document.title).toBe("新しい照会");
});

test("SPEC-NTA-GET-BUNSHOKAITOU-008 PDFs have kinds, and 別紙1 is an attachment", () =>
  expectPdfs(TOOL, "nagoya/souzoku/140625", "attachment"));

test("SPEC-NTA-GET-BUNSHOKAITOU-101 the text has the form's rows and then the appendix", async () => {
  const { document } = await call(TOOL, { docId, format: "json" });
  expect(document.issuedAt).toBe("2025-04-07");
  expect(document.fullText).toMatch(/^照会の趣旨: 別紙のとおり\n回答年月日: 令和7年4月7日\n.*\n【別紙】\nけがの見舞い/);
});

test("SPEC-NTA-GET-BUNSHOKAITOU-102 a listed case whose page is dead says so", async () => {
  const broken = sampleSite();
  const path = "/law/bunshokaito/shotoku/260101/index.htm";
  addListed(broken, RULING_INDEX, path);
  const user = await loadedWorkspace(broken, "download bunshokaitou");
  expect(await user.json("get bunshokaitou shotoku/260101")).toMatchObject({
    code: "DOC_NOT_FOUND",
    error: expect.stringContaining("リンク切れ"),
    missing_pages: [broken.url + path],
  });
});
