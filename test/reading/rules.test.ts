import { describe, expect, test } from "bun:test";
import { isRepealed, plainText } from "../../src/model/wording.ts";
import { saysItIsAbolished } from "../../src/sources/nta/pages/abolition.ts";
import { contentOf } from "../../src/sources/nta/pages/content.ts";
import { parsed, read, textOf } from "../crawl/fixtures.ts";
import { ABOLITIONS, IMAGES, PDF_LINKS, REFERENCE_AFTER_DELETED_TABLE, STRUCK_TEXT, TABLES } from "./rule-pages.ts";

const contentIn = (markup) => contentOf("", parsed(markup).blocks);

describe.each([
  ["images", IMAGES],
  ["struck text", STRUCK_TEXT],
  ["tables", TABLES],
])("%s", (_, cases) => test.each(cases)("%s", (_, markup, text) => expect(textOf(markup)).toBe(text)));

test("a table records its merged cells, counting only the rows that it keeps", () => {
  const [table] = contentIn(
    '<table><tr><td><tr><td rowspan="3">甲<td colspan="2">乙<tr><td><tr><td>丙<td>丁</table>',
  ).blocks;
  expect(table.rows).toEqual([
    ["甲", "乙"],
    ["甲", "丙", "丁"],
  ]);
  expect(table.merged).toEqual([
    { row: 0, column: 0, rows: 2, columns: 1 },
    { row: 0, column: 1, rows: 1, columns: 2 },
  ]);
});

test.each(PDF_LINKS)("a PDF is named by the words that its link stands for: %#", (markup, titles) =>
  expect(contentIn(markup).pdfs.map(({ title }) => title)).toEqual(titles),
);

test.each(ABOLITIONS)("whether %s says that its own document is abolished", (sentence, isAbolished) =>
  expect(saysItIsAbolished(contentIn(`<p>${sentence}</p><p>本文。</p>`))).toBe(isAbolished),
);

test("a notice of abolition that is quoted deep in a text is not that text's own", () => {
  expect(saysItIsAbolished(contentIn(`${"<p>本文。</p>".repeat(5)}<p>${ABOLITIONS[0][0]}</p>`))).toBe(false);
});

test("reference material after a deleted table is a document of its own, and in force", async () => {
  const { documents } = await read("評基通", REFERENCE_AFTER_DELETED_TABLE, { label: "別表1" });
  expect(documents.map(({ docId, content }) => [docId, isRepealed(content), plainText(content.blocks)])).toEqual([
    ["別表1", false, "別表1　率の表\n甲は1割とする。\n〔参考〕\n乙の例"],
    ["別表2", true, "別表2　削除（平9課評1－1）"],
    ["〔参考〕", false, "〔参考〕\n今年の利率の表"],
  ]);
});
