import { expect, test } from "bun:test";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";

const TRIP = "/taxes/shiraberu/taxanswer/gensen/2603.htm";

const citers = async (words, who = user) => (await who.json(`cited-by ${words}`)).results.map((each) => each.citation);

const site = sampleSite();
site.edit(TRIP, "所法28、36", "所法28～36");
site.edit("/law/tsutatsu/kihon/shotoku/01/03.htm", "除く。", "除く。（平19課個36－30改正、03-36-30、2026-36-30）");
const user = await loadedWorkspace(site);

test("SPEC-NTA-CITED-BY-001 each citing document comes with its passage", async () => {
  expect(await user.json("cited-by 所基通36-30")).toMatchObject({
    citation: "所基通36-30",
    count: 1,
    results: [{ citation: "No.2603", snippet: expect.stringContaining("<b>36-30</b>") }],
  });
  expect(await citers("No.1120")).toEqual(["No.1122"]);
  expect(await citers("消費税法第2条")).toEqual(["質疑応答事例 shohi/02/19", "消基通5-1-1"]);
});

test("SPEC-NTA-CITED-BY-002 a range cites what lies within it", async () => {
  expect(await citers("法基通9-2-9")).toEqual(["No.5211"]);
  expect(await citers("所法30")).toEqual(["No.2603"]);
  expect(await citers("所法3")).toEqual([]);
});

test("SPEC-NTA-CITED-BY-003 a circular's own shorthand", async () => {
  expect(await citers("所基通36-21")).toEqual(["No.2603", "所基通36-30"]);
  expect(await citers("法法34")).toEqual(["No.5211", "法基通9-2-9"]);
});

test("SPEC-NTA-CITED-BY-004 amendment notes and the like cite nothing", async () => {
  expect(await user.json("get 所基通73-3")).toMatchObject({ text: expect.stringContaining("平19課個"), cites: [] });
});

test("SPEC-NTA-CITED-BY-005 narrows and pages", async () => {
  expect(await citers("法法34 --kind tsutatsu")).toEqual(["法基通9-2-9"]);
  expect(await user.json("cited-by 法法34 --limit 1")).toMatchObject({ count: 1, total: 2, next_actions: [{}] });
  expect(await citers("法法34 --offset 1")).toEqual(["法基通9-2-9"]);
});

test("SPEC-NTA-CITED-BY-006 what names nothing is an error", async () => {
  expect((await user.json("cited-by 法人税法")).code).toBe("INVALID_ARGUMENT");
  expect((await user.json("cited-by 法基通9-2-99")).code).toBe("ARTICLE_NOT_FOUND");
});

test("SPEC-NTA-CITED-BY-007 an amendment moves the links", async () => {
  const other = await loadedWorkspace();
  other.site.edit(TRIP, "36-21、36-30", "73-3");
  await other.run("download tax-answer");
  expect(await citers("所基通36-30", other)).toEqual([]);
  expect(await citers("所基通73-3", other)).toContain("No.2603");
});

test.skipIf(!hasReplica)(
  "on the replica, a continued list is followed, also to a clause whose page is dead",
  async () => {
    const owner = await replicaWorkspace();
    expect(await citers("所基通36-30", owner)).toContain("No.2603");
    expect(await citers("措通69の4-28", owner)).toContain("No.4124");
  },
  120_000,
);
