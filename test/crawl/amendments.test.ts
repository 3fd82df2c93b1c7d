import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { clause } from "../../src/demo/markup.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { ANSWER, ANSWER_INDEX, LINK_TO_ANSWER, SECTION_2, SECTION_4 } from "../support/sample-paths.ts";

const changesOf = async (user) =>
  (await user.json("changes --since 2000-01-01")).changes.map(({ citation, change }) => `${citation} ${change}`).sort();

test.each([
  ["a formula's image", "images/01.png", "images/02.png", "download tsutatsu"],
  ["an amendment's PDF", "0026003-067/pdf/01.pdf", "0026003-067/pdf/r9/01.pdf", "download kaisei"],
])("SPEC-NTA-CHANGES-007 %s at a new address is an amendment, with both in the history", async (_, from, to, words) => {
  const user = await loadedWorkspace(sampleSite(), words);
  user.site.edit([...user.site.pages].find(([, html]) => html.includes?.(from))[0], from, to);
  expect((await user.json(words)).amended).toBe(1);
  const [{ citation, diff }] = (await user.json("changes --since 2000-01-01")).changes;
  expect(diff).toMatchObject([{ before: expect.stringContaining(from), after: expect.stringContaining(to) }]);
  const { versions } = await user.json(["history", citation]);
  expect(versions.map(({ files }) => files)).toEqual([[expect.stringContaining(from)], [expect.stringContaining(to)]]);
});

test("SPEC-NTA-CHANGES-008 the yearly as-of line is counted apart, and the history keeps every date", async () => {
  const user = await loadedWorkspace(sampleSite(), "download tax-answer");
  const articles = [...user.site.pages.keys()].filter(
    (path) => /taxanswer.*\d\.htm$/.test(path) && user.site.pages.get(path).includes("現在法令等"),
  );
  for (const path of articles) user.site.edit(path, "令和8年4月1日", "令和9年4月1日");
  user.site.edit(ANSWER, "明細書", "一覧表");
  const redated = articles.length - 1;
  expect(await user.json("download tax-answer")).toMatchObject({ amended: 1, redated });
  expect(await user.json("changes --since 2000-01-01")).toMatchObject({
    total: 1,
    redated,
    changes: [{ citation: "No.1120" }],
  });
  expect((await user.json("history No.2603")).versions).toMatchObject([
    { change: "first_seen", text: expect.stringContaining("令和8年") },
    { change: "amended", date_only: true, text: expect.stringContaining("令和9年") },
  ]);
});

describe.each(["the earlier", "the later"])("when %s of two first downloads imports the other", (importer) => {
  const WORDS = "download tsutatsu tax-answer";

  async function merged(change, laterWords = WORDS) {
    const earlier = await loadedWorkspace(sampleSite(), WORDS);
    change(earlier.site);
    const later = await loadedWorkspace(earlier.site, laterWords);
    const [to, from] = importer === "the earlier" ? [earlier, later] : [later, earlier];
    await from.run("export nta.snapshot");
    const words = ["import", join(from.home, "nta.snapshot")];
    await to.run(words);
    expect(await to.json(words)).toMatchObject({ added: 0, updated: 0 });
    return to;
  }

  test("what the Agency removed between them is withdrawn, and what it added is added", async () => {
    const user = await merged((site) => {
      site.edit(SECTION_2, /<h2>（役員が受ける.*\n.*\n/, clause("9-2-10", "新しい扱い", "新しい文。"));
      site.edit(ANSWER_INDEX, LINK_TO_ANSWER, "");
    });
    expect(await changesOf(user)).toEqual(["No.1120 withdrawn", "法基通9-2-10 added", "法基通9-2-9 withdrawn"]);
    expect((await user.json("get 法基通9-2-9")).standing).toBe("withdrawn");
    expect(await user.json(WORDS)).toMatchObject({ added: 0, restored: 0, withdrawn: 0 });
  });

  test("what the later one did not or could not read is no change", async () => {
    const user = await merged((site) => site.pages.delete(SECTION_4), `${WORDS} --taxonomy gensen --book 法基通`);
    expect(await changesOf(user)).toEqual([]);
  });
});

test("a snapshot names its source and says that the text is reworked, as export and status do", async () => {
  const user = await loadedWorkspace(sampleSite(), "download qa");
  const [credit] = (await user.json("export nta.snapshot")).credits;
  expect(credit).toMatch(/出典：国税庁.*加工して作成/);
  expect(await Bun.file(join(user.home, "nta.snapshot")).slice(0, 1000).text()).toContain(credit);
  expect((await user.json("status")).sites).toEqual([{ name: "nta", origin: user.site.url, credit }]);
  for (const words of ["status --text", "export nta.snapshot --text"])
    expect((await user.run(words)).stdout.replace(/\s/g, "")).toContain("加工して作成");
});
