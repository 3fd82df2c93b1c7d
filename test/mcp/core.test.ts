import { expect, test } from "bun:test";
import { statutePages } from "../../src/demo/statutes.ts";
import { KIND_NAMES } from "../../src/sources/index.ts";
import { PER_KIND_TOOLS } from "../../src/tools/index.ts";
import { sampleSite } from "../support/sample.ts";
import { workspace } from "../support/workspace.ts";
import { expectFinished } from "./background.ts";

const CORE = ["--tools", "core"];
const LEFT_OUT = PER_KIND_TOOLS.map(({ name }) => name);
const NAMES_LEFT_OUT = new RegExp(LEFT_OUT.join("|"));

const sites = { site: sampleSite(), statutes: sampleSite(statutePages()), tribunal: sampleSite() };
async function userWith(words) {
  const env = { HOUKI_NTA_EGOV_URL: sites.statutes.url, HOUKI_NTA_KFS_URL: sites.tribunal.url };
  const user = workspace({ site: sites.site, env });
  if (words) expect((await user.run(words)).code).toBe(0);
  return user;
}

/** Of every kind: some that the sample site has, some that it lacks, and some that are malformed. */
const CITATIONS =
  `所基通36-30 法基通9-2-32(1) 法基通9-2-32(99) 法基通9-2-2 法基通99-9-9 法基通9-2 法基通x 評基通25 評基通9999 措通69の4-999
  No.1120 No.9999 質疑応答事例_shohi/02/19 質疑応答事例_shohi/99/99 文書回答事例_shotoku/999999 事務運営指針_hojin/999999
  改正通達_250401 改正通達_shohi/999999 個別通達_999999 情報_999999 課評2-74 課法9-999 インボイスQ&A問2 インボイスQ&A問999
  裁決_126/01 裁決_999/99 令和元年1月1日裁決 法法34② 法法9999 民法90 無名法1条 医療費 9-2-32 所基通36-30、法基通9-2-2、No.9999
  法基通9-2-1～9-2-40 ${sites.site.url}/law/none.htm ${sites.site.url}/law/none.pdf ${sites.site.url}/law/shitsugi/shohi/99/99.htm`
    .split(/\s+/)
    .map((citation) => citation.replace(/_/, " "));

const CALLS = [
  ...CITATIONS.flatMap((citation) => [
    ["nta_get", { citation }],
    ["nta_get", { citation, format: "markdown" }],
    ["nta_get", { citation, asOf: "2020-01-01" }],
    ["nta_history", { citation }],
    ["nta_cited_by", { citation, limit: 1 }],
    ["nta_search", { keyword: citation, limit: 1, kind: "tsutatsu" }],
    ["nta_browse", { place: citation }],
  ]),
  ...KIND_NAMES.flatMap((kind) => [
    ["nta_search", { keyword: "宇宙遊泳", kind }],
    ["nta_search", { keyword: "見本", kind }],
    ["nta_browse", { place: kind }],
    ["nta_changes", { since: "2020-01-01", kind }],
  ]),
  ["nta_search", { keyword: "役員", law: "民法" }],
  ["nta_search", { keyword: "役員", limit: 0 }],
  ["nta_verify_citations", { text: CITATIONS.join("。\n") }],
  ["nta_browse", {}],
  ["nta_status", {}],
  ["nta_download", { kind: "none" }],
  ["no_such_tool", {}],
];

function actionsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return [...(value.next_actions ?? []), ...Object.values(value).flatMap(actionsIn)];
}

test("SPEC-NTA-TOOLSETS-001 core lists the tools across kinds, in at most 6,950 characters", async () => {
  const user = workspace();
  const [all, core] = [await user.serve(), await user.serve({}, ...CORE)];
  const namesOf = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);
  expect(LEFT_OUT).toHaveLength(14);
  expect(await namesOf(core)).toEqual((await namesOf(all)).filter((name) => !LEFT_OUT.includes(name)));
  expect(await namesOf(all)).toEqual(expect.arrayContaining(LEFT_OUT));
  const listing = JSON.stringify(await core.client.listTools());
  expect(listing.length).toBeLessThanOrEqual(6950);
  expect(listing + core.client.getInstructions()).not.toMatch(NAMES_LEFT_OUT);
  expect((await core.call("nta_search_qa", { keyword: "ゴルフ" })).code).toBe("UNKNOWN_TOOL");
  expect((await user.run("serve --tools some")).code).toBe(2);
});

test.each([
  ["nothing", ""],
  ["a part", "download tax-answer jimu-unei"],
  ["everything", "download"],
])("SPEC-NTA-TOOLSETS-002 with %s loaded, every next action can be followed", async (_name, words) => {
  const { call, client } = await (await userWith(words)).serve({}, ...CORE);
  const served = (await client.listTools()).tools.map(({ name }) => name);
  const queue = new Map(CALLS.map(([tool, args]) => [JSON.stringify([tool, args]), undefined]));
  const downloads = new Map();
  for (const [key, source] of queue) {
    const answer = await call(...JSON.parse(key));
    const text = JSON.stringify(answer);
    expect(text, key).not.toMatch(NAMES_LEFT_OUT);
    expect(answer.code, `${key} ${text}`).not.toBe("INTERNAL_ERROR");
    if (source) expect(answer.code, `${source} led to ${key} ${text}`).not.toBe("INVALID_ARGUMENT");
    for (const { action, example } of actionsIn(answer)) {
      expect(served, key).toContain(action);
      // Downloads come last, since they would change the DB under the others.
      const into = action === "nta_download" ? downloads : queue;
      const next = JSON.stringify([action, example ?? {}]);
      if (!into.has(next)) into.set(next, key);
    }
  }
  expect(queue.size).toBeGreaterThan(CALLS.length);
  for (const [key, source] of downloads) {
    const { code, error } = await call(...JSON.parse(key));
    // Whether e-Gov has a statute shows only when it is asked.
    if (code) expect(error, `${source} led to ${key}`).toContain("e-Gov法令検索に見つかりません");
  }
  await expectFinished(call);
});

test("SPEC-NTA-TOOLSETS-003 a search of one kind is suggested as nta_search of that kind", async () => {
  const user = await userWith("download tsutatsu");
  const suggestion = async (...flags) => {
    const { next_actions, hint } = await (await user.serve({}, ...flags)).call("nta_get", { citation: "法基通9-2-2" });
    expect(hint).toContain(`${next_actions[0].action} `);
    return next_actions[0];
  };
  expect(await suggestion()).toMatchObject({ action: "nta_search_tsutatsu", example: { keyword: "9-2-2" } });
  expect(await suggestion(...CORE)).toMatchObject({
    action: "nta_search",
    example: { keyword: "9-2-2", kind: "tsutatsu" },
  });
});

test("SPEC-NTA-TOOLSETS-004 mcp-config passes the flag on", async () => {
  const clients = await workspace().json("mcp-config --tools core");
  for (const { config } of Object.values(clients))
    expect((config.mcpServers ?? config.servers)["houki-nta"].args).toEqual(["serve", ...CORE]);
  expect(clients["claude-code"].command).toMatch(/serve'? '?--tools'? '?core'?$/);
});
