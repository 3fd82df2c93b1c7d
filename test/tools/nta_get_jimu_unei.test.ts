import { expect, test } from "bun:test";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { expectBlankRefused } from "./checks.ts";
import { plainUser, richUser, serving } from "./fixtures.ts";
import {
  expectFolded,
  expectForms,
  expectFromDb,
  expectMarkedWithdrawn,
  expectPdfs,
  expectUnknownId,
} from "./getter-checks.ts";
import { expectNothingLoaded } from "./search-checks.ts";

const TOOL = "nta_get_jimu_unei";
const docId = "shotoku/shinkoku/170331";
const { call, site } = await plainUser();

test("SPEC-NTA-GET-JIMU-UNEI-001 with none in the DB, the error offers the download", () =>
  expectNothingLoaded(TOOL, "jimu-unei", { docId }));

test("SPEC-NTA-GET-JIMU-UNEI-003 a stored document comes from the DB", () => expectFromDb(TOOL, { docId }));

test("SPEC-NTA-GET-JIMU-UNEI-004 one that left the index is marked", () =>
  expectMarkedWithdrawn(TOOL, { docId: "hojin/100101" }));

test("SPEC-NTA-GET-JIMU-UNEI-009 a blank id is refused", () => expectBlankRefused(TOOL, "docId"));

test("SPEC-NTA-GET-JIMU-UNEI-010 an id of another form is refused", () =>
  expectForms(TOOL, { good: ["sozoku/170111_1"], bad: ["170331", "shotoku/", "shotoku/../x"] }));

test("SPEC-NTA-GET-JIMU-UNEI-011 a full-width id is folded", () => expectFolded(TOOL, docId));

test("SPEC-NTA-GET-JIMU-UNEI-002 an unknown id lists the guidelines, those without a date last", async () => {
  expect(await expectUnknownId(TOOL, "hojin/999999", "nta_search_jimu_unei")).toEqual([
    "sozoku/170111_1",
    docId,
    "hojin/100101",
    "pdf/kansa",
  ]);
});

test("SPEC-NTA-GET-JIMU-UNEI-005 JSON has the document's fields", async () => {
  expect(await call(TOOL, { docId, format: "json" })).toMatchObject({
    document: {
      docType: "jimu-unei",
      docId,
      taxonomy: "shotoku",
      issuedAt: "2017-03-31",
      issuer: "各国税局長　殿\n国税庁長官",
      attachedPdfs: [],
      sourceUrl: `${site.url}/law/jimu-unei/${docId}/index.htm`,
    },
    legal_status: { binds_tax_office: true, note: expect.stringContaining("事務運営指針") },
  });
});

test("SPEC-NTA-GET-JIMU-UNEI-006 Markdown names the kind, and has no PDF section without PDFs", async () => {
  const markdown = await call(TOOL, { docId });
  expect(markdown).toContain("\n\n- **種別**: 事務運営指針\n- **発出日**: 2017-03-31\n");
  expect(markdown.match(/^## .*/gm)).toEqual(["## 宛先・発出者", "## 本文"]);
});

test("SPEC-NTA-GET-JIMU-UNEI-007 SPEC-NTA-GET-JIMU-UNEI-008 PDFs have kinds, and 別紙1 is an attachment", () =>
  expectPdfs(TOOL, "sozoku/170111_1", "attachment"));

test("SPEC-NTA-GET-JIMU-UNEI-101 chapters are part of the text, and a dead one is listed", async () => {
  expect((await call(TOOL, { docId, format: "json" })).document.fullText).toContain(
    "【第1章　賦課の基準】\n帳簿を二重に",
  );
  const broken = sampleSite();
  const chapter = `/law/jimu-unei/${docId}/01.htm`;
  broken.pages.delete(chapter);
  const user = await serving(await loadedWorkspace(broken, "download jimu-unei"));
  expect((await user.call(TOOL, { docId, format: "json" })).missing_parts).toEqual([broken.url + chapter]);
  expect(await user.call(TOOL, { docId })).toContain(
    `取得できていません（リンク切れか、次の download で取得するページです）: ${broken.url}${chapter}`,
  );
});

test("SPEC-NTA-GET-JIMU-UNEI-102 a guideline that is only a PDF is its title and that attachment", async () => {
  expect((await (await richUser()).call(TOOL, { docId: "pdf/kansa", format: "json" })).document).toMatchObject({
    title: expect.stringContaining("監査の指針"),
    attachedPdfs: [{ url: expect.stringMatching(/\/kansa\.pdf$/) }],
  });
});
