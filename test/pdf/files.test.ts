import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { comparisonSheets, pdfOf, pdfOfStreams, typeset } from "../../src/demo/pdf.ts";
import { readPdf } from "../../src/formats/pdf/read.ts";
import { hasReplica, SHARED } from "../support/replica.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";

const AMENDMENT = "改正通達 shohi/0026003-067";
const TABLE = "/law/tsutatsu/kihon/shohi/kaisei/0026003-067/pdf/01.pdf";
const LEAFLET = "/publication/pamph/pdf/shiori.pdf";
const A4 = { width: 595, height: 842 };
const textPdf = (...pages) =>
  pdfOf(
    typeset(
      pages.map((text) => ({ text, opensPage: true })),
      String,
    ).sheets,
  );
const packed = (stream) => pdfOfStreams([{ ...A4, stream: deflateSync(stream), filter: "/FlateDecode" }]);
const citations = ({ results }) => results.map(({ citation }) => citation);

test("SPEC-NTA-PDF-001 a PDF's address gives its text by page, which is then searched without the site", async () => {
  const user = await loadedWorkspace(sampleSite(), "download tax-answer");
  const long = `${"あ".repeat(45)}蜃気楼の話です。`;
  user.site.pages.set(LEAFLET, textPdf("架空のしおり【見本】", long));
  const url = `https://www.nta.go.jp${LEAFLET}`;
  expect(await user.json(["get", url])).toMatchObject({
    title: "架空のしおり【見本】",
    text: `1ページ\n架空のしおり【見本】\n2ページ\n${long}`,
    source: "live",
  });
  user.site.requests.length = 0;
  expect((await user.json("search all 蜃気楼")).results).toMatchObject([{ citation: LEAFLET, address: "2ページ" }]);
  for (const words of [[`${url}#page=2`], [LEAFLET, "2ページ"], ["pdf", LEAFLET, "2ページ"]])
    expect(await user.json(["get", ...words])).toMatchObject({ text: `2ページ\n${long}`, source: "db" });
  expect((await user.json(["get", `${url}#page=3`])).code).toBe("ARTICLE_NOT_FOUND");
  expect(user.site.requests).toEqual([]);
  expect((await user.json(["get", url.replace("shiori", "nai")])).code).toBe("DOC_NOT_FOUND");
});

test("SPEC-NTA-PDF-002 a 新旧対照表 comes as before and after, and its amendment says what changed", async () => {
  const user = await loadedWorkspace(sampleSite(), "download kaisei");
  const unread = await user.json(["get", AMENDMENT]);
  expect(unread).not.toContainKey("changes");
  expect(unread.next_actions).toMatchObject([{ example: { citation: user.site.url + TABLE } }]);
  expect(user.site.requests).toEqual([]);
  const [{ pages, changes }] = (await user.json("pdf kaisei shohi/0026003-067 --read")).read;
  expect(pages).toMatchObject([
    { page: 1, before: expect.stringContaining("<u>30万円</u>"), after: expect.stringContaining("<u>40万円</u>") },
  ]);
  expect(changes).toMatchObject([
    {
      under: "（少額の備品）",
      before: expect.stringContaining("が<u>30万円</u>に"),
      after: expect.stringContaining("が<u>40万円</u>に"),
    },
    { before: "（新設）", after: expect.stringMatching(/^<u>.*貸すために.*<\/u>$/) },
  ]);
  expect((await user.json(["get", AMENDMENT])).changes).toEqual(changes);
  for (const flag of ["--text", "--format=markdown"])
    expect((await user.run(["get", AMENDMENT, flag])).stdout).toMatch(
      /改正前: .*<u>30万円<\/u>[\s\S]*改正後: .*<u>40万円<\/u>/,
    );
  expect(citations(await user.json("search all 値段が40万円に満たない"))).toContain(TABLE);
});

test("SPEC-NTA-PDF-002 a table goes on without its headings, and its columns drift apart", async () => {
  const site = sampleSite();
  const filler = "長い説明が続く。".repeat(12);
  const table = comparisonSheets("見本", [
    [
      [`[${filler}]`, "（新設）"],
      ["第一の点は[甲]とする。", "第一の点は[乙]とする。"],
    ],
    [
      ["（削除）", "[古い定めである。]"],
      ["変わらない点である。", "変わらない点である。"],
      ["第二の点は[別に]定める。", "第二の点は定める。"],
    ],
  ]);
  site.pages.set(
    LEAFLET,
    pdfOf([
      ...typeset([{ text: "送り状です。" }], String).sheets,
      ...table,
      ...typeset([{ text: "付録の一行目です。" }, { text: "二行目です。" }], String).sheets,
    ]),
  );
  const { changes, text } = await workspace({ site }).json(["get", LEAFLET]);
  expect(changes.map(({ page, before, after }) => [page, before, after.replaceAll(/<\/u>\n<u>/g, "")])).toEqual([
    [2, "（新設）", `<u>${filler}</u>`],
    [2, "第一の点は<u>乙</u>とする。", "第一の点は<u>甲</u>とする。"],
    [3, "<u>古い定めである。</u>", "（削除）"],
    [3, "第二の点は定める。", "第二の点は<u>別に</u>定める。"],
  ]);
  expect(text).toEndWith("4ページ\n付録の一行目です。\n二行目です。");
});

test("SPEC-NTA-PDF-003 what is read is no amendment, and travels in a snapshot", async () => {
  const user = await loadedWorkspace(sampleSite(), "download kaisei");
  const report = await user.json("download kaisei --pdfs");
  expect(report).toMatchObject({ ok: true, amended: 0, kinds: { pdf: { added: 12 } } });
  expect(await user.json("changes --since 2000-01-01")).toMatchObject({ total: 0 });
  expect((await user.json(["history", AMENDMENT])).count).toBe(1);
  expect((await user.json("download")).kinds.pdf).toMatchObject({ added: 0, unchanged: 12 });
  const file = join(user.home, "all.snapshot");
  await user.run(["export", file]);
  const other = workspace({ site: user.site });
  await other.run(["import", file]);
  user.site.requests.length = 0;
  expect(citations(await other.json("search pdf 貸すために買った備品 --limit 20"))).toContain(TABLE);
  expect((await other.json(["get", AMENDMENT])).changes).toHaveLength(2);
  expect(user.site.requests).toEqual([]);
});

test("SPEC-NTA-PDF-003 a bare download reads no attachment, and is complete without them", async () => {
  const user = await loadedWorkspace();
  expect((await user.json("status")).kinds.pdf).toMatchObject({ count: 0, coverage: { complete: true } });
});

test("SPEC-NTA-PDF-004 pages without text are named, and a file without any says so", async () => {
  const site = sampleSite();
  const picture = { ...A4, texts: [], rules: [[50, 50, 200, 200]] };
  site.pages.set(LEAFLET, pdfOf([picture]));
  site.pages.set(TABLE, pdfOf([{ ...A4, texts: [{ text: "見本です。", x: 60, y: 60 }] }, picture]));
  const user = workspace({ site });
  expect(await user.json(["get", LEAFLET])).toMatchObject({
    text: "",
    content_notes: [expect.stringContaining("テキスト層")],
  });
  expect((await user.json(["get", TABLE])).content_notes).toEqual([expect.stringContaining("2 ページ")]);
});

/** Unpacks to a gigabyte of spaces. */
function memoryEater() {
  const once = deflateSync(Buffer.alloc(1 << 30, " "), { level: 1 });
  return pdfOfStreams([{ ...A4, stream: deflateSync(once), filter: "[/FlateDecode /FlateDecode]" }]);
}

/** Two thousand pages that each take long, in little memory. */
function endless() {
  const stream = deflateSync(Buffer.from("q Q ".repeat(1_000_000)));
  return pdfOfStreams(Array.from({ length: 2000 }, () => ({ ...A4, stream, filter: "/FlateDecode" })));
}

const password = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >>`;

test.each([
  ["cut off", () => textPdf("見本").subarray(0, -200), "途中で切れて"],
  ["a web page", () => "<html><body>見本</body></html>", "PDF ではありません"],
  ["damaged", () => "%PDF-1.4\n見本\n%%EOF", "壊れています"],
  ["locked", () => pdfOfStreams([{ ...A4, stream: Buffer.alloc(0) }], password), "パスワード"],
  ["oversized", () => Buffer.alloc(51 << 20), "上限"],
  ["of too many pages", () => pdfOf(Array(2001).fill({ ...A4, texts: [] })), "2000 ページ"],
  ["memory-eating", memoryEater, "メモリ"],
  ["endless", endless, "2 秒で終わらない"],
])("SPEC-NTA-PDF-005 a file that is %s takes down neither a download nor the server", async (name, make, cause) => {
  const site = sampleSite();
  site.pages.set(TABLE, make());
  const user = workspace({ site, env: { HOUKI_NTA_PDF_TIMEOUT: name === "endless" ? "2" : undefined } });
  const { failures, finished, kinds } = await user.json("download kaisei --pdfs");
  expect(failures).toEqual([{ url: site.url + TABLE, error: expect.stringContaining(cause) }]);
  expect([finished, kinds.pdf.added]).toEqual([true, 11]);
  const { call } = await user.serve();
  const [bad, meanwhile] = await Promise.all([
    call("nta_get", { citation: TABLE }),
    call("nta_get", { citation: AMENDMENT }),
  ]);
  expect(bad).toMatchObject({ code: "SOURCE_API_ERROR", error: expect.stringContaining(cause) });
  expect(meanwhile.citation).toBe(AMENDMENT);
  const { read, ok } = await call("nta_inspect_pdf_meta", {
    docType: "kaisei",
    docId: "shohi/0026003-067",
    read: true,
  });
  expect([ok, read[0].error]).toEqual([false, expect.stringContaining(cause)]);
});

test("a PDF may be larger than a page", async () => {
  const site = sampleSite();
  const text = Buffer.from("BT /F1 10 Tf 60 700 Td <898b672c> Tj ET");
  site.pages.set(LEAFLET, pdfOfStreams([{ ...A4, stream: Buffer.concat([text, Buffer.alloc(12 << 20, " ")]) }]));
  expect((await workspace({ site }).json(["get", LEAFLET])).text).toBe("1ページ\n見本");
});

test("the reader runs from source too, and turns a page that is printed sideways", async () => {
  const sideways = ["898b672c", "4e8c884c76ee"].map(
    (hex, at) => `BT /F1 10 Tf 0 1 -1 0 ${60 + 20 * at} 60 Tm <${hex}> Tj ET`,
  );
  const [{ lines, width }] = await readPdf(packed(Buffer.from(sideways.join("\n"))));
  expect([width, ...lines.map(({ text }) => text)]).toEqual([842, "見本", "二行目"]);
});

test.skipIf(!hasReplica)("real files with fonts left out, with vertical text and with no text", async () => {
  const textOf = async (name) =>
    (await readPdf(readFileSync(join(SHARED, "pdf", "samples", `${name}.pdf`))))
      .flatMap(({ lines }) => lines.map(({ text }) => text))
      .join("");
  expect((await textOf("fonts-not-embedded")).length).toBeGreaterThan(30_000);
  expect(await textOf("vertical-text")).toContain("(a) オーストリアについては、");
  expect(await textOf("no-text-layer")).toBe("");
});

test("a search of attachments before any is read suggests a download that reads them", async () => {
  const user = await loadedWorkspace();
  const { next_actions } = await user.json("search pdf 備品");
  await user.run(next_actions[0].example.command.split("houki-nta ").at(-1));
  expect(citations(await user.json("search pdf 備品"))).toContain(TABLE);
});

test("a search of attachments that finds nothing says that only those read were searched", async () => {
  const user = await loadedWorkspace();
  await user.run("download kaisei --pdfs");
  expect((await user.json("search pdf 宇宙旅行")).hint).toContain("読み込んだものだけ");
  expect((await user.json("search qa 宇宙旅行")).hint).not.toContain("読み込んだものだけ");
});
