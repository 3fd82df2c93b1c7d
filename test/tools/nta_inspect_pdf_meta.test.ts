import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { letter, link } from "../../src/demo/markup.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { temporaryFolder } from "../support/workspace.ts";
import { actions, expectBlankRefused, WITHDRAWN } from "./checks.ts";
import { addListed, KAISEI, KAISEI_INDEX, PDF, richUser } from "./fixtures.ts";

const TOOL = "nta_inspect_pdf_meta";
const site = sampleSite();

/** An amendment that links to these PDFs, each of which holds its own address. */
function addAmendment(folder, pdfs) {
  const links = pdfs.map(([href, title = "資料"]) => link(href, title));
  addListed(site, KAISEI_INDEX, `${KAISEI}/${folder}/index.htm`, letter("改正", "令和6年4月1日", ...links));
  for (const [href] of pdfs) {
    const { pathname } = new URL(href, `${site.url}${KAISEI}/${folder}/`);
    site.pages.set(pathname, PDF + pathname);
  }
}

const elsewhere = sampleSite();
addAmendment("01", [
  ["u.pdf", "概要"],
  ["n.pdf", "改正のお知らせ（参考）"],
  ["r.pdf", "参考資料 2 30KB"],
  ["q.pdf", "別紙 Ｑ ＆ Ａ（PDF/1.5MB）"],
  ["a.pdf", "別紙3 様式（PDFファイル/1,234KB）"],
  ["c.pdf", "新 旧 対 照 表"],
]);
addAmendment("02", [
  ["1.pdf", "別紙1"],
  ["2.pdf", "（別紙２）"],
  ["3.pdf", "別紙1-2"],
  ["4.pdf", "別紙1（PDF/221KB）"],
]);
addAmendment("03", [["a.pdf", "様式"]]);
addAmendment("04", [["x/01.pdf", "新旧対照表"], ["y/01.pdf"], ["z/01.PDF"], ["02.pdf"]]);
addAmendment("05", [["dead.pdf"], ["page.pdf"], ["huge.pdf"], ["good.pdf"]]);
addAmendment("06", [
  ["..%2F..%2Fup.pdf"],
  ["%2e%2e%5cup.pdf"],
  [".hidden.pdf"],
  [`${"長".repeat(200)}.pdf`],
  [`${elsewhere.url.replace("127.0.0.1", "localhost")}/far.pdf`],
]);
for (const folder of ["07%20a", "07_20a"]) addAmendment(folder, [["01.pdf"]]);
const user = await loadedWorkspace(site);

/** A server with a folder of its own to save to. */
async function inspector(env) {
  const files = temporaryFolder();
  const { call } = await user.serve({ HOUKI_NTA_FILES_DIR: files, ...env });
  return {
    files,
    inspect: (folder, more) => call(TOOL, { docType: "kaisei", docId: `shohi/${folder}`, ...more }),
    call,
  };
}

const { inspect, call, files } = await inspector();
const kinds = ({ attachedPdfs }) => attachedPdfs.map(({ kind }) => kind);
const urlOf = (path) => `${site.url}${KAISEI}/${path}`;

test("SPEC-NTA-INSPECT-PDF-META-001 a document that is not stored is not found, and not fetched", async () => {
  site.requests.length = 0;
  expect(await call(TOOL, { docType: "tax-answer", docId: "9999" })).toMatchObject({
    code: "DOC_NOT_FOUND",
    hint: expect.stringMatching(/nta_search_tax_answer.*download tax-answer/),
  });
  expect(site.requests).toEqual([]);
});

test("SPEC-NTA-INSPECT-PDF-META-002 SPEC-NTA-INSPECT-PDF-META-003 SPEC-NTA-INSPECT-PDF-META-005 PDFs are listed by kind, with their size and how to read them", async () => {
  const { attachedPdfs } = await inspect("01");
  expect(
    attachedPdfs.map(({ url, kind, read_strategy, sizeKb }) => [basename(url), kind, read_strategy, sizeKb]),
  ).toEqual([
    ["c.pdf", "comparison", "tables", undefined],
    ["a.pdf", "attachment", "tables", 1234],
    ["q.pdf", "qa-pdf", "text", 1536],
    ["r.pdf", "related", "text", 30],
    ["n.pdf", "notice", "text", undefined],
    ["u.pdf", "unknown", "sample", undefined],
  ]);
  for (const { layout_note } of attachedPdfs) expect(layout_note).toMatch(/^[^a-z]+。$/);
});

test("SPEC-NTA-INSPECT-PDF-META-004 a numbered 別紙 is a comparison only in an amendment", async () => {
  expect(kinds(await inspect("02"))).toEqual(Array(4).fill("comparison"));
  const guideline = await (await richUser()).call(TOOL, { docType: "jimu-unei", docId: "sozoku/170111_1" });
  expect(kinds(guideline)).toEqual(["attachment", "related"]);
});

test("SPEC-NTA-INSPECT-PDF-META-006 kind narrows the list, the saving and the actions", async () => {
  const own = await inspector();
  const response = await own.inspect("01", { kind: "notice", save: true });
  expect(kinds(response)).toEqual(["notice"]);
  expect(actions(response)).toEqual(["pdf-reader-mcp:read_text", "read_pdf"]);
  expect(readdirSync(join(own.files, "kaisei/shohi/01"))).toEqual(["n.pdf"]);
});

test("SPEC-NTA-INSPECT-PDF-META-007 SPEC-NTA-INSPECT-PDF-META-008 a kind that is absent names those present", async () => {
  const response = await inspect("03", { kind: "notice", save: true });
  expect(response).toMatchObject({ attachedPdfs: [], saved: [], note: expect.stringMatching(/種類: attachment。$/) });
  expect(actions(response)).toEqual([]);
  expect((await inspect("03", { kind: "comparison" })).note).toContain('kind="attachment"');
});

test("SPEC-NTA-INSPECT-PDF-META-009 SPEC-NTA-INSPECT-PDF-META-014 each kind has one way to read it by address, and read_pdf comes last", async () => {
  const byUrl = (name, more) => ["pdf-reader-mcp:read_url", { url: urlOf(`01/${name}.pdf`), ...more }];
  expect((await inspect("01")).next_actions.map(({ action, example }) => [action, example])).toEqual([
    byUrl("c", { split_columns: 2 }),
    ...["a", "q", "r", "n"].map((name) => byUrl(name)),
    byUrl("u", { pages: "1" }),
    ["read_pdf", { url: urlOf("01/c.pdf") }],
  ]);
  expect(actions(await inspect("02"))).toHaveLength(2);
});

test("SPEC-NTA-INSPECT-PDF-META-010 SPEC-NTA-INSPECT-PDF-META-013 a PDF is saved under the data folder, and then reused", async () => {
  const own = await inspector({ HOUKI_NTA_FILES_DIR: undefined });
  const path = join(user.home, ".local/share/houki-nta/files/kaisei/shohi/03/a.pdf");
  const { saved } = await own.inspect("03", { save: true });
  expect(saved).toEqual([{ url: urlOf("03/a.pdf"), path, bytes: readFileSync(path).length, cached: false }]);
  expect((await own.inspect("03", { save: true })).saved).toEqual([{ ...saved[0], cached: true }]);
  expect(await own.inspect("03")).not.toHaveProperty("saved");
});

test("SPEC-NTA-INSPECT-PDF-META-011 SPEC-NTA-INSPECT-PDF-META-015 a dead link, a web page and a huge file fail, and the rest is saved", async () => {
  site.pages.delete(`${KAISEI}/05/dead.pdf`);
  site.pages.set(`${KAISEI}/05/page.pdf`, "<html></html>");
  site.pages.set(`${KAISEI}/05/huge.pdf`, Buffer.alloc(50 * 1024 * 1024 + 1, "%PDF-"));
  const { saved, note } = await inspect("05", { save: true });
  site.pages.delete(`${KAISEI}/05/huge.pdf`);
  const failure = (words) => ({ path: null, bytes: null, cached: false, error: expect.stringContaining(words) });
  expect(saved).toMatchObject([failure("HTTP 404"), failure("text/html"), failure("52428800"), { cached: false }]);
  expect(note).toContain("4 件のうち 3 件");
  expect(readdirSync(join(files, "kaisei/shohi/05"))).toEqual(["good.pdf"]);
});

test("SPEC-NTA-INSPECT-PDF-META-015 a PDF that never comes is a failure", async () => {
  const own = await inspector({ HOUKI_NTA_TIMEOUT: "0.1" });
  site.intercept = () => new Promise(() => {});
  const { saved } = await own.inspect("03", { save: true });
  site.intercept = undefined;
  expect(saved).toMatchObject([{ path: null, error: expect.stringContaining("応答") }]);
  expect(readdirSync(own.files)).toEqual([]);
});

test("SPEC-NTA-INSPECT-PDF-META-012 a saved PDF is read from its file", async () => {
  const { saved, next_actions } = await inspect("01", { save: true });
  const readers = ["extract_tables", "extract_tables", "read_text", "read_text", "read_text", "summarize"];
  expect(next_actions.map(({ action, example }) => [action, example])).toEqual([
    ...readers.map((reader, at) => [`pdf-reader-mcp:${reader}`, { file_path: saved[at].path }]),
    ["read_pdf", { url: saved[0].url, path: saved[0].path }],
  ]);
});

test("SPEC-NTA-INSPECT-PDF-META-016 the response names the document, its standing and its legal weight", async () => {
  expect(await (await richUser()).call(TOOL, { docType: "tax-answer", docId: "9001" })).toMatchObject({
    docType: "tax-answer",
    docId: "9001",
    title: "旧制度のあらまし【見本】",
    sourceUrl: expect.stringMatching(/9001\.htm$/),
    attachedPdfs: [],
    ...WITHDRAWN,
    legal_status: { binds_tax_office: false },
  });
});

function expectOwnContent(saved) {
  for (const { url, path } of saved) expect(readFileSync(path, "utf8")).toBe(PDF + new URL(url).pathname);
}

test("SPEC-NTA-INSPECT-PDF-META-018 PDFs of one name become distinct files, whichever kind is asked for", async () => {
  const [first] = (await inspect("04", { kind: "comparison", save: true })).saved;
  const { saved } = await inspect("04", { save: true });
  expect(saved.map(({ path }) => basename(path))).toEqual(["x_01.pdf", "y_01.pdf", "z_01.PDF", "02.pdf"]);
  expect(saved[0].path).toBe(first.path);
  expectOwnContent(saved);
});

test("SPEC-NTA-INSPECT-PDF-META-019 a blank id is refused", () =>
  expectBlankRefused(TOOL, "docId", { docType: "kaisei" }));

test("SPEC-NTA-INSPECT-PDF-META-020 an id is folded, and one of any form is looked up", async () => {
  expect((await inspect("０３　")).docId).toBe("shohi/03");
  expect((await inspect("../../x", { save: true })).code).toBe("DOC_NOT_FOUND");
});

test("SPEC-NTA-INSPECT-PDF-META-101 whatever its address, a PDF lands in its document's folder, and another site is not asked", async () => {
  const { saved } = await inspect("06", { save: true });
  expect(saved.pop()).toMatchObject({ path: null, error: expect.stringContaining("サイトの外") });
  expect(elsewhere.requests).toEqual([]);
  expect(saved.map(({ path }) => dirname(path))).toEqual(Array(4).fill(join(files, "kaisei/shohi/06")));
  expectOwnContent(saved);
});

test("SPEC-NTA-INSPECT-PDF-META-101 two documents whose ids differ only in unsafe characters keep their own files", async () => {
  for (const folder of ["07%20a", "07_20a"]) {
    const { saved } = await inspect(folder, { save: true });
    expect(saved).toMatchObject([{ cached: false }]);
    expectOwnContent(saved);
  }
});

test("SPEC-NTA-INSPECT-PDF-META-013 a file that was replaced or moved is saved anew, and the earlier ones are kept", async () => {
  const own = sampleSite();
  const page = `${KAISEI}/09/index.htm`;
  addListed(own, KAISEI_INDEX, page, letter("改正", "令和6年4月1日", link("pdf/a.pdf", "様式")));
  const { run, json } = await loadedWorkspace(own, "download kaisei");
  const save = async (path, body) => {
    own.pages.set(`${KAISEI}/09/${path}`, PDF + body);
    const [saved] = (await json("pdf kaisei shohi/09 --save")).saved;
    expect(readFileSync(saved.path, "utf8")).toBe(PDF + body);
    return saved;
  };
  await save("pdf/a.pdf", "first");
  const replaced = await save("pdf/a.pdf", "second");
  own.edit(page, "pdf/a.pdf", "pdf/r9/a.pdf");
  await run("download kaisei");
  const moved = await save("pdf/r9/a.pdf", "third");
  expect([replaced, moved].map(({ previous }) => readFileSync(previous, "utf8"))).toEqual([
    `${PDF}first`,
    `${PDF}second`,
  ]);
  own.pages.delete(`${KAISEI}/09/pdf/r9/a.pdf`);
  const failed = await run("pdf kaisei shohi/09 --save");
  expect(failed.code).toBe(1);
  expect(failed.json).toMatchObject({ ok: false, saved: [{ path: null, previous: moved.path }] });
});
