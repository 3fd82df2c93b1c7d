import { expect, test } from "bun:test";
import { join } from "node:path";
import { INVOICE_QUESTIONS, invoiceBooklet } from "../../src/demo/booklets.ts";
import { link, page } from "../../src/demo/markup.ts";
import { corpusOf } from "../support/corpus.ts";
import { hasReplica, readTsv, replicaWorkspace, SHARED } from "../support/replica.ts";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";

const FOLDER = "/taxes/shiraberu/zeimokubetsu/shohi/keigenzeiritsu";
const LANDING = `${FOLDER}/qa_01.htm`;
const FIRST = `${FOLDER}/pdf/qa/01-01.pdf`;
const SECOND = `${FOLDER}/pdf/qa/0026001-001.pdf`;
const TITLE = "消費税の仕入税額控除制度における適格請求書等保存方式に関するＱ＆Ａ";
const [PLACE, ROUNDING, MAIL] = INVOICE_QUESTIONS;

const newUser = () => loadedWorkspace(sampleSite(), "download faq");
const shared = newUser();
const statusesOf = async (user, stdin) => (await user.json("verify", { stdin })).citations.map(({ status }) => status);

/** 問1 is a new question, the old 問1 has gone, the old 問2 is reworded as 問3, and 問2-2 is 問2. */
const NEXT_EDITION = invoiceBooklet("令和８年５月改訂", [
  {
    chapter: PLACE.chapter,
    number: "１",
    caption: "外貨の請求【見本】",
    question: "ドルで請求してもかまいませんか。",
    answer: ["税額だけは円にします。"],
  },
  { ...MAIL, number: "２" },
  {
    ...ROUNDING,
    number: "３",
    answer: ["端数は、一枚の請求書について税率ごとに一回だけ切り捨てます（消法57の４①）。"],
  },
]);

function publish(site, path, file = NEXT_EDITION) {
  if (file) site.pages.set(path, file);
  const old = `<h2>過去分</h2><p>${link(`${FOLDER}/pdf/qa/old.pdf`, `${TITLE}（令和６年４月改訂）`)}</p>`;
  site.pages.set(
    LANDING,
    page(
      "見本",
      `<p>${link(`${FOLDER}/a.pdf`, `${TITLE}（変更箇所下線あり）`)}</p><p>${TITLE}（令和８年５月改訂）${link(path, "（PDF/2KB）")}</p>${old}`,
    ),
  );
}

test("SPEC-NTA-FAQ-003 a question opens with its caption, tags, edition, page and neighbours", async () => {
  const user = await shared;
  expect(await user.json("get インボイスQ&A問2")).toMatchObject({
    citation: "インボイスQ&A問2",
    title: ROUNDING.caption,
    edition: "令和6年4月改訂",
    revision_tags: ["【令和５年10月改訂】"],
    sourceUrl: `${user.site.url}${FIRST}#page=3`,
    text: [ROUNDING.question, "【答】", ...ROUNDING.answer].join("\n"),
    previous: { citation: "インボイスQ&A問1" },
    next: { citation: "インボイスQ&A問2-2" },
    reference: expect.stringContaining("（令和6年4月改訂）問2「"),
  });
  for (const flag of ["--text", "--format=markdown"])
    expect((await user.run(["get", "インボイスQ&A問2", flag])).stdout).toContain("令和6年4月改訂");
  expect((await user.json(["get", `${user.site.url}${FIRST}#page=3`])).documents).toHaveLength(3);
  expect((await user.json(["get", user.site.url + FIRST])).text).toStartWith("1ページ\n架空の冊子");
  expect((await user.json("status")).kinds.pdf.count).toBe(0);
});

test.each([
  ["インボイスＱ＆Ａ　問２－２", "インボイスQ&A問2-2"],
  ["インボイスQA 問2の2", "インボイスQ&A問2-2"],
  ["インボイスq&a 2", "インボイスQ&A問2"],
  [`「${TITLE}（平成30年６月）（令和６年４月改訂）」の問２《端数》`, "インボイスQ&A問2"],
  ["電子帳簿保存法一問一答【電子取引関係】問1", "電帳法一問一答(電子取引)問1"],
  ["軽減税率Q&A（個別事例編）問1", "軽減税率Q&A個別事例編問1"],
  ["年末調整Q&A問1", "令和8年分年末調整Q&A問1"],
  ["移転価格事例集 事例1", "移転価格事例集事例1"],
])("SPEC-NTA-FAQ-003 %s", async (typed, citation) =>
  expect((await (await shared).json(["get", typed])).citation).toBe(citation),
);

test("SPEC-NTA-FAQ-004 verify says found only of the edition that it holds", async () => {
  const user = await shared;
  const draft = [
    "インボイスQ&A問2",
    "インボイスQ&A問9",
    "インボイスQ&A（令和5年10月改訂）問2",
    "令和5年分の年末調整Q&A問1",
    "インボイスQ&A（令和6年4月改訂）問9",
    "インボイスQ&A問2は「税率ごとに三回まで丸めます」としている",
  ];
  expect(await statusesOf(user, draft.join("。\n"))).toEqual([
    "found",
    "not_found",
    "out_of_scope",
    "out_of_scope",
    "not_found",
    "quote_mismatch",
  ]);
  expect((await user.json("get 電帳法一問一答問1")).candidates).toHaveLength(3);
  expect(await statusesOf(await loadedWorkspace(sampleSite(), "download tax-answer"), draft[0])).toEqual([
    "not_loaded",
  ]);
});

test("SPEC-NTA-FAQ-005 cited-by reads references in other documents, ranges and a booklet's own", async () => {
  const site = sampleSite();
  site.edit(
    "/taxes/shiraberu/taxanswer/shotoku/1120.htm",
    "明細書を付けます。",
    `明細書を付けます。「${TITLE}」の問１～問２－２を参照してください。`,
  );
  const user = await loadedWorkspace(site, "download faq tax-answer");
  const citing = async (citation) => (await user.json(["cited-by", citation])).results.map((each) => each.citation);
  expect(await citing("インボイスQ&A問1")).toEqual(["No.1120", "インボイスQ&A問2"]);
  expect(await citing("インボイスQ&A問2")).toEqual(["No.1120"]);
});

async function expectFollowedByWording(user) {
  const steps = async (citation) =>
    (await user.json(["history", citation])).versions.map(({ change, cited_as }) => `${change} ${cited_as.slice(8)}`);
  expect(await steps("インボイスQ&A問1")).toEqual(["added 問1"]);
  expect(await steps("インボイスQ&A問2")).toEqual(["first_seen 問2-2", "renumbered 問2"]);
  expect(await steps("インボイスQ&A問3")).toEqual(["first_seen 問2", "amended 問3"]);
  expect(await steps("インボイスQ&A（令和6年4月改訂）問1")).toEqual(["first_seen 問1", "withdrawn 問1"]);
  expect((await user.json("get インボイスQ&A問2-2")).code).toBe("DOC_NOT_FOUND");
  expect((await user.json("doctor --offline")).ok).toBe(true);
}

test.each([FIRST, SECOND])("SPEC-NTA-FAQ-006 history follows the wording into a new edition at %s", async (path) => {
  const user = await newUser();
  publish(user.site, path);
  expect(await user.json("download faq")).toMatchObject({ ok: true, added: 1, renumbered: 1, withdrawn: 1 });
  await expectFollowedByWording(user);
  const { changes } = await user.json("changes --since 2000-01-01");
  const amended = changes.find(({ citation }) => citation === "インボイスQ&A問3");
  expect(amended.renumbered_from).toBe("インボイスQ&A問2");
  expect(JSON.stringify(amended.diff)).toContain("切り捨て");
  expect((await user.run("changes --since 2000-01-01 --text")).stdout).toContain(
    "インボイスQ&A問2-2 → インボイスQ&A問2",
  );
  expect(await user.json("download faq --refresh")).toMatchObject({
    added: 0,
    amended: 0,
    renumbered: 0,
    withdrawn: 0,
  });
});

test("SPEC-NTA-FAQ-006 snapshots of two editions merge by wording, in either order and twice", async () => {
  const older = await newUser();
  publish(older.site, SECOND);
  const newer = await loadedWorkspace(older.site, "download faq");
  for (const [from, into] of [
    [older, newer],
    [newer, older],
  ]) {
    const [file, user] = [join(from.home, "all.snapshot"), copyOf(into)];
    await from.run(["export", file]);
    await user.run(["import", file]);
    expect(await user.json(["import", file])).toMatchObject({ added: 0, updated: 0 });
    await expectFollowedByWording(user);
  }
});

test.each([
  ["is a dead link", (site) => site.pages.delete(LANDING), { missing: 1 }],
  [
    "no longer names the booklet",
    (site) => site.pages.set(LANDING, page("見本", "<p>資料は別の場所に移しました。</p>")),
    { unplaced: [{ text: [expect.stringContaining("リンク")] }] },
  ],
  ["names an edition that is a dead link", (site) => publish(site, SECOND, null), { missing: 1 }],
  ["names an edition that is cut off", (site) => publish(site, SECOND, NEXT_EDITION.subarray(0, 999)), { failed: 1 }],
])("SPEC-NTA-FAQ-007 when the landing page %s, what we hold is not shown as current", async (_, spoil, reported) => {
  const user = await newUser();
  const landing = user.site.pages.get(LANDING);
  spoil(user.site);
  expect(await user.json("download faq")).toMatchObject({ withdrawn: 4, ...reported });
  expect(await user.json("get インボイスQ&A問2")).toMatchObject({ standing: "withdrawn", notice: expect.any(String) });
  expect(await statusesOf(user, "インボイスQ&A問2。インボイスQ&A問9。")).toEqual(["withdrawn", "not_loaded"]);
  user.site.pages.set(LANDING, landing);
  expect(await user.json("download faq")).toMatchObject({ restored: 4, missing: 0, unplaced: [] });
});

test("SPEC-NTA-FAQ-007 an old edition says so, however it is reached", async () => {
  const user = await newUser();
  expect((await user.json("get 令和3年改正消費税経理通達Q&A問1")).standing).toBe("superseded");
  const first = user.site.pages.get(FIRST);
  user.site.pages.set(FIRST, NEXT_EDITION.subarray(0, 999));
  expect((await user.json("download faq")).failed).toBe(1);
  expect((await user.json("get インボイスQ&A問2")).content_notes).toEqual([expect.stringContaining("新しい版")]);
  user.site.pages.set(FIRST, first);
  publish(user.site, SECOND);
  await user.run("download faq");
  expect((await user.json(["get", FIRST])).standing).toBe("superseded");
});

test("SPEC-NTA-FAQ-002 what the contents do not bear out is reported, searchable and not denied", async () => {
  const user = await newUser();
  user.site.pages.set(FIRST, invoiceBooklet("令和８年５月改訂", INVOICE_QUESTIONS, [PLACE, MAIL]));
  expect(await user.json("download faq")).toMatchObject({
    ok: true,
    unplaced: [{ url: user.site.url + FIRST, text: [expect.stringContaining("問2:")] }],
  });
  const { results } = await user.json("search faq 一回だけ丸めます");
  expect(results[0].citation).toBe("インボイスQ&A〔3ページ〕");
  expect((await user.json(["get", results[0].citation])).text).toContain(ROUNDING.answer[0]);
  const fresh = await loadedWorkspace(user.site, "download faq");
  expect(await statusesOf(fresh, "インボイスQ&A問2")).toEqual(["not_loaded"]);
});

test("the table of a download has a heading for each count", async () => {
  const [headings, , counts] = (await (await shared).run("download faq --text")).stdout
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()));
  expect(counts).toHaveLength(headings.length);
  expect(counts[headings.indexOf("変更なし")]).toMatch(/^[1-9]/);
});

test("SPEC-NTA-FAQ-008 the clauses of 電帳法取扱通達 open like any circular's", async () => {
  const user = workspace({ site: sampleSite() });
  await user.run("download tsutatsu --book 電帳法取扱通達");
  expect(await user.json("get 電帳法取扱通達7-1")).toMatchObject({
    citation: "電帳法取通7-1",
    title: "保存するデータ【見本】",
    sourceUrl: expect.stringMatching(/\.pdf#page=3$/),
    edition: "令和7年6月",
    legal_status: { binds_tax_office: true },
  });
  expect((await user.json("get 電子帳簿保存法取扱通達７－２(2)")).text).toEndWith("その月の末");
  expect((await user.json("cited-by 電帳法取扱通達7-1")).results).toMatchObject([{ citation: "電帳法取通7-2" }]);
  expect(await statusesOf(user, "電帳法取扱通達7-2。電帳法取扱通達7-3。")).toEqual(["found", "not_found"]);
});

test.skipIf(!hasReplica)(
  "every question of the real booklets is as the key has it",
  async () => {
    const user = await replicaWorkspace("--more");
    const { call } = await user.serve();
    const key = readTsv(join(SHARED, "site", "expected", "more", "booklets.tsv"));
    const bare = (text) => text.replace(/\s/g, "");
    const questions = corpusOf(user.db, ["faq"]).filter(({ appendix }) => !appendix);
    expect(questions).toHaveLength(key.length);
    for (const [path, rows] of Map.groupBy(key, (row) => row.path)) {
      const own = questions.filter((each) => each.path === path).sort((a, b) => a.position - b.position);
      for (const [at, row] of rows.entries()) {
        const { citation, title, text, sourceUrl, revision_tags } = await call("nta_get", {
          citation: own[at].citation,
        });
        expect(citation).toEndWith(row.question.replace(/^\d/, "問$&"));
        expect([bare(title), revision_tags.join("")]).toEqual([row.caption, row.revision_tags]);
        expect(bare(text)).toStartWith(row.first_words);
        expect(sourceUrl).toEndWith(`${path}#page=${row.pdf_page}`);
      }
    }
    expect(user.report.unplaced.filter(({ url }) => url.endsWith(".pdf"))).toEqual([]);
    expect(
      (await call("nta_cited_by", { citation: "インボイスQ&A問113", kind: "tax-answer,qa" })).total,
    ).toBeGreaterThan(0);
  },
  300_000,
);
