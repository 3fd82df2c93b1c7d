import { expect, test } from "bun:test";
import { userOfAmendedSite } from "./amended-site.ts";

const user = await userOfAmendedSite();

test("SPEC-NTA-HISTORY-001 the wordings come oldest first", async () => {
  expect((await user.json("history 所基通36-30")).versions).toMatchObject([
    { change: "first_seen", at: "2025-01-10", text: expect.stringContaining("4泊5日"), diff: [] },
    { change: "amended", at: "2025-04-01", text: expect.stringContaining("5泊6日"), diff: [{}, {}] },
  ]);
  expect((await user.json("history 所基通36-21")).count).toBe(1);
});

test("SPEC-NTA-HISTORY-002 a past day has its own wording", async () => {
  expect(await user.json("get 所基通36-30 --as-of 令和7年3月31日")).toMatchObject({
    asOf: "2025-03-31",
    text: expect.stringContaining("4泊5日"),
    cites: [{ citation: "所基通36-21" }],
  });
  expect(await user.json("get 所基通36-30 --as-of 2025-04-01")).toMatchObject({
    text: expect.stringContaining("5泊6日"),
    cites: [{ citation: "所基通73-3" }],
  });
});

test("SPEC-NTA-HISTORY-003 before our first sight the wording is unknown", async () => {
  const { code, json } = await user.run("get 所基通36-30 --as-of 2025-01-09");
  expect([code, json.status, json.first_seen, json.text]).toEqual([1, "unknown", "2025-01-10", undefined]);
  expect((await user.json("get No.1125 --as-of 2025-03-31")).status).toBe("unknown");
  expect((await user.json("get 所基通36-30 --as-of 2999-01-01")).code).toBe("INVALID_ARGUMENT");
});

test("SPEC-NTA-HISTORY-004 a withdrawal has a beginning and an end", async () => {
  const { versions } = await user.json("history No.1122");
  expect(versions.map(({ change }) => change)).toEqual(["first_seen", "withdrawn", "restored"]);
  const standingOn = async (day) => (await user.json(`get No.1122 --as-of ${day}`)).standing;
  expect(await Promise.all(["2025-03-31", "2025-05-31", "2025-06-01"].map(standingOn))).toEqual([
    undefined,
    "withdrawn",
    undefined,
  ]);
});

test("SPEC-NTA-HISTORY-005 the dates are said to be those of our sight", async () => {
  const { call } = await user.serve();
  const history = await call("nta_history", { citation: "所基通36-30" });
  expect(history).toEqual(await user.json("history 所基通36-30"));
  expect(history.note).toContain("施行日や適用開始日ではありません");
  expect((await call("nta_get", { citation: "所基通36-30", asOf: "2025-03-31" })).note).toBe(history.note);
});
