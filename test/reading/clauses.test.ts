import { describe, expect, test } from "bun:test";
import { read, summary } from "../crawl/fixtures.ts";
import { CLAUSES, FIRST, LAST, p } from "./clause-pages.ts";

describe("a clause between two others is found when", () => {
  test.each(CLAUSES)("%s", async (_, markup, clauses) => {
    const reading = await read("消基通", FIRST + markup + LAST);
    expect(summary(reading)).toEqual(["3-4-1|初め|初めの文。", ...clauses, "3-4-20|終わり|終わりの文。"]);
    expect(reading.unplaced).toBeUndefined();
  });
});

test.each([
  ["法基通", "1－3の2－1", "1-3の2-1"],
  ["法基通", "16－3の2－1&emsp;", "16-3の2-1"],
  ["法基通", "2－1－1の16", "2-1-1の16"],
  ["所基通", "2－4の2", "2-4の2"],
  ["所基通", "36・37共－1", "36・37共-1"],
  ["所基通", "183</strong><strong>～193共－1", "183~193共-1"],
  ["所基通", "90〜99共−1", "90~99共-1"],
  ["所基通", "80・81共-2の3", "80・81共-2の3"],
  ["相基通", "21の11の２－１", "21の11の2-1"],
  ["相基通", "66の2―1", "66の2-1"],
  ["相基通", "80</strong><strong>の4－3", "80の4-3"],
  ["措通法人", "55～57の8(共）－1", "55~57の8(共)-1"],
  ["措通法人", "42の4（1）－1", "42の4(1)-1"],
  ["措通相続", "旧70の3の3・70の3の4-1", "旧70の3の3・70の3の4-1"],
  ["措通相続", "70-1-1", "70-1-1"],
  ["評基通", "25</strong><strong>-2", "25-2"],
  ["印基通", "第4条", "4"],
])("%s prints %s for %s", async (book, printed, number) => {
  expect(summary(await read(book, p(printed)))).toEqual([`${number}||甲とする。`]);
});

describe("bare numbers", () => {
  const clause = (number, text) => `<h2>（評価）</h2>${p(number, text)}`;
  test.each([
    [
      "notes and items are no clauses",
      `${clause("25")}<p>(注)</p><p>1　丙</p><p><b>2</b>　丁</p><p><b>ニ</b>　戊</p>`,
      ["25|評価|甲とする。/(注)/1　丙/2　丁/ニ　戊"],
    ],
    ["a text may start with another's number", clause("121", "113≪丙≫による。"), ["121|評価|113≪丙≫による。"]],
    ["a formula may start with one", `${clause("180")}<p>183 の金額&times;2</p>`, ["180|評価|甲とする。/183 の金額×2"]],
    ["a run is repealed", clause("25") + p("26から27まで", "削除"), ["25|評価|甲とする。", "26||削除", "27||削除"]],
    [
      "a repealed table is no part of a clause, and ends none",
      clause("43") + p("付表10", "削除") + clause("44"),
      ["43|評価|甲とする。", "44|評価|甲とする。", "付表10|削除|付表10　削除"],
    ],
    [
      "the numbers of 附則 start again",
      `${clause("215")}<h2>附則</h2><h3>（適用日）</h3>${p("1")}`,
      ["215|評価|甲とする。", "附則|附則|附則/（適用日）/1　甲とする。"],
    ],
  ])("%s", async (_, markup, documents) => expect(summary(await read("評基通", markup))).toEqual(documents));

  test("take their article's prefix where they restart, and a lone clause has the article's number", async () => {
    const markup = `<h1>第2条関係　定義</h1>${clause("27")}<h1>第36条関係　告知</h1><p><b>（告知）</b></p><p>乙とする。</p>`;
    expect(summary(await read("徴基通", markup))).toEqual(["2-27|評価|甲とする。", "36|告知|乙とする。"]);
  });

  test("that cannot be given a prefix are reported, and their text is kept", async () => {
    const text = "甲とする。".repeat(20);
    const { documents, unplaced } = await read("徴基通", clause("1", text), { scopes: ["2"] });
    expect(unplaced).toEqual([`1　${text}`]);
    expect(summary({ documents })[0]).toContain(text);
  });
});

describe("a clause's place", () => {
  const places = async (...args) => (await read(...args)).documents.map(({ content }) => content.place.join(">"));

  test("follows headings of any markup, and not those in comments", async () => {
    const markup = `<div id="page-top"><h1>第80条関係</h1></div>${p("80－1")}<!-- <h1>第81条関係</h1> -->
      <p align="center" class="x"><strong>第82条関係</strong></p><p>〔旅費（第4号関係）〕</p><h2>（甲）</h2>${p("82－1")}
      <p>＜その他＞</p>${p("82－2")}`;
    expect(await places("所基通", markup, { place: ["第2章　通則"] })).toEqual([
      "第2章　通則>第80条関係",
      "第2章　通則>第82条関係>〔旅費（第4号関係）〕",
      "第2章　通則>第82条関係>〔旅費（第4号関係）〕>＜その他＞",
    ]);
    expect(summary(await read("所基通", markup))).toEqual([
      "80-1||甲とする。",
      "82-1|甲|甲とする。",
      "82-2||甲とする。",
    ]);
  });

  test("keeps every line that describes a taxable document", async () => {
    const markup = `<h1>第17号文書</h1><p>1　甲の受取書</p><p>2　乙の受取書</p><h2>（意義）</h2>${p("1")}`;
    expect(await places("印基通", markup)).toEqual(["第17号文書>1　甲の受取書　2　乙の受取書"]);
  });
});

describe("text outside every clause is reported and kept", () => {
  test.each([
    [
      "before the first clause",
      `<h1>第4節　通則</h1><p>前置きの文。</p><p>続きの文。</p>${LAST}`,
      ["前置きの文。", "続きの文。"],
    ],
    ["after the last heading", `${FIRST}<h1>第5節　雑則</h1><p>後書きの文。</p>`, ["後書きの文。"]],
    [
      "in a red notice",
      `<p class="red"><strong>※旧年分は別のページです。</strong></p>${LAST}`,
      ["※旧年分は別のページです。"],
    ],
    ["in a table", `<table><tr><td>丙<td>丁</table>${LAST}`, ["丙 | 丁"]],
  ])("%s", async (_, markup, texts) => {
    const { documents, unplaced } = await read("消基通", markup);
    expect(unplaced).toEqual(texts);
    expect(summary({ documents: documents.filter(({ appendix }) => appendix) })[0]).toEndWith(`|${texts.join("/")}`);
  });
});

describe("a page without clauses", () => {
  const filler = `<p>${"甲を改める。".repeat(12)}</p>`;
  test.each([
    [
      "a covering letter",
      "前文・説明文",
      `<p class="right">課評9－9(例規)</p><h1>通達の制定について</h1>${p("1")}${filler}`,
      ["前文"],
    ],
    ["附則 at any address", "", `<h1>附則</h1><h3>（適用日）</h3>${p("1")}${p("2")}`, ["附則"]],
    [
      "tables",
      "付表1",
      `<p><b>付表1</b></p><p>甲率表</p>${filler}<h2>別表9　削除（平9課評9－9）</h2>`,
      ["付表1", "別表9"],
    ],
  ])("is an appendix: %s", async (_, label, markup, names) => {
    const { documents } = await read("評基通", markup, { label });
    expect(documents.map(({ docId, appendix }) => [docId, appendix])).toEqual(names.map((name) => [name, true]));
  });

  test("is reported if the contents list it as a section", async () => {
    const text = "この節は書き直しています。".repeat(9);
    expect((await read("消基通", `<h1>お知らせ</h1><p>${text}</p>`, { label: "第4節　通則" })).unplaced).toEqual([
      text,
    ]);
  });

  test("is unreadable if it has hardly any text", () => {
    return expect(read("消基通", "<h1>第4節</h1><p>準備しています。</p>")).rejects.toThrow("条項が見つかりません");
  });
});

test("a PDF that a clause links to is its attachment, however the link is worded", async () => {
  const links = ["甲表（PDFファイル/10KB）", "●乙表", "→丙表", "詳細はこちら"];
  const markup = p("3－4－5") + links.map((text, at) => `<p><a href="pdf/${at}.pdf ">${text}</a></p>`).join("");
  expect((await read("消基通", markup)).documents[0].content.pdfs).toEqual(
    links.map((title, at) => ({ title, href: `/law/x/pdf/${at}.pdf` })),
  );
});
