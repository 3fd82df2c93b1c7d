import { describe, expect, test } from "bun:test";
import iconv from "iconv-lite";
import { link, page, table } from "../../src/demo/markup.ts";
import { sql } from "../store/inspect.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ANSWER, RULING_PART, SECTION_2 } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";

const QA_PAGE = ANSWER.replace(".htm", "_qa.htm");
const CASE = "/law/shitsugi/shohi/02/19.htm";
const TABLE = "/law/tsutatsu/kihon/hojin/table/01.htm";

function siteWithQa() {
  const site = sampleSite();
  site.edit(
    ANSWER,
    "<h2>お問い合わせ先",
    `<h2>QAリンク</h2><ol><li>${link("1120_qa.htm#q1", "眼鏡")}</li></ol><h2>お問い合わせ先`,
  );
  site.pages.set(
    QA_PAGE,
    page("No.1120 医療費のQ&A", "<p>[令和8年4月1日現在法令等]</p><h2>眼鏡</h2><p>治療用なら対象です。</p>"),
  );
  return site;
}

describe("the answers behind a QAリンク", () => {
  test("are part of the article, are searched, and open by their address", async () => {
    const user = await loadedWorkspace(siteWithQa(), "download tax-answer");
    expect((await user.json("search tax-answer 治療用")).results.map(({ docId }) => docId)).toEqual(["1120"]);
    const opened = await user.json(`get ${user.site.url}${QA_PAGE}#q1`);
    expect(opened).toMatchObject({ citation: "No.1120", text: expect.stringContaining("治療用なら対象です。") });
    expect((await user.json("get tax-answer 1120")).taxAnswer.sections.at(-1)).toMatchObject({ heading: "眼鏡" });
  });

  test("of an article that was split up belong to each that links to them, but another article's do not", async () => {
    const site = siteWithQa();
    site.edit(
      ANSWER.replace("1120", "1211-1"),
      "借入金で",
      `${link("1213_qa.htm", "問")}、${link("1120_qa.htm", "問")}。借入金で`,
    );
    site.pages.set(QA_PAGE.replace("1120", "1213"), page("No.1213 住宅のQ&A", "<p>連帯債務なら割合で分けます。</p>"));
    const user = await loadedWorkspace(site, "download tax-answer");
    const { text } = await user.json("get No.1211-1");
    expect([text.includes("連帯債務"), text.includes("治療用")]).toEqual([true, false]);
  });

  test("come with an article that is fetched on demand", async () => {
    expect((await workspace({ site: siteWithQa() }).json("get No.1120")).text).toContain("治療用");
  });

  test("are amended like the rest, and their as-of line is the article's", async () => {
    const user = await loadedWorkspace(siteWithQa(), "download tax-answer");
    for (const path of [ANSWER, QA_PAGE]) user.site.edit(path, "令和8年", "令和9年");
    expect(await user.json("download tax-answer")).toMatchObject({ amended: 0, redated: 1 });
    user.site.edit(QA_PAGE, "対象です", "対象外です");
    expect(await user.json("download tax-answer")).toMatchObject({ amended: 1, redated: 0 });
  });

  test("that cannot be read are a failure, and the article is kept without them until they can", async () => {
    const site = siteWithQa();
    site.intercept = (path) => (path === QA_PAGE ? new Response("<html><body>別の形</body></html>") : undefined);
    const user = workspace({ site });
    for (const added of [6, 0])
      expect(await user.json("download tax-answer")).toMatchObject({
        ok: false,
        added,
        failures: [{ url: site.url + QA_PAGE }],
      });
    expect((await user.json("get No.1120")).content_notes.join()).toContain(QA_PAGE);
    site.intercept = undefined;
    expect(await user.json("download tax-answer")).toMatchObject({ ok: true, amended: 0 });
    expect((await user.json("get No.1120")).text).toContain("治療用");
  });
});

test("a table that a clause links to is part of that clause alone, with the pages that it runs on to", async () => {
  const site = sampleSite();
  site.edit(SECTION_2, "社宅", `社宅（${link(TABLE, "次表")}）`);
  site.pages.set(TABLE, page("次表", `${table([["区分", "寮"]])}<p>${link("02.htm", "次のページへ")}</p>`));
  site.pages.set(TABLE.replace("01.htm", "02.htm"), page("次表の続き", table([["区分", "保養所"]])));
  const user = await loadedWorkspace(site, "download tsutatsu");
  expect((await user.json("search tsutatsu 保養所")).hits.map(({ citation }) => citation)).toEqual(["法基通9-2-9"]);
});

test("a clause whose table is a dead link says so, and its neighbours do not", async () => {
  const site = sampleSite();
  site.edit(SECTION_2, "社宅", `社宅（${link(TABLE, "次表")}）`);
  const user = workspace({ site });
  expect((await user.json("download tsutatsu")).missing_urls).toEqual([site.url + TABLE]);
  expect((await user.json("get 法基通9-2-9")).content_notes.join()).toContain(TABLE);
  expect((await user.json("get 法基通9-2-32")).content_notes).toBeUndefined();
});

test("a case's appendix joins its answer, and an unlisted case beside it is reported", async () => {
  const site = sampleSite();
  site.edit(CASE, "かかりません。", `かかりません（${link("tokurei.htm", "特例")}、${link("77.htm", "別の事例")}）。`);
  site.pages.set(CASE.replace("19", "tokurei"), page("特例", "<p>預託金の返還は別に考えます。</p>"));
  const user = workspace({ site });
  const unfollowed = [{ url: site.url + CASE, links: [site.url + CASE.replace("19", "77")] }];
  for (const _run of [1, 2]) expect((await user.json("download qa")).unfollowed).toEqual(unfollowed);
  expect((await user.json("get qa shohi/02/19")).qa.answer).toContain("預託金の返還は別に考えます。");
});

test("download and status count the same dead links, and a part that comes to life is no amendment", async () => {
  const site = sampleSite();
  const part = site.pages.get(RULING_PART);
  site.pages.delete(RULING_PART);
  const user = workspace({ site });
  const counts = async () => {
    const { missing, amended } = await user.json("download bunshokaitou");
    return [missing, (await user.json("status")).kinds.bunshokaitou.coverage.missing_pages, amended];
  };
  expect(await counts()).toEqual([1, 1, 0]);
  site.pages.set(RULING_PART, part);
  expect(await counts()).toEqual([0, 0, 0]);
  expect((await user.json("search bunshokaitou けがの見舞い")).results).toHaveLength(1);
});

test("the charset of the HTTP header is kept with the page, for when it is read again", async () => {
  const site = sampleSite();
  const body = iconv.encode(site.pages.get(ANSWER), "euc-jp");
  site.intercept = (path) =>
    path === ANSWER ? new Response(body, { headers: { "Content-Type": "text/html; charset=EUC-JP" } }) : undefined;
  const user = await loadedWorkspace(site, "download tax-answer");
  sql(user.db, "UPDATE meta SET value = 0 WHERE key = 'readerVersion'");
  expect((await user.json("get No.1120")).title).toContain("医療費を支払ったとき");
});

describe.skipIf(!hasReplica)("on the Agency's pages", () => {
  test.each([
    ["No.1120", "Q2への回答"],
    ["No.1180", "Q1への回答"],
    ["措通法人64(4)-1", "根拠条項"],
    ["措通法人別紙", "直法2－21(例規)"],
  ])("%s holds the pages that it links to", async (citation, words) => {
    expect((await (await replicaWorkspace("--more")).json(["get", citation])).text).toContain(words);
  });

  test("download and status agree on every kind's dead links", async () => {
    const { report, json } = await replicaWorkspace("--more");
    const { kinds } = await json("status");
    for (const [kind, { missing }] of Object.entries(report.kinds))
      expect([kind, kinds[kind].coverage.missing_pages]).toEqual([kind, missing]);
  });
});
