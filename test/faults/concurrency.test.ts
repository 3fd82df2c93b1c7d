import { expect, test } from "bun:test";
import { copyFileSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expectSound, holdings } from "../store/inspect.ts";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ANSWER, SECTION_2 } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";
import { CLAUSES_A_PAGE, largeSite, WORDS } from "./large-site.ts";

const PATIENT = { HOUKI_NTA_TIMEOUT: "120" };

/** Runs `meanwhile` while a download waits for a page. */
async function duringDownload(user, site, meanwhile) {
  let result = null;
  site.intercept = async (path) => {
    if (path !== ANSWER) return;
    site.intercept = undefined;
    result = await meanwhile();
  };
  return [await user.run("download", { env: PATIENT }), result];
}

test("a second download is turned away, under any name of the DB, and the first finishes", async () => {
  const site = sampleSite();
  const user = workspace({ site });
  const alias = join(user.home, "alias.db");
  symlinkSync(user.db, alias);
  const [first, others] = await duringDownload(user, site, () =>
    Promise.all([user.json("download"), user.json(`download --db-path ${alias}`)]),
  );
  expect([first.code, others.map(({ code }) => code)]).toEqual([0, ["DB_BUSY", "DB_BUSY"]]);
  expect(readdirSync(user.home).sort()).toEqual(["alias.db", "nta.db"]);
  expect(holdings(user.db)).toEqual(holdings((await loadedWorkspace(site)).db));
  expectSound(user.db);
});

test("downloads that start together on no DB leave one sound DB", async () => {
  const site = sampleSite();
  const user = workspace({ site });
  const reports = await Promise.all([1, 2, 3].map(() => user.json("download")));
  expect(reports.filter(({ ok, code }) => !ok && code !== "DB_BUSY")).toEqual([]);
  expect(holdings(user.db)).toEqual(holdings((await loadedWorkspace(site)).db));
  expectSound(user.db);
});

test("a download whose DB is removed says so", async () => {
  const site = sampleSite();
  const user = workspace({ site });
  const [{ code, json }] = await duringDownload(user, site, () => rmSync(user.db));
  expect([code, json.error]).toEqual([1, expect.stringContaining("削除されたか")]);
});

test("searches and serve answer throughout a download, and never see half a document", async () => {
  const site = largeSite(60);
  const user = await loadedWorkspace(site, WORDS);
  const { call } = await user.serve();
  site.publish("改訂");
  site.intercept = () => Bun.sleep(15);
  const download = user.spawn(WORDS, { env: PATIENT });
  const whileItRuns = async (check) => {
    do await check();
    while (download.exitCode === null);
  };
  let turn = 0;
  const wholeClause = async () => {
    const clause = `30-${(turn++ % 60) + 1}-${CLAUSES_A_PAGE}`;
    expect(await call("nta_get_tsutatsu", { name: "法基通", clause })).toMatch(
      /初版の書き出し.*初版の結び|改訂の書き出し.*改訂の結び/s,
    );
  };
  await Promise.all([
    whileItRuns(() => Promise.all(Array.from({ length: 20 }, wholeClause))),
    whileItRuns(async () =>
      expect(await call("nta_search_tsutatsu", { keyword: "初版 改訂" })).toMatchObject({ hits: [] }),
    ),
    whileItRuns(async () => expect((await user.json("search tsutatsu 書き出し --limit 5")).hits).toHaveLength(5)),
  ]);
  expect(await download.stdout.json()).toMatchObject({ ok: true, amended: 60 * CLAUSES_A_PAGE });
  expect(await call("nta_search_tsutatsu", { keyword: "初版" })).toMatchObject({ hits: [] });
  expectSound(user.db);
});

test("serve follows a DB that is replaced, overwritten, removed and made again", async () => {
  const old = await loadedWorkspace();
  old.site.edit(SECTION_2, "社宅", "別荘");
  const [user, newer] = [copyOf(old), await loadedWorkspace(old.site)];
  const { call } = await user.serve();
  const found = async () => {
    const answers = await Promise.all(["社宅", "別荘"].map((keyword) => call("nta_search_tsutatsu", { keyword })));
    return answers.map(({ count, code }) => code ?? count);
  };
  expect(await found()).toEqual([1, 0]);
  renameSync(newer.db, user.db);
  expect(await found()).toEqual([0, 1]);
  copyFileSync(old.db, user.db);
  expect(await found()).toEqual([1, 0]);
  rmSync(user.db);
  expect([await found(), readdirSync(user.home)]).toEqual([["TSUTATSU_NOT_FOUND", "TSUTATSU_NOT_FOUND"], []]);
  await user.run("download");
  expect(await found()).toEqual([0, 1]);
  expectSound(user.db);
});
