import { describe, expect, test } from "bun:test";
import iconv from "iconv-lite";
import { parsePage } from "../../src/formats/html/parse.ts";
import { ErrorPage, UnreadablePage } from "../../src/formats/unreadable.ts";
import { kindNamed } from "../../src/sources/index.ts";
import { framed, listing, parsed, parseNta, read, summary, textOf } from "../crawl/fixtures.ts";
import { MARKUP } from "./rule-pages.ts";

const img = (src, alt) => `<img alt="${alt}" src="${src}">`;

test.each(MARKUP)("the text of %s", (_, markup, text) => expect(textOf(markup)).toBe(text));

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
  const answer = async (rest) =>
    await read("tax-answer", `<h1>No.1211-1 甲のとき</h1><p>[令和8年4月1日現在法令等]</p><h2>概要</h2>${rest}`, {
      path: "/taxes/shiraberu/taxanswer/saigai/1211-1.htm",
    });
  const contact = "<h2>お問い合わせ先</h2><p>国税に関するご相談は、見本の相談窓口をご覧あれ。</p>";

  test("keeps subheadings, bare tables and lists, without the general contact", async () => {
    const reading = await answer(
      `<h3>率</h3><table><tr><th>甲<td>15%</table><h2>関連コード</h2><ul><li>1120</ul>${contact}`,
    );
    expect(summary(reading)).toEqual(["1211-1|甲のとき|概要/率/甲 | 15%/関連コード/1120"]);
    expect(reading.documents[0].content.asOf).toBe("令和8年4月1日現在法令等");
  });

  test("keeps a contact of its own", async () => {
    expect(summary(await answer(`${contact}<p>輸出の手続は税関へ。</p>`))).toEqual([
      "1211-1|甲のとき|概要/お問い合わせ先/輸出の手続は税関へ。",
    ]);
  });
});

describe("a Q&A case", () => {
  const contentOf = async (rest) =>
    (
      await read("qa/shohi", `<h1>題</h1><h2>【照会要旨】</h2><p>問。</p><p><b>【回答要旨】</b></p>${rest}`, {
        path: "/law/shitsugi/shohi/02/19.htm",
      })
    ).documents[0].content;

  test("has its closing note apart, and keeps what follows the note", async () => {
    const { blocks, asOf } = await contentOf(
      '<p>答。</p><p class="red"><b>注記<br>令和8年8月1日現在の見本です。</b></p><p>参考の文。</p>',
    );
    expect(blocks.map(({ text }) => text)).toEqual(["【照会要旨】", "問。", "【回答要旨】", "答。", "参考の文。"]);
    expect(asOf).toBe("令和8年8月1日現在の見本です。");
  });

  test("keeps a 注記 that is part of the answer", async () => {
    const { blocks, asOf } = await contentOf("<p>注記</p><p>計算書類に書きます。</p>");
    expect([blocks.at(-2).text, blocks.at(-1).text, asOf]).toEqual(["注記", "計算書類に書きます。", undefined]);
  });
});

test("a letter keeps what stands above its title, and is dated by its first date", async () => {
  const markup = "<p>見本1－1<br>令和元年5月7日<br>改正　令和3年1月1日</p><p>各局長　殿</p><h1>題</h1><p>文。</p>";
  const { content } = (await read("jimu-unei", markup, { path: "/law/jimu-unei/hojin/090401/00.htm" })).documents[0];
  expect(content).toMatchObject({ title: "題", issuedAt: "2019-05-07", issuer: "各局長　殿" });
  expect(content.blocks).toHaveLength(3);
});

test("a bureau's answer is dated by the cell after 回答年月日", async () => {
  const markup =
    '<h1>題</h1><p>平成9年1月1日</p><table class="kaito"><tr><td>⑧回答年月日<td>令和7年4月7日<td>⑨回答者<td>甲</table>';
  const [document] = (
    await read("bunshokaitou", markup, {
      path: "/about/organization/osaka/bunshokaito/souzoku/250416.htm",
    })
  ).documents;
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
