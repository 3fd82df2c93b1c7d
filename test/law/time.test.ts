import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { join } from "node:path";
import { addStatute, article, mainProvision } from "../../src/demo/statutes.ts";
import { CORPORATION_TAX, lawUser, loadedLawUser, OFFLINE } from "./service.ts";

const revision = (enforcedOn, texts, more) => ({
  enforcedOn,
  body: mainProvision(...Object.entries(texts).map(([num, text]) => article(num, "見本", text))),
  ...more,
});
const FIRST = revision("2020-04-01", { 1: "前の文面である。", 2: "変わらない。", 3: "無くなる。" });
const SECOND = revision("2026-04-01", { 1: "後の文面である。", 2: "変わらない。", 4: "加わる。" });

async function userOf(revisions, day) {
  const user = lawUser();
  user.publish(revisions, day);
  expect((await user.json("download law --law 法法")).ok).toBe(true);
  user.xmlRequests();
  return user;
}

function runSql({ db }, sql) {
  using database = new Database(db);
  database.run(sql);
}

test("SPEC-NTA-LAW-009 --as-of gives the revision in force on the day, fetched once and kept", async () => {
  const user = await loadedLawUser();
  const offline = await user.json("get 法法34② --as-of 2024-03-31", OFFLINE);
  expect(offline).toMatchObject({ code: "SOURCE_UNAVAILABLE", status: "unknown" });
  expect(JSON.stringify(offline)).not.toContain("千万円");
  expect(await user.get("法法34②", "--as-of", "2024-03-31")).toMatchObject({ revision: { enforced_on: "2020-04-01" } });
  expect(user.xmlRequests()).toHaveLength(1);
  const textOn = async (day) => (await user.json(`get 法法34② --as-of ${day}`, OFFLINE)).text;
  expect(await textOn("令和6年3月31日")).toContain("のうち五百万円");
  expect(await textOn("2024-04-01")).toContain("のうち千万円");
  expect(await textOn("2099-04-01")).toContain("のうち二千万円");
  expect((await user.get("法法34", "--as-of", "2019-01-01")).first_revision).toBe("2020-04-01");
  expect((await user.get("法法34", "--as-of", "2017-03-31")).code).toBe("INVALID_ARGUMENT");
  expect((await user.get("法法34の3", "--as-of", "2024-03-31")).code).toBe("ARTICLE_NOT_FOUND");
  expect((await user.json("changes --since 2020-01-01")).total).toBe(0);
});

test("SPEC-NTA-LAW-010 an article says when a promulgated revision will change it", async () => {
  const user = await loadedLawUser();
  const changing = await user.get("法法34");
  expect(changing.upcoming).toMatchObject([{ enforced_on: "2099-04-01", change: "amended" }]);
  expect(changing.content_notes[0]).toContain("2099-04-01");
  expect(changing.outdated).toBeUndefined();
  expect((await user.get("法法22")).upcoming).toBeUndefined();
  expect(await user.get("法法34の3")).toMatchObject({ code: "ARTICLE_NOT_FOUND", added_on: "2099-04-01" });
});

test("SPEC-NTA-LAW-011 once that day has passed, every view of the old text says so", async () => {
  const user = await userOf([FIRST, SECOND], "2026-01-01");
  expect((await user.get("法法1")).outdated).toContain("2026-04-01");
  expect((await user.get("法法2")).outdated).toBeUndefined();
  for (const words of [
    "get 法法1 --text",
    "get 法法3 --format markdown",
    "search 前の文面",
    "search 前の文面 --text",
    "history 法法1",
  ])
    expect((await user.run(words)).stdout).toContain("改正前のものです");
  const { citations } = await user.json("verify -", { stdin: "法法1、法法2、法法4" });
  expect(citations.map(({ status }) => status)).toEqual(["not_loaded", "found", "not_loaded"]);
  expect((await user.json("get 法法1 --as-of 2026-04-01", OFFLINE)).text).toBe("後の文面である。");
});

test("SPEC-NTA-LAW-012 a new revision shows in changes and history, and the others are not fetched again", async () => {
  const user = await userOf([FIRST, SECOND], "2026-01-01");
  expect(await user.json("download law --law 法法")).toMatchObject({ amended: 0, requests: 1 });
  user.publish([FIRST, SECOND], "2026-04-01");
  expect(await user.json("download law --law 法法")).toMatchObject({ added: 1, amended: 1, withdrawn: 1 });
  expect(user.xmlRequests()).toEqual([]);
  const { changes } = await user.json("changes --since 2020-01-01");
  expect(changes.map(({ citation, change }) => `${citation} ${change}`).sort()).toEqual([
    "法法1 amended",
    "法法3 withdrawn",
    "法法4 added",
  ]);
  const { versions } = await user.json("history 法法1");
  expect(versions.map((each) => each.revision.enforced_on)).toEqual(["2020-04-01", "2026-04-01"]);
  expect((await user.get("法法1")).outdated).toBeUndefined();
  expect(await user.get("法法3")).toMatchObject({
    standing: "withdrawn",
    notice: expect.stringContaining("現行の版にはありません"),
  });

  user.publish(
    [
      FIRST,
      revision(
        "2026-04-01",
        { 1: "訂正後の文面である。", 2: "変わらない。", 4: "加わる。" },
        { updated: "2026-05-01" },
      ),
    ],
    "2026-05-01",
  );
  expect((await user.json("download law --law 法法")).amended).toBe(1);
  expect((await user.get("法法1")).text).toBe("訂正後の文面である。");
});

test("history names the revision that brought a wording, even after a later one and a local re-read", async () => {
  const user = await userOf([FIRST], "2026-01-01");
  for (const day of ["2026-04-01", "2026-10-01"]) {
    user.publish([FIRST, SECOND, { ...SECOND, enforcedOn: "2026-10-01" }], day);
    await user.run("download law --law 法法");
  }
  runSql(user, "UPDATE meta SET value = '1' WHERE key = 'readerVersion'");
  const { versions, revision } = await user.json("history 法法1");
  expect([...versions.map((each) => each.revision), revision].map(({ enforced_on }) => enforced_on)).toEqual([
    "2020-04-01",
    "2026-04-01",
    "2026-10-01",
  ]);
  expect(await user.get("法法3")).toMatchObject({ standing: "withdrawn" });
});

const html = (status) => () => new Response("<!DOCTYPE html><html>システムメンテナンス中です</html>", { status });
test.each([
  ["a maintenance page", html(403)],
  ["a maintenance page sent as a success", html(200)],
  ["XML that is cut off", (xml) => new Response(xml.slice(0, -60))],
  ["XML with its middle gone", (xml) => new Response(xml.replace(/<\/Sentence>.*?<\/Article>/s, ""))],
  ["XML with no articles", () => new Response("<Law><LawBody/></Law>")],
])("SPEC-NTA-LAW-013 %s changes nothing, and the articles say that they may be old", async (_name, answer) => {
  const user = await userOf([FIRST], "2026-01-01");
  user.publish([FIRST, SECOND], "2026-04-01");
  user.service.intercept = (path) => (path.includes("law_file") && answer(user.service.pages.get(path))) || undefined;
  expect(await user.json("download law --law 法法")).toMatchObject({ ok: false, failed: 1, amended: 0, withdrawn: 0 });
  expect(await user.get("法法1")).toMatchObject({
    text: "前の文面である。",
    outdated: expect.stringContaining("2026-04-01"),
  });
  expect((await user.get("法法1", "--as-of", "2026-04-01")).status).toBe("unknown");
  user.service.intercept = undefined;
  expect(await user.json("download law --law 法法")).toMatchObject({ ok: true, amended: 1 });
});

test("an outage of the whole service stops the download early, and doctor reports it", async () => {
  const user = await loadedLawUser();
  const ofService = async () =>
    (await user.json("doctor")).checks.filter(({ url }) => url?.startsWith(user.service.url));
  expect(await ofService()).toMatchObject([{ ok: true }]);
  user.service.intercept = html(403);
  expect(await ofService()).toMatchObject([{ ok: false }]);
  expect(await user.json("download law")).toMatchObject({ ok: false, withdrawn: 0 });
  expect((await user.get("法法34")).source).toBe("db");
});

test("SPEC-NTA-LAW-014 get asks the service for what the DB lacks", async () => {
  const user = lawUser();
  expect(await user.get("法法34②")).toMatchObject({
    source: "live",
    address: "第2項",
    upcoming: [{ change: "unknown" }],
  });
  expect((await user.json("get 法法22", OFFLINE)).source).toBe("db");
  expect((await user.get("法法100")).code).toBe("ARTICLE_NOT_FOUND");
  expect((await user.json("get 所法1", { env: { HOUKI_NTA_EGOV_URL: undefined } })).code).toBe("DOC_NOT_FOUND");
  expect(user.xmlRequests()).toHaveLength(1);

  const behind = await userOf([FIRST], "2026-01-01");
  behind.publish([FIRST, SECOND], "2026-04-01");
  runSql(
    behind,
    "UPDATE documents SET fetchedAt = '2026-01-01T00:00:00.000Z'; UPDATE pages SET fetchedAt = '2026-01-01T00:00:00.000Z'",
  );
  expect((await behind.get("法法1")).content_notes.join()).toContain("2026-01-01");
  expect(await behind.get("法法4")).toMatchObject({ text: "加わる。", source: "live" });
  expect((await behind.get("法法1")).outdated).toContain("2026-04-01");
});

test("SPEC-NTA-LAW-015 --law adds a statute for good, and one that the service lacks is missing", async () => {
  const user = lawUser();
  const TITLE = "見本、試作品等に関する法律";
  const law = (id, title) => ({
    law_info: { law_id: id },
    revision_info: { law_revision_id: `${id}_1`, law_title: title },
  });
  addStatute(user.service.pages, "501AC0000000099", TITLE, [FIRST], "2026-01-01");
  addStatute(user.service.pages, "342AC0000000035", "登録免許税法", [FIRST], "2026-01-01");
  user.service.pages.set(
    "/api/2/laws",
    JSON.stringify({ laws: [law("501CO0000000001", `${TITLE}施行令`), law("501AC0000000099", TITLE)] }),
  );
  expect((await user.json(`download law --law ${TITLE},342AC0000000035`)).added).toBe(8);
  expect((await user.json("download law --law 見本法")).code).toBe("INVALID_ARGUMENT");
  expect(await user.json("download law --law 地方税法")).toMatchObject({ ok: true, missing: 1 });

  addStatute(user.service.pages, "501AC0000000099", TITLE, [FIRST, SECOND], "2026-04-01");
  user.service.pages.delete(`/api/2/law_revisions/${CORPORATION_TAX}`);
  expect(await user.json("download law")).toMatchObject({ ok: true, amended: 1, missing: 2 });
  const snapshot = join(user.home, "laws.snapshot");
  await user.run(["export", snapshot]);
  const other = lawUser();
  expect((await other.run(["import", snapshot])).code).toBe(0);
  runSql(user, "UPDATE meta SET value = '1' WHERE key = 'readerVersion'");
  for (const each of [user, other]) {
    expect(await each.json(`get ${TITLE}第1条`, OFFLINE)).toMatchObject({
      citation: `${TITLE}1`,
      text: "後の文面である。",
    });
    expect((await each.json(`get ${TITLE}第1条 --as-of 2021-01-01`, OFFLINE)).text).toBe("前の文面である。");
    expect((await each.json("get 登録免許税法2", OFFLINE)).citation).toBe("登法2");
    expect((await each.json(`history ${TITLE}1`)).count).toBe(2);
  }
});

test("SPEC-NTA-LAW-005 in a partial DB, an article's empty lists do not say that nothing interprets it", async () => {
  const user = lawUser();
  expect(await user.get("法法34")).toMatchObject({ interpreted_by: [], coverage: { complete: false } });
  for (const format of ["--text", "--format markdown"])
    expect((await user.run(`get 法法34 ${format}`)).stdout).toContain("取得済みの文書から探したものです");
});
