// A small page for each rule of reading, with the text that it must give. All are model-written.

const img = (src, alt) => `<img ${alt === undefined ? "" : `alt="${alt}"`} src="${src}">`;
const shared = (name, alt) => img(`/shared/images/${name}.gif`, alt);
const own = (name, alt) => img(`img/${name}.gif`, alt);
const table = (...rows) =>
  `<table>${rows.map((row) => `<tr>${row.map((cell) => (cell.startsWith("<td") ? cell : `<td>${cell}</td>`)).join("")}</tr>`).join("")}</table>`;
const tall = (text, rows = 2) => `<td rowspan="${rows}">${text}</td>`;
const overBar = (text) => `<td style="border-bottom:1px solid #000">${text}</td>`;

export const MARKUP = [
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
];

export const IMAGES = [
  [
    "circled numbers whose alt is wrong",
    ["01", "02", "19"].map((name) => shared(`decimal/${name}`, 1)).join(""),
    "①②⑲",
  ],
  ["circled numbers read aloud, or with no alt", `59${shared("decimal/04_b", "まる4")}${shared("decimal/03")}`, "59④③"],
  [
    "circled letters",
    shared("decimal/b", "b") + shared("decimal/ro", "ロ") + own("c_2", "C") + own("04_01", "イ"),
    "Ⓑ㋺Ⓒ㋑",
  ],
  [
    "Roman numerals",
    img("/category/icon_img/roman/02.gif", "") + img("/category/icon_img/roman/04s.gif", 4) + own("roma06", 6),
    "ⅡⅳⅥ",
  ],
  [
    "rare kanji",
    `${shared("unit/hoten_h2", "ほてん")}、補${shared("unit/ten_link", "ほてん")}、${shared("unit/jyuten14", "じゅうてん")}、充${own("ten2", "充填")}、${shared("unit/hashigodaka", "たか")}`,
    "補塡、補塡、充塡、充塡、髙",
  ],
  [
    "units",
    `5${shared("mark/m2", "m2")}、6${shared("mark/kl", "キロリットル")}、7${own("kl", "キロリットル")}`,
    "5㎡、6キロリットル、7キロリットル",
  ],
  [
    "operators",
    `6${own("batsu", "かける")}3${own("mai", "わる")}2${own("plus", "たす")}1${own("minus", "マイナス")}12${own("equal", "イコール")}${own("sankaku02", "マイナス")}2`,
    "6×3÷2＋1－12＝△2",
  ],
  ["numbers in a page's own folder", own("002", 2) + own("22-2", "22の2") + own("54_l", 54), "②㉒の2丸54"],
  ["a figure that is merely numbered", own("chart", 1), "[画像: 1]"],
  ["an alt text of undefined", own("chart", "undefined"), "[画像: chart.gif]"],
  [
    "brackets, whole and in pieces",
    `${own("kakko_5", "（")}甲${shared("mark/kakko_r", "カッコ")}${own("l_top", "")}`,
    "（甲）",
  ],
];

export const STRUCK_TEXT = [
  ["a deletion and an insertion", "<p><del>60</del><ins>80</ins>万円</p>", "80万円"],
  [
    "other ways to strike",
    '<p><s>1</s><strike>2</strike><span style="text-decoration: line-through">3</span>4円</p>',
    "4円",
  ],
  ["struck paragraphs", "<del><p>甲</p><p>乙</p></del><p>丙</p>", "丙"],
  ["a struck image", `<p><del>${own("old", "算式")}</del>甲</p>`, "甲"],
  ["a struck cell", table(['<td style="text-decoration:line-through">甲</td>', "乙"]), " | 乙"],
  ["a strike-out that was never closed", "<p>甲<s>乙<p>丙</p><p>丁</p>", "甲\n丙\n丁"],
];

export const TABLES = [
  [
    "names and values in tables side by side",
    table(
      ["樹種", "価額", "備考"],
      [table(["①", "松", "甲"], ["②", "桐", "乙"]), table(["12", "千円"], ["34", ""]), "共通"],
    ),
    "樹種 | 価額 | 備考\n① 松 甲 | 12 千円 | 共通\n② 桐 乙 | 34 | 共通",
  ],
  [
    "a numbered list beside its values",
    table([table(["①", "松"], ["②", "桐"]), table(["12", "千円"], ["34", ""])]),
    "① 松 | 12 千円\n② 桐 | 34",
  ],
  ["a table alone in a cell", table(["区分", table(["松", "12"], ["桐", "34"])]), "区分 | 松 12； 桐 34"],
  ["a fraction in a heading", table([`地区${table([overBar("縦")], ["横"])}`, "率"]), "地区 縦／横 | 率"],
  ["a fraction beside other terms", table([tall("甲"), tall("×"), "乙"], ["丙＋丁"]), "甲 × 乙／（丙＋丁）"],
  [
    "a fraction with a row for its bar",
    table(["甲", tall("×", 3), tall("丙", 3)], ["<hr>"], ["乙"]),
    "（甲／乙） × 丙",
  ],
  ["two fractions", table([overBar("甲"), tall("＋"), overBar("丙")], ["乙", "丁"]), "甲／乙 ＋ 丙／丁"],
  ["a fraction without merged cells", table(["A", "×", "C"], ["B"]), "A × C／B"],
  ["a fraction in one cell", table(["9万円", "×", "甲の<br>価額<br>全体の価額"]), "9万円 × 甲の価額／全体の価額"],
  ["a fraction whose bar is an hr", table(["甲", "×", "乙<hr>丙"]), "甲 × 乙／丙"],
  [
    "a fraction without a bar",
    table(["その建物の貸付部分の面積"], ["その建物の総面積"]),
    "その建物の貸付部分の面積／その建物の総面積",
  ],
  ["a wrapped term", table(["前期の<br>超過額", "－", "控除額<br>（注）"]), "前期の超過額 － 控除額（注）"],
  ["a heading over its value", table(["控除額"], ["保険料の合計額"]), "控除額\n保険料の合計額"],
  [
    "labels over a formula",
    table(["（面積）", tall("×"), "（割合）"], ["30", "0.5"]),
    "（面積） | × | （割合）\n30 | × | 0.5",
  ],
  ["a remark under a formula", table(["甲", "×", "乙"], ["（端数切捨て）"]), "甲 | × | 乙\n（端数切捨て）"],
  [
    "a list",
    table(["・", "甲であること"], ["・", "<p>乙であること</p><p>丙を除く。</p>"]),
    "・　甲であること\n・　乙であること\n丙を除く。",
  ],
  ["a note", table(["(注)", "甲を含む。"]), "(注)　甲を含む。"],
  ["a bullet among other rows", table(["時期", "内容", "額"], ["・", "甲のとき"]), "時期 | 内容 | 額\n・　甲のとき"],
];

const pdf = (text, name = "a") => `<a href="${name}.pdf">${text}</a>`;

export const PDF_LINKS = [
  [
    `<p>※本表は今年用です。去年用は${pdf("こちら（PDF/63KB）")}を、一昨年（旧様式）用は${pdf("こちら（PDF/65KB）", "b")}をご覧ください。</p>`,
    ["去年用（PDF/63KB）", "一昨年（旧様式）用（PDF/65KB）"],
  ],
  [`<p>甲です。なお、計算の方法については、${pdf("こちら")}をご覧ください。</p>`, ["計算の方法"]],
  [`<p>甲など（条文（抜粋）については、${pdf("こちら(PDF/3KB)")}をご覧ください。）</p>`, ["条文（抜粋）(PDF/3KB)"]],
  [`<h2>改正の要点</h2><p>詳しくは${pdf("こちら(PDF/3KB)")}をご覧ください。</p>`, ["改正の要点(PDF/3KB)"]],
  [table(["一", "総則", pdf("PDF（12KB）")]), ["一 総則 PDF（12KB）"]],
  [
    table(["総則", "8", `${pdf("1～4(PDFファイル)")}<br>${pdf("5～8(PDFファイル)", "b")}`]),
    ["総則 1～4(PDFファイル)", "総則 5～8(PDFファイル)"],
  ],
  [table([pdf("第1"), pdf("雑則関係(PDF/9KB)")]), ["雑則関係(PDF/9KB)"]],
  [`<p>改正は${pdf("別紙1（PDF/9KB）")}のとおり。</p>`, ["別紙1（PDF/9KB）"]],
];

export const ABOLITIONS = [
  ["※ 制度の移行に伴い、本事務運営指針は令和3年4月1日をもって廃止されています。", true],
  ["※ 改正通達の発遣により、本通達は、令和２年６月１日をもって廃止されています。", true],
  ["※ 本文書回答による掛金の取扱いは、令和2年6月1日をもって廃止されています。", true],
  ["この通達の制定に伴い、次の通達は廃止する。", false],
  ["この制度は、令和3年12月31日をもって廃止されました。", false],
  ["本通達は、廃止された旧通達の内容を引き継ぐものである。", false],
  ["本通達による取扱いのうち甲に係る取扱いは、令和3年4月1日をもって廃止されています。", false],
  ["本通達は、令和30年4月1日をもって廃止されます。", false],
];

export const REFERENCE_AFTER_DELETED_TABLE =
  "<h2>別表1　率の表</h2><p>甲は1割とする。</p><p>〔参考〕</p><p>乙の例</p><h2>別表2　削除（平9課評1－1）</h2><p>〔参考〕</p><p>今年の利率の表</p>";
