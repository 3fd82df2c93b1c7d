import { expect, test } from "bun:test";
import { join } from "node:path";
import { expectSound, holdings } from "../store/inspect.ts";
import { ATTACHMENT, changesSeenBy, threeSites } from "./three-sites.ts";

const WORDS = "download --pdfs";
const AS_OF = "get 法法1 --as-of 2021-01-01";
const sites = threeSites();

/** A colleague who downloads everything now, and exports it. */
async function colleague(from) {
  const user = sites.user(from);
  expect((await user.json(WORDS)).failures).toEqual([]);
  const file = join(user.home, "all.snapshot");
  await user.run(["export", file]);
  return { ...user, file };
}

const asked = sites.user();
await asked.run("download law --law 法法");
await asked.run(AS_OF);
const older = await colleague(asked);
sites.amend();
const newer = await colleague();
/** Saw both states of the sites for themselves. */
const witness = await colleague(older);

async function viewOf(user) {
  const offline = { env: { HOUKI_NTA_EGOV_URL: "http://127.0.0.1:9" } };
  const history = async (citation) =>
    (await user.json(["history", citation])).versions.map(({ change, text }) => [change, text]);
  const [changes, { kinds }, asOf, { results }, ...histories] = await Promise.all([
    changesSeenBy(user),
    user.json("status"),
    user.json(AS_OF, offline),
    user.json("search all 蜃気楼"),
    ...["法法1", "インボイスQ&A問3", ATTACHMENT].map(history),
  ]);
  const counts = Object.values(kinds).map(({ count, withdrawn, coverage }) => [count, withdrawn, coverage]);
  return { changes, counts, asOf: asOf.text, found: results.map(({ citation }) => citation), histories };
}

const expected = await viewOf(witness);

test("the colleague who saw both has a change in every format", () => {
  expect(expected).toMatchObject({
    changes: expect.arrayContaining([
      "法法1 amended",
      "No.1120 amended",
      "インボイスQ&A問3 renumbered",
      `${ATTACHMENT} amended`,
      expect.stringMatching(/裁決.* amended/),
    ]),
    asOf: expect.stringContaining("旧旅費"),
    found: [ATTACHMENT],
  });
});

test.each([
  ["older, then newer, into nothing", undefined, [older, newer]],
  ["newer, then older, into nothing", undefined, [newer, older]],
  ["newer into an older DB", older, [newer]],
  ["older into a newer DB", newer, [older]],
  ["both into a DB that saw both", witness, [newer, older]],
  ["one that saw both into an older DB", older, [witness]],
  ["one that saw both into a newer DB", newer, [witness]],
])("snapshots of every kind merge: %s", async (_, into, colleagues) => {
  const user = sites.user(into);
  for (const { file } of colleagues) expect((await user.run(["import", file])).code).toBe(0);
  expect(await viewOf(user)).toEqual(expected);
  const merged = holdings(user.db);
  for (const { file } of colleagues) expect(await user.json(["import", file])).toMatchObject({ added: 0, updated: 0 });
  expect(await user.json(WORDS)).toMatchObject({
    ok: true,
    added: 0,
    amended: 0,
    renumbered: 0,
    restored: 0,
    withdrawn: 0,
  });
  expect(holdings(user.db)).toEqual(merged);
  expectSound(user.db);
});
