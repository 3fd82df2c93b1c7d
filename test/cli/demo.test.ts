import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { samplePages } from "../../src/demo/pages.ts";
import { sampleSite } from "../support/sample.ts";
import { temporaryFolder, workspace } from "../support/workspace.ts";

test("the demo downloads and searches its own site, and leaves nothing behind", async () => {
  const site = sampleSite();
  const user = workspace({ site, env: { TMPDIR: temporaryFolder() } });
  const { code, stdout } = await user.run("demo");
  expect(code).toBe(0);
  for (const expected of [
    "No.2603 従業員レクリエーション旅行【見本】",
    "法基通9-2-32",
    "引用文が違う",
    "法法34",
    "一円未満の端数【見本】",
    "社会通念上一般的な行事",
    "/doc/法法34  法法34 役員給与の損金不算入",
    "houki-nta download tsutatsu tax-answer",
  ])
    expect(stdout).toContain(expected);
  expect([site.requests, readdirSync(user.home), readdirSync(user.env.TMPDIR)]).toEqual([[], [], []]);
});

test("every sample page says that it is one", () => {
  expect([...samplePages()].filter(([, page]) => !page.includes("見本"))).toEqual([]);
});
