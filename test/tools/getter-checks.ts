import { expect } from "bun:test";
import { expectRefused, fullWidth, ISO_TIME, LISTED, WITHDRAWN } from "./checks.ts";
import { bareUser, plainUser, richUser } from "./fixtures.ts";

// What the getters do alike.

export async function expectFromDb(tool, args) {
  const { call, site } = await plainUser();
  site.requests.length = 0;
  const asked = new Date().toISOString();
  const response = await call(tool, { ...args, format: "json" });
  expect(response).toMatchObject({ source: "db", ...LISTED, notice: null });
  const { fetchedAt } = response.document ?? response.taxAnswer ?? response.qa ?? response;
  expect(fetchedAt).toEqual(ISO_TIME);
  expect(fetchedAt < asked).toBeTrue();
  expect(site.requests).toEqual([]);
}

export async function expectMarkedWithdrawn(tool, args) {
  const { call } = await richUser();
  const response = await call(tool, { ...args, format: "json" });
  const { notice, orphaned_at } = response;
  expect(response).toMatchObject({ ...WITHDRAWN, notice: expect.stringContaining("索引") });
  if (response.document) expect(response.document.orphanedAt).toBe(orphaned_at);
  const markdown = await call(tool, args);
  expect(markdown).toContain(`**索引の状態**: removed_from_index（${orphaned_at}`);
  expect(markdown).toContain(`> ${notice}`);
  expect(markdown).toContain("旧制度の経過措置");
}

/** Returns the ids that the error offers. */
export async function expectUnknownId(tool, docId, searchTool) {
  const response = await (await richUser()).call(tool, { docId });
  expect(response).toMatchObject({ code: "DOC_NOT_FOUND", tool, retryable: false });
  expect(response.next_actions).toEqual([{ action: searchTool, reason: expect.any(String) }]);
  const dates = response.available_doc_ids.map(({ issuedAt }) => issuedAt ?? "");
  expect(dates).toEqual(dates.toSorted().reverse());
  return response.available_doc_ids.map((each) => each.docId);
}

export async function expectForms(tool, { good, bad }) {
  for (const docId of good) expect((await (await bareUser()).call(tool, { docId })).code).toBe("DOC_NOT_FOUND");
  for (const docId of bad) expect((await expectRefused(tool, { docId }, "docId")).error).toContain(docId);
}

export async function expectFolded(tool, docId) {
  const { document } = await (await plainUser()).call(tool, { docId: `　${fullWidth(docId)} `, format: "json" });
  expect(document.docId).toBe(docId);
}

/** For a document of `richUser` that links 参考資料 and then 別紙1. */
export async function expectPdfs(tool, docId, kindOfAppendix) {
  const { call } = await richUser();
  expect((await call(tool, { docId, format: "json" })).document.attachedPdfs).toEqual([
    { title: "参考資料", url: expect.stringMatching(/^http.*\/a\.pdf$/), kind: "related" },
    { title: "別紙1（PDF/30KB）", url: expect.stringMatching(/^http.*\/b\.pdf$/), sizeKb: 30, kind: kindOfAppendix },
  ]);
  expect(await call(tool, { docId })).toMatch(
    /## 添付 PDF \(2 件\)\n\n> .*nta_inspect_pdf_meta.*\n\n\| 種別 \| タイトル \| サイズ \| 読み方 \| URL \|\n.*\n.*30 KB.*b\.pdf \|\n.*a\.pdf \|\n\n### 読み方\n\n- .*\n- /,
  );
}
