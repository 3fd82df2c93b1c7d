import { expect, test } from "bun:test";
import { letter } from "../../src/demo/markup.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { expectBlankRefused, ISO_TIME } from "./checks.ts";
import { addListed, KAISEI, KAISEI_INDEX, plainUser } from "./fixtures.ts";
import {
  expectFolded,
  expectForms,
  expectFromDb,
  expectMarkedWithdrawn,
  expectPdfs,
  expectUnknownId,
} from "./getter-checks.ts";
import { expectNothingLoaded } from "./search-checks.ts";

const TOOL = "nta_get_kaisei_tsutatsu";
const docId = "shohi/0026003-067";
const { call, site } = await plainUser();

test("SPEC-NTA-GET-KAISEI-TSUTATSU-001 with none in the DB, the error offers the download", () =>
  expectNothingLoaded(TOOL, "kaisei", { docId }));

test("SPEC-NTA-GET-KAISEI-TSUTATSU-003 a stored document comes from the DB", () => expectFromDb(TOOL, { docId }));

test("SPEC-NTA-GET-KAISEI-TSUTATSU-004 one that left the index is marked", () =>
  expectMarkedWithdrawn(TOOL, { docId: "shohi/100101" }));

test("SPEC-NTA-GET-KAISEI-TSUTATSU-009 a blank id is refused", () => expectBlankRefused(TOOL, "docId"));

test("SPEC-NTA-GET-KAISEI-TSUTATSU-010 an id of another form is refused", () =>
  expectForms(TOOL, {
    good: ["0026003-067", "2606xx", "tougou", "sisan/sozoku/240401"],
    bad: ["0026003_067", "ABC-1", "shohi/../x"],
  }));

test("SPEC-NTA-GET-KAISEI-TSUTATSU-011 a full-width id is folded", () => expectFolded(TOOL, docId));

test("SPEC-NTA-GET-KAISEI-TSUTATSU-002 an unknown id lists the newest thirty", async () => {
  expect((await expectUnknownId(TOOL, "999999", "nta_search_kaisei_tsutatsu"))[0]).toBe(docId);
  const large = sampleSite();
  for (let day = 1; day <= 28; day++)
    addListed(
      large,
      KAISEI_INDEX,
      `${KAISEI}/2002${day}/index.htm`,
      letter("改正", `令和2年2月${day}日`, "改めます。"),
    );
  const user = await loadedWorkspace(large, "download kaisei");
  expect((await user.json("get kaisei 999999")).available_doc_ids).toHaveLength(30);
});

test("SPEC-NTA-GET-KAISEI-TSUTATSU-005 Markdown has the facts, the addressees, the text and the legal note", async () => {
  const markdown = await call(TOOL, { docId });
  expect(markdown).toStartWith(
    `# 消費税法基本通達の一部改正について【見本】\n\n- **発出日**: 2026-04-01\n- **税目**: shohi\n- **docId**: \`${docId}\`\n- **出典**: `,
  );
  expect(markdown).toContain("## 宛先・発出者\n\n> 各国税局長　殿\n> 国税庁長官\n\n## 本文\n");
  expect(markdown).toMatch(/\n---\n\n\*通達は.*\*$/);
});

test("SPEC-NTA-GET-KAISEI-TSUTATSU-006 JSON has the document's fields", async () => {
  const { document, legal_status } = await call(TOOL, { docId, format: "json" });
  expect(document).toEqual({
    docType: "kaisei",
    docId,
    taxonomy: "shohi",
    title: "消費税法基本通達の一部改正について【見本】",
    issuedAt: "2026-04-01",
    issuer: "各国税局長　殿\n国税庁長官",
    fullText: expect.stringContaining("別紙のとおり改めます。"),
    attachedPdfs: [expect.objectContaining({ sizeKb: 221 })],
    sourceUrl: `${site.url}${KAISEI}/0026003-067/index.htm`,
    fetchedAt: ISO_TIME,
    orphanedAt: null,
  });
  expect(legal_status.binds_tax_office).toBeTrue();
});

test("SPEC-NTA-GET-KAISEI-TSUTATSU-007 SPEC-NTA-GET-KAISEI-TSUTATSU-008 PDFs have kinds, and 別紙1 is the comparison", () =>
  expectPdfs(TOOL, "shohi/240401", "comparison"));

test("SPEC-NTA-GET-KAISEI-TSUTATSU-101 a folder's name opens its one document, or lists the candidates", async () => {
  expect((await call(TOOL, { docId: "0026003-067", format: "json" })).document.docId).toBe(docId);
  const { code, hint, candidates } = await call(TOOL, { docId: "250401" });
  expect(code).toBe("INVALID_ARGUMENT");
  expect(candidates).toHaveLength(11);
  for (const candidate of candidates) {
    expect(hint).toContain(candidate.citation);
    for (const id of [candidate.docId, candidate.citation])
      expect((await call(TOOL, { docId: id, format: "json" })).citation).toBe(candidate.citation);
  }
});
