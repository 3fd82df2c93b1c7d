import { expect, test } from "bun:test";
import { page } from "../../src/demo/markup.ts";
import { expectSound } from "../store/inspect.ts";
import { changesSeenBy, threeSites } from "./three-sites.ts";

const WORDS = "download tax-answer law saiketsu";
const SITES = {
  nta: { kind: "tax-answer", cited: "No.1120", changes: /^No\./ },
  egov: { kind: "law", cited: "法法1", changes: /^法法/ },
  kfs: { kind: "saiketsu", cited: "令和3年11月5日裁決", changes: /裁決/ },
};
const stdin = Object.values(SITES)
  .map(({ cited }) => `${cited}を参照。\n`)
  .join("");
const notice = page("お知らせ", "<p>ただいまメンテナンス中です。</p>");
const OUTAGES = {
  "refuses to connect": undefined,
  "answers 500": () => new Response(null, { status: 500 }),
  "answers 404": () => new Response(null, { status: 404 }),
  "shows a maintenance page": () => new Response(notice),
  hangs: () => new Promise(() => {}),
};

const loaded = await (async () => {
  const sites = threeSites();
  const user = sites.user();
  await user.run(WORDS);
  sites.amend();
  await user.run(WORDS);
  return changesSeenBy(user);
})();

const CASES = Object.keys(OUTAGES).flatMap((outage) => Object.keys(SITES).map((name) => [name, outage]));

// The cases mostly wait for retries, so they run together.
test.concurrent.each(CASES)("while %s %s, the other sites are downloaded", async (name, outage) => {
  const { kind, cited, changes } = SITES[name];
  const sites = threeSites();
  const [fresh, used] = [sites.user(), sites.user()];
  await used.run(WORDS);
  sites.amend();
  sites[name].intercept = OUTAGES[outage];
  if (!OUTAGES[outage]) await sites[name].stop();

  for (const { code, json } of await Promise.all([fresh, used].map((user) => user.run(WORDS)))) {
    expect([code, json.ok, json.withdrawn, json.kinds[kind].added]).toEqual([1, false, 0, 0]);
    expect(new Set(json.failures.map(({ url }) => new URL(url).origin))).toEqual(new Set([sites[name].url]));
  }

  // Who had the site's documents keeps them, and has the others' amendments.
  expect(await changesSeenBy(used)).toEqual(loaded.filter((change) => !changes.test(change)));
  expect((await used.json("verify", { stdin })).verdict).toBe("verified");
  expectSound(used.db);

  // Who had none is told so wherever it matters.
  const { kinds } = await fresh.json("status");
  for (const other of Object.values(SITES))
    expect(kinds[other.kind].coverage.complete, other.kind).toBe(other.kind !== kind);
  expect((await fresh.json("search all 旅行 --kind tax-answer,law,saiketsu")).coverage).toMatchObject({
    complete: false,
    note: expect.stringContaining(`download ${kind}\``),
  });
  const { verdict, citations } = await fresh.json("verify", { stdin });
  const unchecked = citations.filter(({ status }) => status !== "found").map(({ text }) => text);
  expect([verdict, unchecked]).toEqual(["unchecked", [cited]]);
});

test.each(["faq", "tsutatsu --book 電帳法取扱通達", "law --law 法法", "joho kobetsu"])(
  "download %s withdraws nothing, and fails, when every page is gone",
  async (what) => {
    const sites = threeSites();
    const user = sites.user();
    expect((await user.json(`download ${what}`)).added).toBeGreaterThan(0);
    for (const outage of ["answers 404", "shows a maintenance page", undefined]) {
      for (const name in SITES) sites[name].intercept = OUTAGES[outage];
      expect(await user.json(`download ${what}`)).toMatchObject({ ok: !outage, withdrawn: 0, missing: 0 });
    }
    expect(await changesSeenBy(user)).toEqual([]);
  },
);
