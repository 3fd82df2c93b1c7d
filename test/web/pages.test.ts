import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { workspace } from "../support/workspace.ts";
import { userOfAmendedSite } from "../tools/amended-site.ts";
import { readerOf, userOfEverything } from "./reader.ts";

const user = await userOfEverything((site) =>
  site.edit(
    "/taxes/shiraberu/taxanswer/hojin/5211.htm",
    /<table.*<\/table>/s,
    `<table><tr><th colspan="2">区分</th><th>根拠</th></tr>
     <tr><td rowspan="2">役員</td><td>毎月</td><td>法法34①一</td></tr><tr><td>退職</td><td>法基通9-2-32(2)</td></tr></table>`,
  ),
);
const { open, check } = await readerOf(user);

test("SPEC-NTA-WEB-006 a search lists what the command does, page by page", async () => {
  const { results } = await user.json("search 見本 --limit 20");
  const first = await open("/?q=見本&kind=&tax=&since=&until=&sort=");
  const second = await open(first.all("[rel=next]")[0].href);
  expect([first, second].flatMap((page) => page.texts(".results .citation"))).toEqual(
    results.map(({ citation }) => citation),
  );
  expect(second.links(".pager")[0]).toEqual(["前のページ", "/?q=見本"]);
});

test("SPEC-NTA-WEB-006 filters narrow it and stay in the form, and results say how they stand", async () => {
  const page = await open("/?q=慰安旅行&kind=saiketsu&since=R4.1.1&sort=date");
  expect(page.texts(".results .citation")).toEqual(["裁決 126/01"]);
  expect(page.texts(".results .facts")[0]).toContain("令和4年2月7日");
  expect(page.texts("option[selected]")).toEqual(["裁決", "新しい順"]);
  expect((await open("/?q=所基通36-29")).texts(".standing")[0]).toBe("削除済み");
  expect((await open("/?q=固定資産税の税率")).texts(".warning")).toContain(
    (await user.json("search 固定資産税の税率")).hint,
  );
  const refused = await open("/?q=旅行&since=きのう");
  expect([refused.status, refused.all("[name=since]")[0].value]).toEqual([400, "きのう"]);
  expect(refused.texts("[role=alert]")[0]).toContain("開始日");
});

test("SPEC-NTA-WEB-007 a clause has its text, addresses, neighbours, status and source", async () => {
  const page = await open("/doc/法人税基本通達９－２－３２");
  const got = await user.json("get 法基通9-2-32");
  expect(page.texts(".text p").join("\n")).toBe(got.text);
  expect(page.all(".part").map(({ id }) => id)).toEqual(["(1)", "(2)"]);
  expect(page.links(".pager").map(([, href]) => href)).toEqual(["/doc/法基通9-2-9", "/doc/法基通9-4-1"]);
  expect(page.texts(".contents [aria-current] .citation")).toEqual(["法基通9-2-32"]);
  expect(page.texts(".source dd")).toEqual(
    expect.arrayContaining([got.legal_status.note, `国税庁 ${got.sourceUrl}`, got.reference]),
  );
  expect((await open("/doc/所基通36-29")).texts(".warning")[0]).toContain("削除または廃止");
});

test("SPEC-NTA-WEB-007 a table keeps its merged cells, with links in them", async () => {
  const page = await open("/doc/No.5211");
  expect(page.all("th[colspan='2'], td[rowspan='2']").map(({ text }) => text)).toEqual(["区分", "役員"]);
  expect(page.texts("td")).toEqual(["役員", "毎月", "法法34①一", "退職", "法基通9-2-32(2)"]);
  expect(page.links("td").map(([, href]) => href)).toEqual(["/doc/法法34#第1項第1号", "/doc/法基通9-2-32#(2)"]);
});

test("SPEC-NTA-WEB-008 citations are links, in prose and in a statute's own words", async () => {
  expect((await open("/doc/法基通9-2-9")).links(".text")).toEqual([["法第34条第4項", "/doc/法法34#第4項"]]);
  expect((await open("/doc/法法34の2")).links(".text")).toEqual([
    ["前条第一項第二号", "/doc/法法34#第1項第2号"],
    ["同項", "/doc/法法34#第1項"],
  ]);
  expect((await open("/doc/法法34")).links(".text")).toEqual([
    ["第三項", "#第3項"],
    ["前項", "#第1項"],
  ]);
  expect((await open("/doc/法法34②")).links(".text")).toEqual([["前項", "/doc/法法34#第1項"]]);
  const [{ href: question }] = (await open("/doc/インボイスQ&A問2")).all(".text a:not(.unheld)");
  expect((await open(question)).texts("h1 .citation")).toEqual(["インボイスQ&A問1"]);
});

test("SPEC-NTA-WEB-009 an article has its order and clauses beside it, and a clause what cites it", async () => {
  const article = await open("/doc/法法34");
  expect(article.texts(".related .citation")).toEqual(["法令69", "法令70", "法基通9-2-9", "No.5211"]);
  expect((await open("/doc/所基通36-30")).texts(".related .citation")).toEqual(
    expect.arrayContaining(["No.2603", "裁決 126/01"]),
  );
  const { results } = await user.json("cited-by 法法34");
  expect((await open(article.all(".related .more").at(-1).href)).texts(".results .citation")).toEqual(
    results.map(({ citation }) => citation),
  );
});

test("SPEC-NTA-WEB-009 an article of another day says so, and its links keep to the day", async () => {
  const coming = await open((await open("/doc/法法34")).all(".actions a")[0].href);
  expect(coming.texts(".text")[0]).toContain("二千万円");
  expect(coming.texts(".note")[0]).toContain("時点の文面です");
  expect((await open("/doc/法法34の2?asOf=R3.4.1")).links(".text")[0][1]).toBe(
    "/doc/法法34?asOf=2021-04-01#第1項第2号",
  );
});

test("SPEC-NTA-WEB-010 a party's claim is marked, and the tribunal's answer is not", async () => {
  const page = await open("/doc/裁決 126/01");
  expect(page.texts(".speaker")).toEqual(["原処分庁の主張", "請求人の主張"]);
  expect(page.texts(".claim").join()).toMatch(/全額が給与に当たる.*親睦行事にすぎない。$/);
  expect(page.texts(".recital")).toEqual(["ロ　原処分庁は、海外への渡航は常に豪華な行事である旨主張する。"]);
});

test("SPEC-NTA-WEB-011 the shelves lead to a section, which can be read through", async () => {
  let page = await open("/browse/");
  for (const words of ["法人税基本通達", "第9章", "第2節"])
    page = await open(page.all(".entries a").find(({ text }) => text.startsWith(words)).href);
  const clauses = ["法基通9-2-1", "法基通9-2-9", "法基通9-2-32"];
  expect(page.texts(".entries .citation")).toEqual(clauses);
  const through = await open(page.all(".facts a")[0].href);
  expect(through.texts("article h1 .citation")).toEqual(clauses);
  expect(through.links(".text")).toContainEqual(["9－2－1", "#d1-top"]);
});

test("SPEC-NTA-WEB-012 a change has both wordings side by side", async () => {
  const amended = await readerOf(await userOfAmendedSite());
  for (const path of ["/changes?since=2025-04-01&kind=tsutatsu", "/history/所基通36-30"]) {
    const page = await amended.open(path);
    expect(page.texts("td:first-child ins")).toEqual(expect.arrayContaining(["73－3", "5泊6"]));
    expect(page.texts("td:nth-child(2) del")).toEqual(expect.arrayContaining(["36－21", "4泊5"]));
  }
  const [, first] = (await amended.open("/history/所基通36-30")).all(".step a");
  expect((await amended.open(first.href)).texts(".text")[0]).toContain("4泊5日");
});

test("SPEC-NTA-WEB-012 a 新旧対照表 is read from its amendment, and then stands in it", async () => {
  const path = "/doc/改正通達 shohi/0026003-067";
  const pdf = await open((await open(path)).all(".action")[0].href);
  expect(pdf.texts(".text thead th")).toEqual(["改正後", "改正前"]);
  expect([pdf.texts(".text td:first-child u")[0], pdf.texts(".text td:nth-child(2) u")[0]]).toEqual([
    "40万円",
    "30万円",
  ]);
  expect((await open(path)).texts(".comparison u").slice(0, 2)).toEqual(["40万円", "30万円"]);
});

test("SPEC-NTA-WEB-013 findings stand in the draft", async () => {
  const draft =
    "\nメモ\r\n所基通36-30は「10泊までの旅行には課税しない」と定める。\nNo.1120と法基通9-2-99と最高裁平成16年7月20日判決を参照。";
  const page = await check(draft);
  expect(page.texts(".verdict strong")).toEqual(["誤りがあります"]);
  expect(page.all("mark").map((mark) => [mark.text, mark.class])).toEqual([
    ["所基通36-30", "red"],
    ["10泊までの旅行には課税しない", "red"],
    ["No.1120", "green"],
    ["法基通9-2-99", "red"],
    ["最高裁平成16年7月20日判決", "yellow"],
  ]);
  expect(page.texts(".draft > li:nth-child(3) .finding strong")).toEqual(["引用文が違う"]);
  expect(page.links(".finding")).toContainEqual(["法基通9-2-32", "/doc/法基通9-2-32"]);
  expect(page.all("textarea")[0].text).toBe(`\n${draft.replace("\r", "")}`);
  expect((await check("引用のない文章")).texts(".verdict strong")).toEqual(["引用は見つかりませんでした"]);
  expect((await check("論点\t根拠\n旅行\t所基通36-30\n")).texts(".draft > li:nth-child(2) mark")).toEqual([
    "所基通36-30",
  ]);
  const refused = await check("法法34", { asOf: "あした" });
  expect([refused.status, refused.texts("textarea")]).toEqual([400, ["法法34"]]);
});

test("SPEC-NTA-WEB-014 an ambiguous or absent citation offers ways on", async () => {
  const ambiguous = await open("/doc/令和4年2月7日裁決");
  expect(ambiguous.links(".entries").map(([, href]) => href)).toEqual(["/doc/裁決 126/01", "/doc/裁決 126/03"]);
  const absent = await open("/doc/法基通9-2-33");
  expect(absent.status).toBe(404);
  expect(absent.links("main").map(([, href]) => href)).toEqual(
    expect.arrayContaining(["/doc/法基通9-2-32", "/?q=法基通9-2-33"]),
  );
  for (const page of [ambiguous, absent]) expect(page.texts("main")[0]).not.toContain("nta_");
});

test("SPEC-NTA-WEB-014 an empty DB says how to fill it, and its documents appear once it is", async () => {
  const empty = workspace({ site: user.site });
  const reader = await readerOf(empty);
  for (const path of ["/", "/?q=旅行", "/browse/", "/changes"])
    expect((await reader.open(path)).texts("code").join()).toContain("houki-nta download");
  expect(existsSync(empty.db)).toBe(false);
  await empty.run("download tax-answer");
  expect((await reader.open("/?q=旅行")).texts(".results .citation")).toContain("No.2603");
});

test("SPEC-NTA-WEB-013 what a draft cites rightly opens together, and is saved as one file", async () => {
  const page = await check("法法34②と法基通9-2-32(1)による。No.1120、裁決 126/01、法法34②、法基通9-2-99も参照。");
  const [read, save] = page.all(".actions a").map(({ href }) => href);
  for (const href of [read, save])
    expect((await open(href)).texts("article h1 .citation")).toEqual([
      "法法34 第2項",
      "法基通9-2-32 (1)",
      "No.1120",
      "裁決 126/01",
    ]);
  const ambiguous = await check("No.1120と令和4年2月7日裁決による。");
  expect((await open(ambiguous.all(".actions a")[0].href)).texts(".warning")[0]).toStartWith("開けません");
  expect((await check("法基通9-2-99による。")).all(".actions")).toEqual([]);
});

test("SPEC-NTA-WEB-006 a search shows whole words, and leads to what cites a document that it leaves out", async () => {
  expect((await open("/?q=社員旅行は損金になる？")).texts(".quiet")[0]).toMatch(
    /あわせて探した語: [^→]*損金の額に算入/,
  );
  expect((await open("/?q=所基通36-30&kind=tax-answer")).links("main p")).toEqual([
    ["所基通36-30 を引用する文書", "/cited-by/所基通36-30?kind=tax-answer"],
  ]);
});

test("SPEC-NTA-WEB-016 a long list is named by its first documents, on the page and as a file", async () => {
  const list =
    "/doc/法人税基本通達9-2-32、所得税基本通達36-30、法人税基本通達9-2-9、タックスアンサーNo.1120、タックスアンサーNo.2603";
  expect((await open(list)).texts(".lead h1")[0]).toMatch(/^法基通9-2-32 [^、]* ほか 4 件$/);
  const { headers } = await open(`${list}?format=html`);
  expect(decodeURIComponent(headers.get("Content-Disposition"))).toEndWith("ほか.html");
});
