import { describe, expect, test } from "bun:test";
import fc from "fast-check";
import { letterCitationsIn } from "../../src/citations/letters.ts";
import { clause, index, letter, link, page, table } from "../../src/demo/markup.ts";
import { UnreadablePage } from "../../src/formats/unreadable.ts";
import { collectionById, kindNamed } from "../../src/sources/index.ts";
import { NTA } from "../../src/sources/nta/site.ts";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";

const K = "/law/tsutatsu/kobetsu";
const J = "/law/joho-zeikaishaku";
const KEIRI = "個別通達 hojin/890301";
const numbered = (title, number, date, ...lines) => letter(title, date, ...lines).replace("見本1－1", number);
const question = (number, text) => page(`質問${number}【見本】`, `<h2>（問${number}）</h2><p>${text}</p>`);

function richSite() {
  const site = sampleSite();
  const rows = [
    ["年月日等", "件名", "備考"],
    ["（平成2年1月5日）", link(`${K}/sozoku/900105/01.htm`, "古い保険の取扱い"), "令和元年6月28日廃止"],
    [
      "（平成3年2月6日）",
      link(`${K}/sozoku/910206/01.htm`, "山小屋の取扱い"),
      link(`${K}/sozoku/kaisei/kaisei1.htm`, "一部改正通達"),
    ],
    ["（平成4年3月7日）", link(`${K}/sozoku/920307/01.htm`, "両方に載る回答"), ""],
    [
      "",
      link(`${K}/sozoku/sochiho/080708/01.htm`, "措置法通達"),
      link(`${K}/sozoku/sochiho/kaisei/kaisei4.htm`, "一部改正通達"),
    ],
  ];
  const pages = {
    [`${K}/sozoku/souzoku.htm`]: page("相続税関係", table(rows)),
    [`${K}/sozoku/900105/01.htm`]: numbered("古い保険の取扱いについて", "直資2-5", "平成2年1月5日", "見本の定めです。"),
    [`${K}/sozoku/910206/01.htm`]: numbered(
      "山小屋の取扱いについて",
      "直資2-5<br>直評9",
      "平成3年2月6日<br>改正　令和2年4月1日　課資2-7",
      "平成元年3月1日付直法2-1「消費税法等の施行に伴う法人税の取扱いについて」2の例によります。",
      clause("1", "山小屋", "山小屋は家屋として評価する。"),
      link(`${K}/sozoku/910206/02.htm`, "続き"),
    ),
    [`${K}/sozoku/kaisei/kaisei1.htm`]: index("一部改正通達", [[`${K}/sozoku/kaisei/200401/index.htm`, "一部改正"]]),
    [`${K}/sozoku/kaisei/200401/index.htm`]: numbered(
      "",
      "課資2-7",
      "令和2年4月1日",
      "別紙のとおり改めます。",
    ).replaceAll("【見本】", "「山小屋の取扱いについて」の一部改正について"),
    [`${K}/sozoku/920307/01.htm`]: numbered("両方に載る回答について", "直審5-1", "平成4年3月7日", "見本の回答です。"),
    [`${J}/hojin/houzin.htm`]: index("法人税", [
      [`${J}/hojin/group_faq/index.htm`, "Q&A"],
      [`${J}/hojin/kako.htm`, "過去分"],
    ]),
    [`${J}/hojin/group_faq/index.htm`]: page(
      "通算の質問【見本】",
      `<p>令和4年4月15日現在の法令に基づく見本です。</p>${[1, 2].map((n) => `<p>${link(`0${n}.htm`, `(問${n})`)}</p>`).join("")}`,
    ),
    [`${J}/hojin/group_faq/01.htm`]: question(1, "親になれる法人を答えます。"),
    [`${J}/hojin/group_faq/02.htm`]: question(2, "子になれる法人を答えます。"),
    [`${J}/hojin/kako.htm`]: index("過去分の情報", [[`${J}/hojin/200101/index.htm`, "通算の質問（令和2年1月1日）"]]),
    [`${J}/hojin/200101/index.htm`]: page("通算の質問【見本】", "<p>親になれる法人を答えます。</p>"),
  };
  for (const [path, html] of Object.entries(pages)) site.pages.set(path, html);
  site.edit("/law/bunshokaito/shotoku/02.htm", "</ul>", `<li>${link(`${K}/sozoku/920307/01.htm`, "回答")}</li></ul>`);
  return site;
}

const user = await loadedWorkspace(richSite());
const { call } = await user.serve();
const get = (citation, more) => call("nta_get", { citation, ...more });
const verify = async (text) => (await call("nta_verify_citations", { text })).citations;
const found = async (keyword) => (await call("nta_search", { keyword })).results;

describe("reading", () => {
  test("SPEC-NTA-NOTICES-001 a notice has its date, and an amendment is listed apart", async () => {
    expect(await get("個別通達 sozoku/910206")).toMatchObject({ docType: "kobetsu", issuedAt: "1991-02-06" });
    expect(await get("情報 hojin/240601")).toMatchObject({
      issuedAt: "2024-06-01",
      legal_status: { binds_tax_office: false },
    });
    expect(await get("情報 hojin/group_faq")).toMatchObject({ basis: "令和4年4月15日現在の法令" });
    const { documents, appendices } = await user.json("list kobetsu");
    expect(documents).toHaveLength(6);
    expect(appendices.map(({ docId }) => docId)).toEqual(["sozoku/kaisei/200401"]);
  });

  test("SPEC-NTA-NOTICES-002 a page of an older kind stays that kind's, whichever is downloaded first", async () => {
    const late = await loadedWorkspace(user.site, "download kobetsu");
    const url = `${user.site.url}${K}/sozoku/920307/01.htm`;
    expect((await late.json(["get", url])).docType).toBe("kobetsu");
    await late.json("download bunshokaitou");
    for (const each of [late, user]) expect((await each.json(["get", url])).docType).toBe("bunshokaitou");
    expect(await late.json("download kobetsu")).toMatchObject({ added: 0, withdrawn: 0 });
    expect((await late.json("changes")).results ?? []).toEqual([]);
  });

  test("SPEC-NTA-NOTICES-003 what an index calls abolished is deleted", async () => {
    const { standing, content_notes } = await get("個別通達 sozoku/900105");
    expect([standing, content_notes[0]]).toEqual(["deleted", expect.stringContaining("令和元年6月28日廃止")]);
  });

  test("SPEC-NTA-NOTICES-004 an old edition is marked in every response, and ranks below the current one", async () => {
    const old = "個別通達 hyoka/240500";
    const standings = async (keyword) => (await found(keyword)).slice(0, 2).map(({ standing }) => standing);
    expect(await standings("見本利率")).toEqual([undefined, "superseded"]);
    expect((await found("通算の質問"))[0].citation).toBe("情報 hojin/group_faq");
    expect(await get("情報 hojin/200101")).toMatchObject({ standing: "superseded", issuedAt: "2020-01-01" });
    expect((await get(old)).content_notes[0]).toContain("令和7年の版");
    expect(await get(old, { format: "markdown" })).toContain("旧版です");
    expect((await user.run(["get", old, "--text"])).stdout).toContain("旧版");
    expect(await verify(old)).toMatchObject([{ status: "found", standing: "superseded" }]);
    for (const tool of ["nta_cited_by", "nta_history"])
      expect((await call(tool, { citation: old })).standing).toBe("superseded");
  });

  test("a new year's edition makes the last one old, and is no amendment of it", async () => {
    const next = await loadedWorkspace();
    const path = `${K}/hyoka/260500/01.htm`;
    next.site.pages.set(path, numbered("令和8年分の見本利率について", "課評2-1", "令和8年5月1日", "見本です。"));
    next.site.edit(
      `${K}/shotoku/shinkoku/sinkoku.htm`,
      "<ul>",
      `<ul><li>${link(path, "令和8年分の見本利率について")}</li>`,
    );
    expect(await next.json("download kobetsu")).toMatchObject({ added: 1, amended: 0 });
    expect((await next.json(["get", "個別通達 hyoka/250500"])).standing).toBe("superseded");
  });

  test("a later notice replaces one with its title, or abolishes the one that it names", async () => {
    const marked = await collectionById("kobetsu").collate(
      [
        ["山の評価について", "2001-01-01"],
        ["山の評価について（法令解釈通達）", "2005-01-01"],
        ["「海の評価について」の一部改正について", "2002-01-01"],
        ["「海の評価について」の一部改正について", "2003-01-01"],
        ["海の評価について", "2000-01-01"],
        ["「海の評価について」の廃止について", "2004-01-01"],
      ].map(([label, date]) => ({ path: "/a.htm", label, date })),
    );
    const marks = marked.map(({ superseded, abolished }) => (superseded ? "old" : abolished ? "gone" : "-"));
    expect(marks.join(" ")).toBe("old - - - gone -");
  });

  test("a site without these indexes downloads, and nothing is said not to exist", async () => {
    const site = sampleSite();
    for (const path of site.pages.keys())
      if (/joho-zei|\/sake\//.test(path) || collectionById("kobetsu").indexes.includes(path)) site.pages.delete(path);
    const bare = await loadedWorkspace(site);
    const { summary } = await bare.json("verify", {
      stdin: `${KEIRI}。消費税経理通達1。酒税通達第2編第9条第1項関係12。`,
    });
    expect(Object.keys(summary).sort()).toEqual(["not_loaded", "out_of_scope"]);
    expect((await bare.run("doctor")).code).toBe(0);
  });

  test("designations and old editions travel in a snapshot", async () => {
    const sender = copyOf(user);
    const file = `${sender.home}/all.snapshot`;
    await sender.json(["export", file]);
    const colleague = workspace({ site: user.site });
    await colleague.json(["import", file]);
    expect(await colleague.json("get 令和6年5月21日付課評2-99")).toMatchObject({ standing: "superseded" });
  });

  test("any markup gives documents, or says that the page is unreadable", async () => {
    const pieces = [
      "<h1>",
      "</h1>",
      "<p>",
      "<strong>",
      "</strong>",
      "<br>",
      "<table><tr><td>",
      "第2編",
      "第9条　",
      "第1項関係",
    ];
    const words = [
      "1　",
      "12",
      "（問1）",
      "。",
      "課評2-74",
      "令和5年9月28日",
      "改正",
      "附則（平成9年法律第21号関係）",
      "見本",
    ];
    const markup = fc.array(fc.constantFrom(...pieces, ...words), { maxLength: 40 }).map((each) => each.join(""));
    const reads = async (html, id) => {
      const collection = collectionById(id);
      const kind = kindNamed(collection.kind);
      const path = `${K}/hojin/990101/01.htm`;
      const file = { path, body: Buffer.from(page("見本", html)), contentType: null, site: NTA, origin: NTA.origin };
      const entry = { collection, listed: { path, label: "" }, listedPaths: new Set(), file: async () => file };
      const { documents = [] } = await kind
        .read(entry)
        .catch((error) => (error instanceof UnreadablePage ? {} : Promise.reject(error)));
      return documents.every(
        (each) => each.docId !== "" && (kind.designationsOf?.(each) ?? []).every((key) => !/\s/.test(key)),
      );
    };
    await fc.assert(fc.asyncProperty(markup, fc.constantFrom("kobetsu", "酒税通達"), reads), {
      seed: 13,
      numRuns: 400,
    });
    const inOrder = (text) =>
      letterCitationsIn(text).every(({ start, end }, at, all) => start < end && start >= (all[at - 1]?.end ?? 0));
    const cited = fc.array(fc.constantFrom(...words, "「", "について」", "、", "の", "消費税経理通達", "(", ")"), {
      maxLength: 30,
    });
    fc.assert(
      fc.property(cited, (each) => inOrder(each.join(""))),
      { seed: 13, numRuns: 2000 },
    );
  });
});

describe("opening", () => {
  test.each([
    ["消費税経理通達1の2", "1の2"],
    ["消費税経理通達　第２項", "2"],
    ["直法2-1", undefined],
    ["平成元年3月1日付直法2－1ほか1課共同「消費税法等の施行に伴う法人税の取扱いについて」（法令解釈通達）1の2", "1の2"],
    ["平元.3.1直法2-1 2", "2"],
    ["平元直法2-1", undefined],
    ["消費税法等の施行に伴う法人税の取扱いについて 2", "2"],
    ["消費税法等の施行に伴う法人税の取扱", undefined],
    [`${KEIRI} 1の2`, "1の2"],
  ])("SPEC-NTA-NOTICES-005 %s opens by its number, title or short name", async (citation, address) => {
    const opened = await get(citation);
    expect([opened.citation, opened.address]).toEqual([KEIRI, address]);
    expect((await found(citation))[0].citation).toBe(KEIRI);
  });

  test("a question of an HTML Q&A opens alone", async () => {
    const { text } = await get("グループ通算Q&A問2");
    expect([text.includes("子に"), text.includes("親に")]).toEqual([true, false]);
  });

  test("SPEC-NTA-NOTICES-006 a number that recurs lists its candidates, and a date settles it", async () => {
    const { code, candidates } = await get("直資2-5");
    expect([code, candidates.map(({ issuedAt }) => issuedAt)]).toEqual([
      "INVALID_ARGUMENT",
      ["1991-02-06", "1990-01-05"],
    ]);
    expect((await get("平成3年2月6日付直資2-5")).docId).toBe("sozoku/910206");
    expect((await get("直評9")).docId).toBe("sozoku/910206");
    // The number of an amendment in its head is the amendment's.
    expect((await get("課資2-7")).docId).toBe("sozoku/kaisei/200401");
    expect(await get("平成3年2月7日付直資2-5")).toMatchObject({ code: "DOC_NOT_FOUND", candidates: { length: 2 } });
    expect(await get("山小屋")).toMatchObject({ code: "INVALID_ARGUMENT", candidates: { length: 2 } });
  });

  test("SPEC-NTA-NOTICES-007 cited-by follows every designation, down to a paragraph", async () => {
    const citers = async (citation) =>
      (await call("nta_cited_by", { citation })).results.map(({ docId }) => docId).sort();
    expect(await citers(KEIRI)).toEqual(["hojin/240601", "sozoku/910206"]);
    expect(await citers("消費税経理通達1の2")).toEqual(["hojin/240601"]);
    expect(await citers("消費税経理通達2")).toEqual(["sozoku/910206"]);
    expect(await citers("消費税経理通達1")).toEqual([]);
    expect((await get("情報 hojin/240601")).cites).toMatchObject([{ citation: KEIRI }]);
  });

  test.each([
    ["消費税経理通達1の2、2及び9による。", ["found", "found", "not_found"]],
    ["消費税経理通達の3つの方式。", ["found"]],
    ["消費税経理通達2は「円に満たない端数は、雑収入か雑損失とする」と定める。", ["found"]],
    ["消費税経理通達2は「円に満たない端数は、すべて切り捨てるものとする」と定める。", ["quote_mismatch"]],
    ["平成元年3月1日付直法2-1「山小屋の取扱いについて」", ["title_mismatch"]],
    ["平成元年3月2日付直法2-1", ["out_of_scope"]],
    ["平成3年2月6日付直資2-5、直評9", ["found"]],
    ["平成3年2月6日付直資2-5、直評99", ["out_of_scope"]],
    ["直資2-5による。", ["out_of_scope"]],
    ["平成2年1月5日付直資2-5", ["deleted"]],
    ["平成3年2月6日付直資2-5の7", ["not_loaded"]],
    [`${KEIRI} 9`, ["not_found"]],
    ["昭和44年5月1日付直審（法）25「法人税基本通達の制定について」9-2-32", ["found"]],
    ["「今期の予定について」のメモ。（平6課法2-1、平9課法2-1により改正）期間消費3", []],
  ])("SPEC-NTA-NOTICES-008 verify says only what it checked of %s", async (text, statuses) => {
    expect((await verify(text)).map(({ status }) => status)).toEqual(statuses);
  });
});

describe("the three books", () => {
  const SAKE = "/law/tsutatsu/kihon/sake";
  const bold = (...lines) =>
    lines.map((line) => (line.endsWith("。") ? `<p>${line}</p>` : `<p><strong>${line}</strong></p>`)).join("");

  test("SPEC-NTA-NOTICES-009 酒税 is numbered by 編, article and paragraph, and an abolished book is deleted", async () => {
    const site = sampleSite();
    const lines = [
      ["a", "第6条の2　製造場"],
      ["a", "第9条　免許"],
      ["a", "〔第1項関係〕"],
      ["b", "〔続き〕"],
    ];
    const links = lines.map(([file, text]) => `<p>${link(`${SAKE}/${file}.htm`, text)}</p>`);
    site.pages.set(`${SAKE}/01.htm`, page("見本", bold("第2編　酒税法関係") + links.join("")));
    const first = bold("1運送", "見本。", "22以上の場所", "見本。", "第9条　免許", "第1項関係", "1　区分", "見本。");
    site.pages.set(`${SAKE}/a.htm`, page("第6条の2　製造場", first));
    site.pages.set(
      `${SAKE}/b.htm`,
      page("第9条　免許", bold("2　続きの定め", "見本。", "第2項及び第3項関係", "1　期限", "見本。")),
    );
    site.edit(
      "/law/tsutatsu/kihon/hojin/kaisei/200928/01.htm",
      "<h2>",
      "<p>※　本通達は、令和4年6月24日をもって廃止されています。</p><h2>",
    );
    const reader = await loadedWorkspace(site);
    const { documents } = await reader.json("list tsutatsu --book 酒税通達");
    expect(documents.map(({ clauseNumber, title }) => `${clauseNumber} ${title}`)).toEqual([
      "第2編第6条の2関係1 運送",
      "第2編第6条の2関係2 2以上の場所",
      "第2編第9条第1項関係1 区分",
      "第2編第9条第1項関係2 続きの定め",
      "第2編第9条第2項及び第3項関係1 期限",
    ]);
    const draft =
      "酒税通達 第2編 第9条 第1項関係の2、3。酒税通達第2編第9条第2項関係1。酒税通達第2編第9条。グループ通算通達2-15。税理士法基本通達2-1";
    const { citations } = await reader.json("verify", { stdin: draft });
    expect(citations.map(({ status }) => status).join()).toBe(
      "found,not_found,out_of_scope,out_of_scope,deleted,found",
    );
  });
});
