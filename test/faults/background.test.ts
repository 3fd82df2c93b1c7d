import { expect, test } from "bun:test";
import { statutePages } from "../../src/demo/statutes.ts";
import { downloaders, expectFinished, hold, PATIENT, repeated, statusAtEnd, until } from "../mcp/background.ts";
import { expectSound, holdings, sql } from "../store/inspect.ts";
import { seededRandom } from "../support/corpus.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ANSWER } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";
import { largeSite, pathOf, WORDS } from "./large-site.ts";

const KILLS = Number(process.env.HOUKI_NTA_TEST_KILLS ?? 10);
const SECTIONS = 40;

function withOtherSites(site, env) {
  const [statutes, tribunal] = [sampleSite(statutePages()), sampleSite()];
  const origins = { HOUKI_NTA_EGOV_URL: statutes.url, HOUKI_NTA_KFS_URL: tribunal.url };
  return { ...workspace({ site, env: { ...origins, ...env } }), statutes, tribunal };
}

test.each([
  ["the server", (server) => [server]],
  ["the server and its downloader", (server, downloader) => [downloader, server]],
])(
  "SPEC-NTA-DOWNLOAD-007 after kill -9 of %s, the next server asks for no stored page, and ends with the same DB",
  async (name, victims) => {
    const site = largeSite(SECTIONS);
    const expected = holdings((await loadedWorkspace(site, WORDS)).db);
    const user = workspace({ site, env: PATIENT });
    const random = seededRandom(name.length);
    const kills = Math.min(Math.ceil(KILLS / 2), SECTIONS / 2);
    let stored = [];
    for (let kill = 1; kill <= kills; kill++) {
      // The last page is never answered, so the download cannot end before its kill.
      const near = pathOf(Math.floor((kill * SECTIONS) / (kills + 1)));
      site.intercept = (path) => (path === pathOf(SECTIONS) ? new Promise(() => {}) : Bun.sleep(15));
      const { call, pid } = await user.serve();
      if (kill === 1) await call("nta_download", { book: "法基通" });
      await until(() => stored.includes(near) || site.requests.includes(near));
      await Bun.sleep(random() * 100);
      for (const victim of victims(pid, await until(() => downloaders(user)[0]))) process.kill(victim, "SIGKILL");
      await until(() => downloaders(user).length === 0);
      expect(site.requests.splice(0).filter((path) => stored.includes(path))).toEqual([]);
      expect((await user.json("status")).download.state).toBe("paused");
      expectSound(user.db);
      stored = sql(user.db, "SELECT path FROM pages").flat();
    }
    expect(stored.length).toBeGreaterThan(SECTIONS / 4);
    site.intercept = undefined;
    await expectFinished((await user.serve()).call);
    expect(site.requests.filter((path) => stored.includes(path))).toEqual([]);
    expect(holdings(user.db)).toEqual(expected);
    expectSound(user.db);
  },
);

test("SPEC-NTA-DOWNLOAD-007 a site that was finished before the kill is not contacted again", async () => {
  const site = sampleSite();
  const user = withOtherSites(site, PATIENT);
  const { release } = hold(site, (path) => path === ANSWER);
  const first = await user.serve();
  await first.call("nta_download", { kind: "law,saiketsu,tax-answer" });
  await until(async () => (await first.call("nta_status", {})).download.unfinished_kinds.length === 1);
  process.kill(first.pid, "SIGKILL");
  await until(() => downloaders(user).length === 0);
  release();
  for (const { requests } of [user.statutes, user.tribunal]) requests.length = 0;
  await expectFinished((await user.serve()).call);
  expect([user.statutes.requests, user.tribunal.requests]).toEqual([[], []]);
});

test("SPEC-NTA-DOWNLOAD-010 a downloader that dies is started again, but not for ever", async () => {
  const site = sampleSite();
  const user = workspace({ site, env: PATIENT });
  const { release } = hold(site, (path) => path === ANSWER);
  const { call } = await user.serve();
  await call("nta_download", { kind: "tax-answer" });
  const killed = [];
  while (killed.length < 3) {
    killed.push(await until(() => downloaders(user).find((pid) => !killed.includes(pid))));
    process.kill(killed.at(-1), "SIGKILL");
  }
  const { download } = await statusAtEnd(call);
  expect(download).toMatchObject({ state: "failed", failures: [{ error: expect.stringContaining("SIGKILL") }] });
  release();
  await call("nta_download", { kind: "tax-answer" });
  await expectFinished(call);
});

test.each(["site", "statutes", "tribunal"])(
  "SPEC-NTA-DOWNLOAD-009 SPEC-NTA-STATUS-003 with one site down (%s) the others finish, and the next call takes the rest",
  async (which) => {
    const site = sampleSite();
    const user = { ...withOtherSites(site), site };
    const others = ["site", "statutes", "tribunal"].filter((name) => name !== which).map((name) => user[name]);
    const kind = { site: "tax-answer", statutes: "law", tribunal: "saiketsu" }[which];
    user[which].intercept = () => new Response("", { status: 503 });
    const { call } = await user.serve();
    await call("nta_download", { kind: "law,saiketsu,tax-answer" });
    const { download, kinds, next_actions } = await statusAtEnd(call);
    expect(download).toMatchObject({ state: "failed", unfinished_kinds: [kind], failed: 1 });
    expect(download.unreachable_sites).toEqual([{ site: "nta", statutes: "egov", tribunal: "kfs" }[which]]);
    expect(download.failures[0]).toMatchObject({
      url: `${user[which].url}/robots.txt`,
      error: expect.stringMatching(/503/),
    });
    expect(download.kinds.filter((each) => !kinds[each].coverage.complete)).toEqual([kind]);
    expect((await user.run("status --text")).stdout).toContain(download.failures[0].url);

    user[which].intercept = undefined;
    for (const { requests } of [user[which], ...others]) requests.length = 0;
    expect((await (await user.serve()).call("nta_status", {})).download).toEqual(download);
    expect(downloaders(user)).toEqual([]);
    expect(next_actions[0]).toMatchObject({ action: "nta_download", example: { kind } });
    await call("nta_download", next_actions[0].example);
    await expectFinished(call);
    expect(others.flatMap(({ requests }) => requests)).toEqual([]);
    expect((await call("nta_status", {})).kinds[kind].coverage.complete).toBe(true);
  },
);

test("SPEC-NTA-STATUS-003 a page that fails is named, and is all that the next call asks for", async () => {
  const site = sampleSite();
  site.intercept = (path) => (path === ANSWER ? new Response("", { status: 500 }) : undefined);
  const { call } = await workspace({ site }).serve();
  await call("nta_download", { kind: "tax-answer" });
  const { download, next_actions } = await statusAtEnd(call);
  expect(download).toMatchObject({ state: "failed", failures: [{ url: site.url + ANSWER }] });
  site.intercept = undefined;
  await call("nta_download", next_actions[0].example);
  await expectFinished(call);
  expect(new Set(repeated(site))).toEqual(new Set([ANSWER]));
});

test("SPEC-NTA-STATUS-005 status names a site that cut a terminal's download short, until the rest is fetched", async () => {
  const user = withOtherSites(sampleSite());
  user.tribunal.intercept = () => new Response("", { status: 503 });
  expect(await user.json("download tax-answer saiketsu")).toMatchObject({ finished: false });
  const { call } = await user.serve();
  const { download, next_actions } = await call("nta_status", {});
  expect(download).toMatchObject({ state: "failed", unreachable_sites: ["kfs"], unfinished_kinds: ["saiketsu"] });
  expect(download.message).toMatch(/^前回の download は.*国税不服審判所のサイト/);
  expect(next_actions[0]).toMatchObject({ action: "nta_download", example: { kind: "saiketsu" } });
  expect(downloaders(user)).toEqual([]);

  user.tribunal.intercept = undefined;
  await user.json("download qa");
  expect((await user.json("status")).download.state).toBe("failed");
  await user.json("download saiketsu");
  expect(Object.keys(await user.json("status"))).not.toContainAnyValues(["download", "next_actions"]);
});
