import { expect, test } from "bun:test";
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { changeJob } from "../../src/store/download-job.ts";
import { expectSound, holdings } from "../store/inspect.ts";
import { copyOf, loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ANSWER, ANSWER_INDEX, CONTENTS } from "../support/sample-paths.ts";
import { workspace } from "../support/workspace.ts";
import { actions } from "../tools/checks.ts";
import { JIMU_INDEX } from "../tools/fixtures.ts";
import { downloaders, expectFinished, hold, PATIENT, repeated, until } from "./background.ts";

const isCase = (path) => path.startsWith("/law/shitsugi/");

/** A user whose download has stored the first stage, and waits for the site at the Q&A cases. */
async function midway(args = {}) {
  const site = sampleSite();
  const user = workspace({ site, env: PATIENT });
  const held = hold(site, isCase);
  const server = await user.serve();
  const started = await server.call("nta_download", args);
  return { ...user, ...server, site, started, release: held.release, heldPath: await held.reached };
}

async function interrupted() {
  const user = await midway();
  await user.client.close();
  await until(() => downloaders(user).length === 0);
  user.release();
  return user;
}

test("SPEC-NTA-DOWNLOAD-001 SPEC-NTA-STATUS-001 an empty DB offers the download, and starts none", async () => {
  const site = sampleSite();
  const user = workspace({ site });
  const { call } = await user.serve();
  for (const [tool, args, example] of [
    ["nta_search", { keyword: "医療費" }, {}],
    ["nta_search", { keyword: "医療費", kind: "qa,kaisei" }, { kind: expect.stringMatching(/qa/) }],
    ["nta_search", { keyword: "評価", book: "評基通" }, { kind: "tsutatsu", book: "評基通" }],
    ["nta_search", { keyword: "改正", kind: "pdf" }, { kind: "pdf" }],
    ["nta_get", { citation: "評基通25" }, { kind: "tsutatsu", book: "評基通" }],
    ["nta_browse", { place: "評基通" }, {}],
    ["nta_cited_by", { citation: "法法34" }, {}],
    ["nta_verify_citations", { text: "評基通25による。" }, {}],
    ["nta_changes", { since: "2026-01-01" }, {}],
    ["nta_status", {}, {}],
  ]) {
    const { next_actions, hint } = await call(tool, args);
    expect(next_actions[0], tool).toEqual({ action: "nta_download", reason: expect.any(String), example });
    expect(hint).toContain("nta_download");
  }
  expect(JSON.stringify(await call("nta_search_qa", { keyword: "ゴルフ" }))).not.toContain("nta_download");
  expect(await call("nta_status", {})).toMatchObject({ state: "absent" });
  expect(await call("nta_download", { stop: true })).toMatchObject({ stopped: false });
  expect([site.requests, readdirSync(user.home)]).toEqual([[], []]);
});

test("SPEC-NTA-DOWNLOAD-001 a partial DB offers the rest only where the answer may lie in it", async () => {
  const { call } = await (await loadedWorkspace(sampleSite(), "download tax-answer")).serve();
  expect(actions(await call("nta_search", { keyword: "医療費控除" }))).not.toContain("nta_download");
  expect(actions(await call("nta_verify_citations", { text: "評基通25による。" }))).toEqual(["nta_download"]);
  const { example } = (await call("nta_search", { keyword: "宇宙遊泳" })).next_actions.at(-1);
  await call("nta_download", example);
  await expectFinished(call);
  expect((await call("nta_search", { keyword: "宇宙遊泳" })).coverage.complete).toBe(true);
});

test("SPEC-NTA-DOWNLOAD-002 it answers before the site does, and ends as a download in the shell", async () => {
  const site = sampleSite();
  const user = workspace({ site, env: PATIENT });
  const { release } = hold(site, () => true);
  const { call } = await user.serve();
  const started = await call("nta_download", {});
  expect(started).toMatchObject({ started: true, state: "running", percent: 0, skipped: [{}, {}] });
  expect(started.estimated_seconds_left).toBe(Math.ceil(started.estimated_requests_left / 2));
  expect(started.message).toMatch(/目安は約 7\d 分.*概算/);
  release();
  await expectFinished(call);
  expect(repeated(site)).toEqual([]);
  expect(holdings(user.db)).toEqual(holdings((await loadedWorkspace(site)).db));
  expectSound(user.db);
  await until(() => downloaders(user).length === 0);
  expect(readdirSync(user.home).sort()).toEqual(["nta.db", "nta.db-download"]);
});

test("SPEC-NTA-DOWNLOAD-003 SPEC-NTA-STATUS-002 the most used comes first, and can be searched meanwhile", async () => {
  const { call, run, json, site, started } = await midway();
  expect(site.requests).not.toContain(JIMU_INDEX);
  const found = await call("nta_search", { keyword: "医療費控除" });
  expect(found).toMatchObject({ coverage: { complete: false }, hint: expect.stringContaining("まだ一部だけ") });
  expect([found.results[0].docId, actions(found).at(-1)]).toEqual(["1120", "nta_status"]);
  const { download } = await call("nta_status", {});
  expect(download).toMatchObject({ state: "running", current: [expect.stringContaining("質疑応答事例")] });
  expect(download.percent).toBeWithin(10, 20);
  expect(download.estimated_seconds_left).toBeLessThan(started.estimated_seconds_left - 600);
  expect((await json("status")).download).toEqual(download);
  expect((await run("status --text")).stdout.replace(/\s/g, "")).toMatch(/（1\d%）。残り時間の目安は約6\d分/);
});

test("SPEC-NTA-DOWNLOAD-013 while it runs, no answer suggests a command that it would refuse", async () => {
  const { call } = await midway({ kind: "tax-answer,tsutatsu,qa" });
  for (const [tool, args, offered] of [
    ["nta_search", { keyword: "ゴルフ", kind: "qa" }, ["nta_status"]],
    ["nta_search", { keyword: "宇宙遊泳" }, ["nta_status", "nta_download"]],
    ["nta_get", { citation: "評基通25" }, ["nta_status", "nta_download"]],
    ["nta_cited_by", { citation: "法法34" }, ["nta_status"]],
  ]) {
    const answer = await call(tool, args);
    expect(actions(answer), tool).toEqual(offered);
    expect(answer.hint).toStartWith("いまバックグラウンドで取得している");
    expect(answer.hint.includes("nta_download")).toBe(offered.includes("nta_download"));
    expect(JSON.stringify(answer)).not.toMatch(/houki-nta download|環境変数/);
  }
});

test("SPEC-NTA-DOWNLOAD-004 calls of several servers at once make one crawl of all that they name", async () => {
  const site = sampleSite();
  const user = workspace({ site, env: PATIENT });
  const { release } = hold(site, () => true);
  const servers = await Promise.all([user.serve(), user.serve(), user.serve()]);
  const kinds = ["tax-answer", "qa", "tax-answer"];
  const answers = await Promise.all(servers.map(({ call }, at) => call("nta_download", { kind: kinds[at] })));
  expect(answers.map(({ started }) => started).sort()).toEqual([false, false, true]);
  const [{ call }] = servers;
  expect(await call("nta_download", { kind: "jimu-unei" })).toMatchObject({ started: false, state: "running" });
  expect((await user.json("download qa")).code).toBe("DB_BUSY");
  release();
  await expectFinished(call);
  const loaded = Object.entries((await call("nta_status", {})).kinds).filter(([, { count }]) => count > 0);
  expect(loaded.map(([kind]) => kind).sort()).toEqual(["jimu-unei", "qa", "tax-answer"]);
  expect(new Set(site.requests).size).toBe(site.requests.length);
});

test("SPEC-NTA-DOWNLOAD-005 SPEC-NTA-DOWNLOAD-008 SPEC-NTA-STATUS-004 a terminal's download is reported, and never taken over", async () => {
  const site = sampleSite();
  const user = workspace({ site, env: PATIENT });
  const { reached } = hold(site, (path) => path === ANSWER);
  const terminal = user.spawn("download tax-answer");
  await reached;
  const { call } = await user.serve();
  expect(await call("nta_download", {})).toMatchObject({ code: "DB_BUSY", retryable: true });
  expect((await call("nta_status", {})).download.state).toBe("busy");
  expect(await call("nta_download", { stop: true })).toMatchObject({
    stopped: false,
    message: expect.stringMatching(/Ctrl-C/),
  });
  terminal.kill("SIGKILL");
  await terminal.exited;
  expect((await (await user.serve()).call("nta_status", {})).download).toBeUndefined();
  expect(downloaders(user)).toEqual([]);
});

test.each([
  ["another server", async (user) => (await user.serve()).call("nta_download", { stop: true })],
  ["the shell", (user) => user.json("stop-download")],
])("SPEC-NTA-DOWNLOAD-006 %s stops it, and the next call carries on", async (_name, stop) => {
  const user = await midway();
  expect(await stop(user)).toMatchObject({ stopped: true, state: "stopped" });
  await until(() => downloaders(user).length === 0);
  user.release();
  const { call } = await user.serve();
  const { download, next_actions, kinds } = await call("nta_status", {});
  expect([download.state, kinds["tax-answer"].coverage.complete, downloaders(user)]).toEqual(["stopped", true, []]);
  expect(await call(next_actions[0].action, next_actions[0].example)).toMatchObject({ started: true });
  await expectFinished(call);
  expect(repeated(user.site)).toEqual([user.heldPath]);
  expect(holdings(user.db)).toEqual(holdings((await loadedWorkspace(user.site)).db));
});

test("SPEC-NTA-DOWNLOAD-007 it pauses when its server closes, and the next server resumes it", async () => {
  const user = await interrupted();
  expect((await user.json("status")).download).toMatchObject({
    state: "paused",
    message: expect.stringMatching(/自動で再開します/),
  });
  const { call } = await user.serve();
  expect((await call("nta_status", {})).download.state).not.toBe("paused");
  await expectFinished(call);
  expect(repeated(user.site)).toEqual([user.heldPath]);
});

test("SPEC-NTA-DOWNLOAD-007 a server that is already running takes it over", async () => {
  const user = await midway();
  const { call } = await user.serve();
  await user.client.close();
  user.release();
  await expectFinished(call);
});

test("SPEC-NTA-DOWNLOAD-008 a server contacts no site that it was not asked to", async () => {
  const user = await interrupted();
  const other = sampleSite();
  user.site.requests.length = 0;
  const standingFor = async (someone, env) => {
    const { call, client } = await someone.serve(env);
    const { download } = await call("nta_status", {});
    expect(downloaders(someone)).toEqual([]);
    await client.close();
    return download;
  };
  const unresumed = { state: "paused", message: expect.stringContaining("自動では再開しません") };
  expect(await standingFor(user, { HOUKI_NTA_BASE_URL: other.url })).toMatchObject(unresumed);
  expect(await standingFor(copyOf(user))).toBeUndefined();
  const sinceIs = (since) => changeJob(user.db, (job) => ({ ...job, since: since.toISOString() }));
  sinceIs(new Date(Date.now() - 8 * 86_400_000));
  expect(await standingFor(user)).toMatchObject(unresumed);
  sinceIs(new Date());
  rmSync(user.db);
  expect(await standingFor(user)).toBeUndefined();
  expect([user.site.requests, other.requests, existsSync(user.db)]).toEqual([[], [], false]);
  await user.run("download tax-answer");
  expect(await standingFor(user)).toBeUndefined();
});

test("SPEC-NTA-DOWNLOAD-011 what cannot work is refused at once", async () => {
  const site = sampleSite();
  const user = workspace({ site });
  const { call } = await user.serve();
  for (const args of [{ kind: "qaa" }, { book: "無基通" }, { kind: "law" }, { stop: true, kind: "qa" }, { rate: 9 }])
    expect((await call("nta_download", args)).code).toBe("INVALID_ARGUMENT");
  expect(readdirSync(user.home)).toEqual([]);
  writeFileSync(user.db, "a memo");
  expect((await call("nta_download", {})).code).toBe("DB_UNUSABLE");
  expect((await (await user.serve({ HOUKI_NTA_DB_PATH: ":memory:" })).call("nta_download", {})).code).toBe(
    "DB_UNUSABLE",
  );
  const loaded = await loadedWorkspace(site, "download tax-answer");
  const elsewhere = await loaded.serve({ HOUKI_NTA_BASE_URL: site.url.replace("127.0.0.1", "localhost") });
  expect((await elsewhere.call("nta_download", {})).code).toBe("HOST_MISMATCH");
  expect([site.requests, readdirSync(loaded.home)]).toEqual([[], ["nta.db"]]);
});

test("SPEC-NTA-DOWNLOAD-011 a damaged record of the last download is no obstacle", async () => {
  const user = await loadedWorkspace(sampleSite(), "download tax-answer");
  writeFileSync(`${user.db}-download`, "x".repeat(5000));
  const { call } = await user.serve();
  expect((await call("nta_status", {})).download).toBeUndefined();
  expect((await call("nta_download", { kind: "qa" })).started).toBe(true);
  await expectFinished(call);
});

test("SPEC-NTA-DOWNLOAD-012 a later call takes what is lacking, then finds the changes", async () => {
  const site = sampleSite();
  const { call } = await workspace({ site }).serve();
  await call("nta_download", { kind: "tax-answer" });
  await expectFinished(call);
  site.edit(ANSWER, /医療費を/g, "改正後の医療費を");
  site.requests.length = 0;
  await call("nta_download", { kind: "tax-answer,tsutatsu" });
  await expectFinished(call);
  expect(site.requests.indexOf(CONTENTS)).toBeLessThan(
    site.requests.findIndex((path) => path.startsWith(ANSWER_INDEX)),
  );
  expect((await call("nta_history", { citation: "No.1120" })).versions.at(-1).change).toBe("amended");
});
