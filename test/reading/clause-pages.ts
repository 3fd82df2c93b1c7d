// The ways in which a page can print one clause, with the clauses that must be read. All are model-written.

export const p = (number, text = "甲とする。") => `<p class="indent1"><strong>${number}　</strong>${text}</p>`;
export const FIRST = `<h2>（初め）</h2>${p("3－4－1", "初めの文。")}`;
export const LAST = `<h2>（終わり）</h2>${p("3－4－20", "終わりの文。")}`;

const plain = ["3-4-5||甲とする。"];
const captioned = ["3-4-5|乙の範囲|甲とする。"];

export const CLAUSES = [
  ["its number is split over several bold runs", "<p><strong>3</strong><strong>－4－5</strong>　甲とする。</p>", plain],
  [
    "its number is split before の",
    "<p><strong>3－4－5</strong><strong>の2　</strong>甲とする。</p>",
    ["3-4-5の2||甲とする。"],
  ],
  ["its number has two branches", "<p><b>3</b><b>－4－5</b><b>の3の2　</b>甲とする。</p>", ["3-4-5の3の2||甲とする。"]],
  ["its number has a part too many", p("3－4－5－2"), ["3-4-5-2||甲とする。"]],
  ["its number is in a span", '<p><span class="bold">3－4－5</span> 甲とする。</p>', plain],
  ["its number is in em, after an anchor, in a div", '<div><a name="x"></a><em>3－4－5</em>　甲とする。</div>', plain],
  ["its number is bold by style", '<p><span style="font-weight: 700">3－4－5</span>甲とする。</p>', plain],
  ["its number is in plain type", "<p>3－4－5　甲とする。</p>", plain],
  ["its number is plain and the text runs on", "<h2>（乙の範囲）</h2><p>3－4－5甲とする。</p>", captioned],
  ["its number holds space entities", "<p> <strong>3－4－5&nbsp;&#12288;&emsp;</strong>\n甲とする。</p>", plain],
  ["its number has spaces between its parts", p("3 － 4 － 5"), plain],
  ["its number is plain and has a stray space", "<h2>（乙の範囲）</h2><p>3 －4－5 甲とする。</p>", captioned],
  ["its number mixes widths and dashes", p("３―4ｰ５"), plain],
  ["its number uses the minus sign", p("3−4−5"), plain],
  ["bold text follows its number", "<p><strong>3－4－5　</strong><b>（参考）</b>甲。</p>", ["3-4-5||（参考）甲。"]],
  ["bold text follows with no space", "<p><strong>3－4－5</strong><b>（参考）</b>甲。</p>", ["3-4-5||（参考）甲。"]],
  [
    "its text starts with a citation",
    "<p><strong>3－4－5</strong>3－4－1を準用する。</p>",
    ["3-4-5||3－4－1を準用する。"],
  ],
  ["its number is a paragraph of its own", "<p><strong>3－4－5</strong></p><p>甲とする。</p>", plain],
  ["its number is a heading, with the caption", "<h3>3－4－5（乙の範囲）</h3><p>甲とする。</p>", captioned],
  ["it is repealed in a heading", "<h2>3－4－5　削除</h2>", ["3-4-5||削除"]],
  [
    "it is repealed, and has no caption to inherit",
    p("3－4－5", "削除（令2課消9－9）"),
    ["3-4-5||削除（令2課消9－9）"],
  ],
  [
    "a comment holds its old caption and text",
    `<!-- <h2>（昔）</h2> -->${p("3－4－5", "削除<!-- 昔の文。 -->")}`,
    ["3-4-5||削除"],
  ],
  [
    "a comment holds its old copy",
    `${p("3－4－5")}<!--\n<h1>第9款</h1>${p("3－4－5", "昔。")}<p>（注）　昔</p> -->`,
    plain,
  ],
  ["a run is repealed at once", p("3－4－5から3－4－7まで", "削除"), ["3-4-5||削除", "3-4-6||削除", "3-4-7||削除"]],
  ["two are repealed at once", "<p>3－4－5及び3－4－5の2　削除</p>", ["3-4-5||削除", "3-4-5の2||削除"]],
  ["its paragraph is never closed", '<p class="indent1"><strong>3－4－5　</strong>甲とする。<br>　', plain],
  [
    "its bold is never closed",
    "<p><strong>3－4－5　甲とする。<p>なお書き<p>丙とする。",
    ["3-4-5||甲とする。/なお書き/丙とする。"],
  ],
  ["its caption is never closed", `<h2><a name="x">（乙の範囲）${p("3－4－5")}`, captioned],
  ["its caption lacks the closing bracket", `<h2>（乙の範囲</h2>${p("3－4－5")}`, captioned],
  [
    "its caption is in an anchor with a stale id",
    `<h2 id="a-9"><br><a name="a-3-4-9">\n(乙の範囲)</a></h2>${p("3－4－5")}`,
    captioned,
  ],
  [
    "its caption is plain, with brackets inside",
    `<p>（乙（丙を含む。）の範囲）</p>${p("3－4－5")}`,
    ["3-4-5|乙（丙を含む。）の範囲|甲とする。"],
  ],
  ["its caption begins like a note", `<p>（注文の時期）</p>${p("3－4－5")}`, ["3-4-5|注文の時期|甲とする。"]],
  [
    "its caption begins with a date",
    `<p>（平成9年以前の資産）</p>${p("3－4－5")}`,
    ["3-4-5|平成9年以前の資産|甲とする。"],
  ],
  [
    "its caption holds a unit's image",
    `<h2>（50<img alt="平方メートル" src="/category/icon_img/mark/m2.gif">&hellip;）</h2>${p("3－4－5")}`,
    ["3-4-5|50㎡…|甲とする。"],
  ],
  [
    "only a line break parts it from its caption",
    "<p><b>（乙の範囲）</b><br><b> 3－4－5</b>　甲とする。</p>",
    captioned,
  ],
  [
    "only line breaks part it from a plain clause",
    "<p>3－4－4　丙。<br>（乙の範囲）<br>3－4－5　甲とする。</p>",
    ["3-4-4||丙。", ...captioned],
  ],
  ["a table lays it out", `<table><tr><td><p><b>（乙の範囲）</b></p>${p("3－4－5")}</td></tr></table>`, captioned],
  ["its table is never closed", `${p("3－4－5")}<table><tr><td>丙</td><td>丁</td></tr>`, ["3-4-5||甲とする。/丙 | 丁"]],
  [
    "an unclosed paragraph precedes its table",
    "<p><b>3－4－5</b>　甲とする。<table><tr><td>丙</table>",
    ["3-4-5||甲とする。/丙"],
  ],
  [
    "the PDF help box before it is never closed",
    `<div id="cntPDFarea"><p>案内</p><h2>（乙の範囲）</h2>${p("3－4－5")}`,
    captioned,
  ],
  ["a link to the top precedes it", `<p class="page-top-link"><a href="#top">先頭へ</a></p>${p("3－4－5")}`, plain],
  ["a stray tag closes the content area", `</div>${p("3－4－5")}`, plain],
  [
    "it has examples under headings",
    `${p("3－4－5")}<h2>〔設例1〕</h2><p>丙</p><h2>〔設例2〕</h2><p>丁</p><a href="01.htm">目次に戻る</a>`,
    ["3-4-5||甲とする。/〔設例1〕/丙/〔設例2〕/丁"],
  ],
  ["it ends in a bold sentence", `${p("3－4－5")}<p><strong>丙は除く。</strong></p>`, ["3-4-5||甲とする。/丙は除く。"]],
  [
    "it ends in a remark in brackets",
    `${p("3－4－5")}<p>（用紙は丙の様式）</p>`,
    ["3-4-5||甲とする。/（用紙は丙の様式）"],
  ],
  [
    "a line of it cites a later clause",
    `${p("3－4－5")}<p>3－4－20　を見よ</p>`,
    ["3-4-5||甲とする。/3－4－20　を見よ"],
  ],
  [
    "only a citation's hyphen is bold",
    p("3－4－5", "以下3－4<strong>－</strong>6で同じ。"),
    ["3-4-5||以下3－4－6で同じ。"],
  ],
  [
    "its table lists clause numbers",
    `${p("3－4－5")}<table><tr><td><b>3－4－6</b><td>丙。</table>`,
    ["3-4-5||甲とする。/3－4－6 | 丙。"],
  ],
];
