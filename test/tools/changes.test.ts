import { expect, test } from "bun:test";
import { userOfAmendedSite } from "./amended-site.ts";

const listed = async (flags) =>
  (await user.json(`changes ${flags}`)).changes.map(({ at, change, citation }) => `${at} ${change} ${citation}`);

const user = await userOfAmendedSite();

test("SPEC-NTA-CHANGES-001 SPEC-NTA-CHANGES-002 only the Agency's changes are listed, newest first", async () => {
  expect(await listed("--since 2020-01-01")).toEqual([
    "2025-06-01 restored No.1122",
    "2025-04-01 withdrawn No.1122",
    "2025-04-01 added No.1125",
    "2025-04-01 amended 所基通36-30",
  ]);
});

test("SPEC-NTA-CHANGES-003 a diff marks characters", async () => {
  const [{ diff }] = (await user.json("changes --since 2025-04-01 --kind tsutatsu")).changes;
  expect(diff.at(-1)).toMatchObject({
    before: expect.stringContaining("4泊5日"),
    after: expect.stringContaining("5泊6日"),
  });
  expect(JSON.stringify(diff)).not.toContain("金銭を渡す");
  expect((await user.run("changes --since 2025-04-01 --text")).stdout).toContain("[-4泊5-]{+5泊6+}日");
});

test("SPEC-NTA-CHANGES-004 days are Japan's, in either spelling", async () => {
  expect(await listed("--since 令和7年4月1日 --until R7.4.1")).toHaveLength(3);
  expect(await listed("--since 2025-01-01 --until 2025-03-31")).toEqual([]);
  expect(await listed("--since 2025/4/2")).toEqual(["2025-06-01 restored No.1122"]);
  expect((await user.json("changes --since 2025-02-30")).code).toBe("INVALID_ARGUMENT");
  expect((await user.json("changes --since 2025-04-02 --until 2025-04-01")).code).toBe("INVALID_ARGUMENT");
});

test("SPEC-NTA-CHANGES-005 narrows and pages", async () => {
  expect(await listed("--since 2025-01-01 --kind tsutatsu")).toEqual(["2025-04-01 amended 所基通36-30"]);
  expect(await listed("--since 2025-01-01 --offset 2 --limit 1")).toEqual(["2025-04-01 added No.1125"]);
  const { call } = await user.serve();
  const first = await call("nta_changes", { since: "2025-01-01", limit: 3 });
  expect(first).toMatchObject({ count: 3, total: 4, next_actions: [{}] });
  expect(first).toEqual(await user.json("changes --since 2025-01-01 --limit 3"));
});

test("SPEC-NTA-CHANGES-006 says what its dates mean, and where its knowledge begins", async () => {
  const { note, watched_since } = await user.json("changes --since 2020-01-01");
  expect(watched_since).toBe("2025-01-10");
  expect(note).toMatch(/施行日.*ではありません.*2025-01-10 より前の変更は分かりません/);
});
