import { expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { docxOf, paragraph, run, tag } from "./word.ts";

const user = await loadedWorkspace(sampleSite(), "download tsutatsu");
const ABSENT = "法基通9-2-33";
const WRONG = "必ず課税しなければならないものとする";
const RIGHT = "次の表の範囲であれば課税しなくて差し支えない";

function verify(name, bytes, ...flags) {
  writeFileSync(join(user.home, name), bytes);
  return user.json(["verify", name, ...flags]);
}
const findings = ({ citations }) => citations.map(({ citation, status }) => `${citation} ${status}`);

const box = tag("w:txbxContent", paragraph(run(ABSENT)));
const drawn = tag("w:drawing wp:anchor a:graphic a:graphicData wps:wsp wps:txbx", box);
const pictured = (shape) => tag(`w:pict ${shape} v:textbox`, box);
const bothWays = tag("mc:AlternateContent", tag("mc:Choice", drawn) + tag("mc:Fallback", pictured("v:shape")));
const ruby = tag("w:r w:ruby", tag("w:rt", run("ほうきつう")) + tag("w:rubyBase", run("法基通")));

test.each([
  ["under ruby", ruby + run("9-2-33")],
  ["in a field", tag("w:fldSimple", run(ABSENT))],
  ["in a content control", tag("w:sdt w:sdtContent", run(ABSENT))],
  ["in a formula", tag("m:oMath m:r m:t", ABSENT)],
  ["in a text box", tag("w:r", bothWays)],
  ["in a text box of the strict format", tag("w:r", drawn)],
  ["in an oval", tag("w:r", pictured("v:oval"))],
  ["with tracked changes", run("法基通9-2-3") + tag("w:del w:r w:delText", "2") + tag("w:ins", run("3"))],
  ["that was moved", tag("w:moveFrom", run(ABSENT)) + tag("w:moveTo", run(ABSENT))],
  ["after one struck out twice", run("法基通9-2-99", "<w:dstrike/>") + run(ABSENT)],
  [
    "with hyphens that do not break",
    ["法基通9", "2", "33"].map((each) => run(each)).join("<w:r><w:noBreakHyphen/></w:r>"),
  ],
])("SPEC-NTA-VERIFY-014 a citation in Word %s is checked, once", async (_, runs) => {
  expect(findings(await verify("memo.docx", await docxOf(paragraph(runs))))).toEqual([`${ABSENT} not_found`]);
});

test("SPEC-NTA-VERIFY-014 Word's HTML, with a footnote, a text box and struck-out words", async () => {
  const html = `<html xmlns:o="urn:schemas-microsoft-com:office:office">
<head><meta http-equiv=Content-Type content="text/html; charset=shift_jis">
<!--[if gte mso 9]><xml><o:Title>法基通9-2-96</o:Title></xml><![endif]--></head>
<body lang=JA><div class=WordSection1>
<p class=MsoNormal><![if !supportLists]><span>1.&nbsp;</span><![endif]>「${WRONG}」<a
href="#_ftn1" name="_ftnref1"><span class=MsoFootnoteReference>[1]</span></a><o:p></o:p></p>
<p class=MsoNormal><img src="memo.files/image001.png" alt="テキスト ボックス: ${ABSENT}&#13;&#10;">2件目</p>
<p><strike>法基通9-2-97</strike><span style='text-decoration:line-through'>法基通9-2-98</span></p></div>
<div id=ftn1><p><a href="#_ftnref1" name="_ftn1">[1]</a> 所基通<span
lang=EN-US>36-30</span></p></div></body></html>`;
  expect(findings(await verify("memo.htm", iconv.encode(html.replaceAll("\n", "\r\n"), "cp932")))).toEqual([
    `${ABSENT} not_found`,
    "所基通36-30 quote_mismatch",
  ]);
});

test("Markdown that opens with some HTML keeps its lines", async () => {
  const memo = `<!-- 下書き -->\n所基通36-30は次のとおり定める。\n\n> ${WRONG}。\n`;
  expect(findings(await verify("memo.md", memo))).toEqual(["所基通36-30 quote_mismatch"]);
});

const sheet = (separator) =>
  [
    ["根拠", "金額", "内容", ""],
    ["所基通36-30", "200", `"「${RIGHT.replace("範囲", "範囲\n")}」"`, ""],
    [ABSENT, '"1,000"', '"いわゆる""分掌変更"""', ""],
    ["所基通36-30", "31", `「${WRONG}」`, ""],
  ]
    .map((cells) => `${cells.join(separator)}\r\n`)
    .join("");

test.each([
  ["CSV in UTF-8", "表.csv", `\ufeff${sheet(",")}`, []],
  ["CSV in CP932", "表.CSV", iconv.encode(sheet(","), "cp932"), ["--encoding", "cp932"]],
  ["Unicode text", "表.txt", iconv.encode(sheet("\t"), "utf16"), []],
])("SPEC-NTA-VERIFY-017 a sheet saved as %s is read row by row", async (_, name, bytes, flags) => {
  expect((await verify(name, bytes, ...flags)).citations).toMatchObject([
    { citation: "所基通36-30", status: "found", line: 2, quote: expect.stringContaining("差し支えない") },
    { citation: ABSENT, status: "not_found", line: 4 },
    { citation: "所基通36-30", status: "quote_mismatch", line: 5 },
  ]);
});

test.each([
  [
    "a.mht",
    `MIME-Version: 1.0\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(ABSENT).toString("base64")}`,
    ".mht",
  ],
  ["a.xml", `<?xml version="1.0"?>${tag("w:wordDocument", paragraph(run(ABSENT)))}`, "xml 形式"],
  ["a.htm", '<html><frameset><frame src="a.files/sheet001.htm"></frameset></html>', "ほかのファイル"],
  ["a.txt", "???9-2-33????\r\n", "? に置き換わって"],
  ["a.csv", `"${ABSENT},1\r\n`, "引用符"],
  ["empty.txt", "", "空です"],
  ["blank.csv", ",,\r\n", "文字がありません"],
  ["scan.docx", await docxOf(paragraph(tag("w:r w:drawing", ""))), "文字がありません"],
  ["a.docx", await docxOf("<w:altChunk />"), "差し込まれ"],
])("SPEC-NTA-VERIFY-018 %s, whose words we would miss, is refused", async (name, bytes, cause) => {
  expect(await verify(name, bytes)).toMatchObject({ code: "INVALID_ARGUMENT", error: expect.stringContaining(cause) });
});
