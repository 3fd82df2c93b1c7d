import { describe, expect, test } from "bun:test";
import iconv from "iconv-lite";
import { parsePage } from "../../src/formats/html/parse.ts";
import { ErrorPage, UnreadablePage } from "../../src/formats/unreadable.ts";
import { kindNamed } from "../../src/sources/index.ts";
import { framed, listing, parsed, parseNta, read, summary, textOf } from "../crawl/fixtures.ts";

const img = (src, alt) => `<img alt="${alt}" src="${src}">`;

test.each([
  ["a source line that ends inside a word", "<p>財産を取\r\n得した e\nTax</p>", "財産を取得した e Tax"],
  [
    "circled digits from either folder",
    `<p>${img("/shared/images/decimal/03.gif", 3)}丙${img("/category/icon_img/no_img/21.gif", 21)}</p>`,
    "③丙㉑",
  ],
  [
    "a unit and a rare kanji as images",
    `<p>250${img("/shared/images/mark/m2.gif", "平方メートル")}の補${img("/shared/images/unit/ten02.gif", "てん")}</p>`,
    "250㎡の補塡",
  ],
  ["a circled letter beside a plain one", `<p>${img("images/maru_b.gif", "B")}とB</p>`, "ⒷとB"],
  ["a formula as an image", `<p>${img("99.gif", "（P&times;Q＋R&divide;P")}</p>`, "[画像: （P×Q＋R÷P]"],
  ["a figure without alt text", `<p>${img("img/01.gif", "")}</p>`, "[画像: 01.gif]"],
  [
    "a figure whose name is a decoration's",
    `<p>${img("img/left.gif", "改正前の図")}${img("/top_img/shim.gif", "")}</p>`,
    "[画像: 改正前の図]",
  ],
  [
    "exponents and subscripts",
    '<p>8m<sup><span>3</span></sup>のT<span style="font-size:90%">1</span>、m&sup2;</p>',
    "8m³のT1、m²",
  ],
  [
    "padding between a case and its result",
    '<ul><li>甲の場合<span class="pl2">100分の7</span></li></ul>',
    "甲の場合　100分の7",
  ],
  [
    "nested lists",
    '<ol class="listNoImg"><li>（1）&emsp;甲<ul><li>イ&emsp;乙</li></ul>丙</li></ol>',
    "（1）　甲\nイ　乙\n丙",
  ],
  [
    "unclosed items and a stray end tag",
    "<ul><li>(3)　丙<li>(注)　丁</p></li></ul><p>イ　甲<br><p>ロ　乙</p>",
    "(3)　丙\n(注)　丁\nイ　甲\nロ　乙",
  ],
  [
    "text in dl, a misspelt class and no tag",
    '<dl><dt>甲</dt><dd>乙</dd></dl><p class="textInden1em">丙</p>丁',
    "甲\n乙\n丙\n丁",
  ],
  [
    "every way to bracket a title",
    "<p>第9条《甲》、9≪甲≫、9((甲))、9（（甲））｢六」</p>",
    "第9条《甲》、9≪甲≫、9((甲))、9（（甲））｢六」",
  ],
  [
    "tables in cells",
    "<table><tr><th><table><tr><td>10%以上</td></tr><tr><td>20%未満</td></tr></table></th><td>1</td></tr></table>",
    "10%以上 20%未満 | 1",
  ],
  [
    "merged cells",
    '<table><tr><th>5<td rowspan="8">1.00<td colspan="2">甲<tr><th>〃 7<td>乙<td>丙</table>',
    "5 | 1.00 | 甲\n〃 7 | 1.00 | 乙 | 丙",
  ],
  [
    "a merged cell beyond a short row",
    '<table><tr><td>甲<td>乙<td rowspan="2">丙<tr><td>丁</table>',
    "甲 | 乙 | 丙\n丁 |  | 丙",
  ],
  [
    "a diagonal corner",
    '<table><tr><th><div align="right">等級</div><br><div>年数</div><td><p>甲業</p></table>',
    "等級 年数 | 甲業",
  ],
  [
    "a caption and an empty cell",
    "<table><caption>9　丁の表</caption><tr><td>&nbsp;</td><td>乙県</td></tr></table>",
    "9　丁の表\n | 乙県",
  ],
  [
    "a table that only draws brackets",
    '<table><tr><td rowspan="3">&nbsp;</td><td>最終改正</td></tr><tr><td>&nbsp;</td></tr></table>',
    " | 最終改正",
  ],
  ["text between rows", "<table><tr><td>甲</td></tr>乙<tr><td>丙</td></tr></table>", "甲\n乙\n丙"],
  ["a hidden block", '<a href="javascript:open()">関連</a><div style="display:none"><p>甲</p></div>', "関連\n甲"],
  [
    "navigation and widgets",
    '<p>甲</p><p><a href="/a.htm">←前へ</a></p><p>目次に戻る</p><div id="cntPDFarea">案内</div><div class="contents-feedback">はい</div><script>x()</script>',
    "甲",
  ],
  [
    "a sentence that ends like navigation",
    '<p>甲は非課税です。要件は<a href="/a.htm">こちら</a>をご覧ください</p>',
    "甲は非課税です。要件はこちらをご覧ください",
  ],
  ["terminal escapes", "<p>甲&#27;[31m\x1b[2J\x07乙</p>", "甲[31m[2J乙"],
  [
    "a short clause on maintenance",
    "<p><b>3-4-5</b>　メンテナンスを行う契約も含む。</p>",
    "3-4-5　メンテナンスを行う契約も含む。",
  ],
  [
    "a short case on maintenance",
    "<h2>【照会要旨】</h2><p>一時的に倉庫として利用します。</p>",
    "【照会要旨】\n一時的に倉庫として利用します。",
  ],
])("the text of %s", (_, markup, text) => expect(textOf(markup)).toBe(text));

test("a formula keeps its address", () => {
  expect(parsed(`<p>${img("images/f.gif", "算式")}</p>`).blocks[0].block.images).toEqual([
    { alt: "算式", src: "/law/x/images/f.gif" },
  ]);
});

test("Shift_JIS means Windows-31J", () => {
  const bytes = iconv.encode(framed("<p>①～㈱－髙</p>", "Shift_JIS"), "cp932");
  expect(parseNta(bytes, "/a.htm").blocks[0].text).toBe("①～㈱－髙");
});

test.each([
  ["cp932", "UTF-8", "text/html; charset=Shift_JIS"],
  ["euc-jp", "", 'text/html;Charset="EUC-JP"'],
  ["utf-8", "Shift_JIS", "text/html; charset=utf-8"],
  ["cp932", "Shift_JIS", "text/html; charset=no-such-thing"],
  ["cp932", "Shift_JIS", "text/html"],
])("a page in %s that declares '%s' is read under the header %s", (encoding, meta, header) => {
  const bytes = iconv.encode(framed("<p>医療費の控除</p>", meta), encoding);
  expect(parseNta(bytes, "/a.htm", header).blocks[0].text).toBe("医療費の控除");
});

test.each(["#text", ".decision", "main"])("a layout needs only its content area, here %s", (contentArea) => {
  const body = Buffer.from(
    '<title>題</title><p>前</p><main id="text" class="wide decision"><p>本文</p></main><p>後</p>',
  );
  const { title, blocks } = parsePage({ body, path: "/a" }, { contentArea }, (href) => href);
  expect([title, ...blocks.map(({ text }) => text)]).toEqual(["題", "本文"]);
});

describe("a page is unreadable when it", () => {
  const whole = framed("<p>甲。</p><p>乙。</p>");
  test.each([
    ["is empty", "", "#bodyArea"],
    ["has an empty content area", framed(""), "空"],
    ["is cut short", whole.slice(0, whole.indexOf("乙")), "切れて"],
    ["is a maintenance notice", framed("<p>ただいま点検中です。</p>"), "メンテナンス"],
    ["has a comment that runs to a template comment", framed("<p>甲。</p><!-- <p>乙。</p>"), "コメント"],
    ["has a comment that runs to the end", '<div id="bodyArea"><p>甲。</p><!-- <p>乙。</p></div></html>', "切れて"],
    ["is nested too deeply", framed("<div>".repeat(600)), "入れ子"],
    ["has too many elements", framed("<br>".repeat(200_001)), "要素の数"],
    [
      "has merged cells that would fill the memory",
      framed(`<table><tr>${`<td rowspan="99999">${"甲".repeat(40)}`.repeat(99)}${"<tr><td>乙".repeat(9000)}</table>`),
      "表が大きすぎます",
    ],
  ])("%s", (_, html, reason) => {
    const parse = () => parseNta(html, "/a.htm");
    expect(parse).toThrow(UnreadablePage);
    expect(parse).toThrow(reason);
  });

  test("is the error page", () => {
    expect(() => parsed("<h1>指定されたページを表示できませんでした</h1>")).toThrow(ErrorPage);
  });
});

describe("a tax answer", () => {
  const answer = (rest) =>
    read("tax-answer", `<h1>No.1211-1 甲のとき</h1><p>[令和8年4月1日現在法令等]</p><h2>概要</h2>${rest}`, {
      path: "/taxes/shiraberu/taxanswer/saigai/1211-1.htm",
    });
  const contact = "<h2>お問い合わせ先</h2><p>国税に関するご相談は、見本の相談窓口をご覧あれ。</p>";

  test("keeps subheadings, bare tables and lists, without the general contact", () => {
    const reading = answer(`<h3>率</h3><table><tr><th>甲<td>15%</table><h2>関連コード</h2><ul><li>1120</ul>${contact}`);
    expect(summary(reading)).toEqual(["1211-1|甲のとき|概要/率/甲 | 15%/関連コード/1120"]);
    expect(reading.documents[0].content.asOf).toBe("令和8年4月1日現在法令等");
  });

  test("keeps a contact of its own", () => {
    expect(summary(answer(`${contact}<p>輸出の手続は税関へ。</p>`))).toEqual([
      "1211-1|甲のとき|概要/お問い合わせ先/輸出の手続は税関へ。",
    ]);
  });
});

describe("a Q&A case", () => {
  const contentOf = (rest) =>
    read("qa/shohi", `<h1>題</h1><h2>【照会要旨】</h2><p>問。</p><p><b>【回答要旨】</b></p>${rest}`, {
      path: "/law/shitsugi/shohi/02/19.htm",
    }).documents[0].content;

  test("has its closing note apart, and keeps what follows the note", () => {
    const { blocks, asOf } = contentOf(
      '<p>答。</p><p class="red"><b>注記<br>令和8年8月1日現在の見本です。</b></p><p>参考の文。</p>',
    );
    expect(blocks.map(({ text }) => text)).toEqual(["【照会要旨】", "問。", "【回答要旨】", "答。", "参考の文。"]);
    expect(asOf).toBe("令和8年8月1日現在の見本です。");
  });

  test("keeps a 注記 that is part of the answer", () => {
    const { blocks, asOf } = contentOf("<p>注記</p><p>計算書類に書きます。</p>");
    expect([blocks.at(-2).text, blocks.at(-1).text, asOf]).toEqual(["注記", "計算書類に書きます。", undefined]);
  });
});

test("a letter keeps what stands above its title, and is dated by its first date", () => {
  const markup = "<p>見本1－1<br>令和元年5月7日<br>改正　令和3年1月1日</p><p>各局長　殿</p><h1>題</h1><p>文。</p>";
  const { content } = read("jimu-unei", markup, { path: "/law/jimu-unei/hojin/090401/00.htm" }).documents[0];
  expect(content).toMatchObject({ title: "題", issuedAt: "2019-05-07", issuer: "各局長　殿" });
  expect(content.blocks).toHaveLength(3);
});

test("a bureau's answer is dated by the cell after 回答年月日", () => {
  const markup =
    '<h1>題</h1><p>平成9年1月1日</p><table class="kaito"><tr><td>⑧回答年月日<td>令和7年4月7日<td>⑨回答者<td>甲</table>';
  const [document] = read("bunshokaitou", markup, {
    path: "/about/organization/osaka/bunshokaito/souzoku/250416.htm",
  }).documents;
  expect(document).toMatchObject({
    docId: "osaka/souzoku/250416",
    content: { issuedAt: "2025-04-07", issuer: "大阪国税局" },
  });
});

test.each([
  ["kaisei", "/law/tsutatsu/kihon/shohi/kaisei/170331/index.htm", "/law/tsutatsu/kihon/hojin/kaisei/170331/index.htm"],
  ["kaisei", "/law/tsutatsu/kihon/shohi/kaisei/060929/01.htm", "/law/tsutatsu/kihon/shohi/kaisei/060929/02.htm"],
  ["jimu-unei", "/law/jimu-unei/pdf/01.pdf", "/law/jimu-unei/pdf/02.pdf"],
  ["bunshokaitou", "/law/bunshokaito/hojin/h31/004/index.htm", "/law/bunshokaito/hojin/h31/005/index.htm"],
])("%s gives %s and %s ids of their own", (kind, one, other) => {
  expect(kindNamed(kind).identify(one).docId).not.toBe(kindNamed(kind).identify(other).docId);
});

describe("an index", () => {
  const root = "/law/tsutatsu/kihon/shohi/";

  test("lists its own book's pages once each, in its order, without comments or old editions", () => {
    const entries = listing(
      "消基通",
      `<p><strong>第30章　雑則</strong></p>
      <p>第4節　<a href="30/05.htm#a-1">甲</a></p><p><a href="${root}30/05.htm#a-2">甲の2</a></p>
      <p>第5節　<b><a href="https://www.nta.go.jp${root}30/04.htm ">乙</a></b></p><p>第6節　削除</p>
      <!-- <p><a href="30/06.htm">丙</a></p> --><p><a href="#page-top">先頭へ</a></p>
      <p class="more-link"><a href="31.htm">第31章　補則</a></p><p><a href="20190331/01.htm">旧版</a></p>
      <p><a href="kaisei/kaisei_a.htm">改正</a></p><p><a href="../hojin/01.htm">別の通達</a></p>`,
    );
    expect(entries.map(({ path, scopes }) => [path.replace(root, ""), scopes])).toEqual([
      ["30/05.htm", ["30-4"]],
      ["30/04.htm", ["30-5"]],
      ["31.htm", ["31"]],
    ]);
  });

  test("that divides its lines only by line breaks describes each page by its own line", () => {
    const entries = listing(
      "消基通",
      '<p><a href="02.htm">前文</a><br>第1章　総則<br>第1節　<a href="01/01.htm">通則</a><br>第2節　<a href="01/02.htm">通則</a></p>',
    );
    expect(entries.map(({ label, scopes }) => [label, scopes])).toEqual([
      ["前文", undefined],
      ["第1節　通則", ["1-1"]],
      ["第2節　通則", ["1-2"]],
    ]);
  });

  test("lists an amendment that is only a PDF, with its date", () => {
    expect(
      listing("kaisei", '<ul><li><a href="pdf/0099.pdf">一部改正について(PDF/3,816KB)</a>（令和3年4月1日）</li></ul>'),
    ).toMatchObject([{ path: `${root}kaisei/pdf/0099.pdf`, date: "2021-04-01" }]);
  });
});
