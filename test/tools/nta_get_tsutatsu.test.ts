import { expect, test } from "bun:test";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { clause } from "../../src/demo/markup.ts";
import { bookByAbbr, contentsPath } from "../../src/sources/nta/circulars/books.ts";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import { actions, citations, expectBlankRefused, expectRefused, expectSiteFailures, runInSh } from "./checks.ts";
import { addSection, HOJIN, newUser, plainUser, serving } from "./fixtures.ts";
import { expectFromDb, expectMarkedWithdrawn } from "./getter-checks.ts";

const TOOL = "nta_get_tsutatsu";
const CONTENTS = `${HOJIN}/01.htm`;
const plain = await plainUser();
const get = (name, clause, user = plain) => user.call(TOOL, { name, clause, format: "json" });

test("SPEC-NTA-GET-TSUTATSU-001 any known name of a circular works, and an unknown one suggests a search", async () => {
  for (const name of ["法基通", "法人税基本通達", "法人税法基本通達"])
    expect((await get(name, "9-2-1")).citation).toBe("法基通9-2-1");
  expect(await get("猫基通", "1-1")).toMatchObject({
    code: "ABBREVIATION_NOT_FOUND",
    next_actions: [{ action: "nta_search_tsutatsu", example: { keyword: "猫基通" } }],
  });
});

test("SPEC-NTA-GET-TSUTATSU-002 a statute is out of scope", async () => {
  expect(await get("消法", "2")).toMatchObject({
    code: "OUT_OF_SCOPE",
    hint: expect.stringContaining("houki-egov"),
    resolved: { formal: "消費税法" },
    next_actions: [{ action: "delegate_to_mcp", example: { mcp: "houki-egov" } }],
  });
});

test.each([[undefined], [""], ["　"]])(
  "SPEC-NTA-GET-TSUTATSU-003 the clause %p is asked for, with examples",
  async (clause) => {
    expect(await expectRefused(TOOL, { name: "消基通", clause }, "clause")).toMatchObject({
      hint: expect.stringContaining("5-1-9"),
      resolved: { abbr: "消基通" },
    });
  },
);

test("SPEC-NTA-GET-TSUTATSU-004 a stored clause comes from the DB", () =>
  expectFromDb(TOOL, { name: "消基通", clause: "5-1-9" }));

test("SPEC-NTA-GET-TSUTATSU-005 a fully loaded circular says that a number does not exist, without a request", async () => {
  plain.site.requests.length = 0;
  const response = await get("法基通", "9-2-2");
  expect(response).toMatchObject({
    code: "ARTICLE_NOT_FOUND",
    certain: true,
    available_clauses: ["9-2-1", "9-2-9", "9-2-32", "9-4-1"],
    available_clauses_total: 4,
    next_actions: [{ action: "nta_search_tsutatsu", example: { keyword: "9-2-2" } }, { action: "cli_bulk_download" }],
  });
  expect(plain.site.requests).toEqual([]);
});

test("SPEC-NTA-GET-TSUTATSU-005 SPEC-NTA-GET-TSUTATSU-006 a clause is fetched, its page is written back, and other pages are still fetched", async () => {
  const user = await newUser();
  const live = await get("法基通", "9-2-9", user);
  expect(live.source).toBe("live");
  expect(user.site.requests).toEqual(["/robots.txt", CONTENTS, `${HOJIN}/01/01.htm`]);
  expect(await get("法基通", "9-2-9", user)).toEqual({ ...live, source: "db" });
  expect((await get("法基通", "9-2-32", user)).source).toBe("db");
  expect((await get("法基通", "9-4-1", user)).source).toBe("live");
  expect(user.site.requests.slice(3)).toEqual([`${HOJIN}/01/02.htm`]);
});

test.each([
  ["消基通", "5-1-9", "消基通5-1-9"],
  ["所基通", "73-3", "所基通73-3"],
  ["所基通", "36・37-1", "所基通36・37共-1"],
  ["相基通", "3-1", "相基通3-1"],
  ["法基通", "9-2-32(1)", "法基通9-2-32"],
])(
  "SPEC-NTA-GET-TSUTATSU-006 %s %s is found from the contents with one more request",
  async (name, clause, citation) => {
    const user = await newUser();
    expect(await get(name, clause, user)).toMatchObject({ citation, source: "live" });
    expect(user.site.requests).toHaveLength(3);
  },
);

test("SPEC-NTA-GET-TSUTATSU-007 other circulars are not fetched, and have a download only if we can hold them", async () => {
  const user = await newUser();
  const never = await get("連基通", "1-1-1", user);
  expect(never).toMatchObject({
    code: "TSUTATSU_NOT_FOUND",
    supported_for_live: ["消費税法基本通達", "所得税基本通達", "法人税基本通達", "相続税法基本通達"],
    resolved: { abbr: "連基通" },
  });
  expect(never).not.toContainAnyKeys(["next_actions", "retryable", "detail"]);
  const unloaded = await get("評基通", "25-2", user);
  expect(unloaded.code).toBe("TSUTATSU_NOT_FOUND");
  expect(user.site.requests).toEqual([]);
  await runInSh(user, unloaded.next_actions[0].example.command);
  expect((await get("評基通", "25-2", user)).source).toBe("db");
});

test("SPEC-NTA-GET-TSUTATSU-008 a wrong form is refused without a request, and a number outside the contents after one", async () => {
  const user = await newUser();
  expect(await get("法基通", "9-2", user)).toMatchObject({
    code: "INVALID_ARGUMENT",
    hint: expect.stringContaining("章-節-項"),
  });
  expect(user.site.requests).toEqual([]);
  const outside = await get("法基通", "99-1-1", user);
  expect(outside).toMatchObject({ code: "INVALID_ARGUMENT", next_actions: [{ action: "nta_search_tsutatsu" }] });
  expect(user.site.requests).toEqual(["/robots.txt", CONTENTS]);
});

test("SPEC-NTA-GET-TSUTATSU-009 a failure of the site has its code", () =>
  expectSiteFailures(TOOL, { name: "法基通", clause: "9-2-1" }, `${HOJIN}/01/01.htm`));

test("SPEC-NTA-GET-TSUTATSU-009 a dead page is skipped, but dead contents are a failure", async () => {
  const user = await newUser();
  addSection(user.site, CONTENTS, `${HOJIN}/10/01.htm`, "第10章　圧縮記帳", "第1節　通則");
  addSection(
    user.site,
    CONTENTS,
    `${HOJIN}/10/02.htm`,
    "第10章　圧縮記帳",
    "第1節　通則",
    clause("10-1-5", "続き", "続きです。"),
  );
  expect((await get("法基通", "10-1-5", user)).source).toBe("live");
  user.site.pages.delete("/law/tsutatsu/kihon/shohi/01.htm");
  expect(await get("消基通", "5-1-9", user)).toMatchObject({ code: "SOURCE_API_ERROR", retryable: false });
});

test("SPEC-NTA-GET-TSUTATSU-010 a number on no fetched page lists the pages and their numbers", async () => {
  const user = await newUser();
  const url = `${user.site.url}${HOJIN}/01/01.htm`;
  const response = await get("法基通", "9-2-2", user);
  expect(response).toMatchObject({
    code: "ARTICLE_NOT_FOUND",
    url,
    searched_urls: [url],
    available_clauses: ["9-2-1", "9-2-9", "9-2-32"],
  });
  expect(actions(response)).toEqual(["nta_search_tsutatsu", "cli_bulk_download"]);
  mkdirSync(join(user.home, "folder"));
  const unkept = await user.json("get tsutatsu 法基通 9-2-2 --db-path folder");
  expect(actions(unkept)).toEqual(["nta_search_tsutatsu"]);
});

test("SPEC-NTA-GET-TSUTATSU-011 Markdown shows depth as quotation, and ends with the source and the legal note", async () => {
  const markdown = await plain.call(TOOL, { name: "法基通", clause: "9-2-32" });
  expect(markdown).toStartWith("## 9-2-32（役員の分掌変更の場合の退職給与【見本】）\n\n役員（");
  expect(markdown).toContain("\n\n> (1)　常勤の役員");
  expect(markdown).toContain(`\n\n---\n\n出典: ${plain.site.url}${HOJIN}/01/01.htm\n取得: `);
  expect(markdown).toMatch(/解釈の対象になる法律: 法人税法、法人税法施行令、法人税法施行規則\n\n> 通達は.*$/);
});

test("SPEC-NTA-GET-TSUTATSU-012 JSON has the paragraphs, a table's rows among them, and their full text", async () => {
  const { tsutatsu, clause: found, legal_status } = await get("所基通", "36-30");
  expect([tsutatsu, found.clauseNumber, legal_status.binds_tax_office]).toEqual(["所得税基本通達", "36-30", true]);
  expect(found.paragraphs).toEqual([
    { indent: 1, text: expect.stringMatching(/^使用者が/) },
    { indent: 1, text: "行事 | 期間 | 参加する割合" },
    { indent: 1, text: "国内の旅行 | 4泊5日まで | 半数以上" },
    { indent: 1, text: "運動会 | 1日 | 問わない" },
    { indent: 2, text: expect.stringMatching(/^（注）/) },
  ]);
  expect(found.fullText).toBe([found.title, ...found.paragraphs.map(({ text }) => text)].join("\n"));
});

test.each([
  ["相基通", "3-1", "相続税法"],
  ["徴基通", "47-5", "国税徴収法"],
])("SPEC-NTA-GET-TSUTATSU-013 %s %s names the act that it interprets", async (name, clause, act) => {
  expect(await get(name, clause)).toMatchObject({
    base_laws: [act, `${act}施行令`, `${act}施行規則`],
    next_actions: [{ action: "delegate_to_mcp", example: { mcp: "houki-egov", tool: "get_law", law_name: act } }],
  });
});

test("SPEC-NTA-GET-TSUTATSU-014 stored contents that lead to a miss are revalidated once", async () => {
  const user = await newUser();
  await get("法基通", "9-2-1", user);
  addSection(
    user.site,
    CONTENTS,
    `${HOJIN}/10/01.htm`,
    "第10章　圧縮記帳",
    "第1節　通則",
    clause("10-1-1", "新設", "新設です。"),
  );
  user.site.requests.length = 0;
  expect((await get("法基通", "10-1-1", user)).source).toBe("live");
  expect(user.site.requests).toEqual([CONTENTS, `${HOJIN}/10/01.htm`]);
});

test("SPEC-NTA-GET-TSUTATSU-015 one call finds a clause among forty pages, or knows that it is absent", async () => {
  const user = await newUser();
  const page = (at) => `${HOJIN}/10/${at}.htm`;
  for (let at = 1; at <= 40; at++)
    addSection(
      user.site,
      CONTENTS,
      page(at),
      "第10章　圧縮記帳",
      "第1節　通則",
      clause(`10-1-${2 * at}`, "款", "定めます。"),
    );
  user.site.pages.delete(page(20));
  const ask = async (number) => {
    user.site.requests.length = 0;
    const answer = await get("法基通", number, user);
    expect(user.site.requests.filter((path) => path.includes("/10/")).length).toBeLessThanOrEqual(9);
    return answer;
  };
  for (const number of ["10-1-80", "10-1-2", "10-1-42", "10-1-58"])
    expect((await ask(number)).citation).toBe(`法基通${number}`);
  for (const number of ["10-1-1", "10-1-61", "10-1-81", "10-1-10の2"])
    expect(await ask(number)).toMatchObject({ code: "ARTICLE_NOT_FOUND", certain: true });
  expect(await ask("10-1-40")).toMatchObject({ certain: false, missing_pages: [user.site.url + page(20)] });
});

test("SPEC-NTA-GET-TSUTATSU-016 an image leaves its alt text, its address and a note", async () => {
  const alt = "保険金の額×負担した保険料の割合";
  const { clause: found, content_notes } = await get("相基通", "3-1");
  expect(found.paragraphs[1]).toMatchObject({
    text: `[画像: ${alt}]`,
    images: [{ alt, src: `${plain.site.url}/law/tsutatsu/kihon/sisan/sozoku2/01/images/01.png` }],
  });
  expect(content_notes).toEqual([expect.stringContaining(alt)]);
  expect(await plain.call(TOOL, { name: "相基通", clause: "3-1" })).toContain(`> 注意: ${content_notes[0]}`);
  expect(await get("法基通", "9-2-1")).not.toHaveProperty("content_notes");
});

test("SPEC-NTA-GET-TSUTATSU-017 a blank name is refused", () => expectBlankRefused(TOOL, "name", { clause: "5-1-9" }));

test.each(["９－２－３２", " 9 − 2 ‐ 32 "])("SPEC-NTA-GET-TSUTATSU-018 %s is folded", async (clause) => {
  expect((await get("　法基通 ", clause)).citation).toBe("法基通9-2-32");
});

test("SPEC-NTA-GET-TSUTATSU-019 a long list of numbers is cut to the nearest fifty, and to ten by nta_get", async () => {
  const site = sampleSite();
  const numbers = Array.from({ length: 80 }, (_, at) => `10-1-${at + 1}`);
  addSection(
    site,
    CONTENTS,
    `${HOJIN}/10/01.htm`,
    "第10章　圧縮記帳",
    "第1節　通則",
    ...numbers.map((number) => clause(number, "款", "定めます。")),
  );
  const user = await loadedWorkspace(site, "download tsutatsu --book 法基通");
  expect(await user.json("get tsutatsu 法基通 10-1-81")).toMatchObject({
    available_clauses: numbers.slice(30),
    available_clauses_total: 84,
    hint: expect.stringMatching(/全 84 件のうち.* 50 件です。$/),
  });
  expect((await user.json("get 法基通10-1-81")).available_clauses).toEqual(numbers.slice(70));
});

test.each([
  ["措通", "33の3-2", "措通譲渡33の3-2"],
  ["措通33の3-2", undefined, "措通譲渡33の3-2"],
  ["措置法通達", "61の4(1)-1", "措通法人61の4(1)-1"],
  ["徴基通第47条関係5", undefined, "徴基通47-5"],
  ["徴基通第47条関係", "5", "徴基通47-5"],
  ["徴基通", "第47条関係 5", "徴基通47-5"],
  ["印基通", "別表第一 第2号文書の1", "印基通2号文書-1"],
  ["法基通", "9-2-32(1)", "法基通9-2-32"],
  ["法基通9-2-32", "9-2-32", "法基通9-2-32"],
  ["所基通", "36・37-1", "所基通36・37共-1"],
])("SPEC-NTA-GET-TSUTATSU-101 %s %p opens %s", async (name, clause, citation) => {
  expect((await get(name, clause)).citation).toBe(citation);
});

test("SPEC-NTA-GET-TSUTATSU-101 a number in the name and one in the clause are never run together", async () => {
  expect((await get("法基通9-2-3", "2")).code).toBe("ARTICLE_NOT_FOUND");
});

test("SPEC-NTA-GET-TSUTATSU-102 a number in two of the 措通 lists both, and each opens", async () => {
  const site = sampleSite();
  site.edit(
    "/law/tsutatsu/kobetsu/hojin/sochiho/750214/01/01.htm",
    "</div></div>",
    `${clause("33の3-2", "同じ番号", "定めます。")}</div></div>`,
  );
  const user = await serving(await loadedWorkspace(site, "download tsutatsu --book 措通"));
  const { code, candidates } = await get("措通", "33の3-2", user);
  expect(code).toBe("INVALID_ARGUMENT");
  expect(citations(candidates)).toEqual(["措通法人33の3-2", "措通譲渡33の3-2"]);
  for (const { citation, abbr, clauseNumber } of candidates) {
    expect((await get(abbr, clauseNumber, user)).citation).toBe(citation);
    expect((await get(citation, undefined, user)).citation).toBe(citation);
  }
  const { available_clauses } = await get("措通", "33の3-9", user);
  expect(available_clauses).toEqual([...new Set(available_clauses)]);
});

test("SPEC-NTA-GET-TSUTATSU-103 where a dead page could hold a number, we cannot tell", async () => {
  const site = sampleSite();
  site.pages.delete(`${HOJIN}/01/02.htm`);
  const loaded = await serving(await loadedWorkspace(site, "download tsutatsu"));
  for (const user of [loaded, await newUser(site)]) {
    expect(await get("法基通", "9-4-1", user)).toMatchObject({
      code: "ARTICLE_NOT_FOUND",
      error: expect.stringContaining("判断できません"),
      certain: false,
      missing_pages: [`${site.url}${HOJIN}/01/02.htm`],
    });
    expect((await get("法基通", "9-2-2", user)).certain).toBeTrue();
  }
});

test("SPEC-NTA-GET-TSUTATSU-104 a clause that left its circular is marked", () =>
  expectMarkedWithdrawn(TOOL, { name: "法基通", clause: "9-4-2" }));

test("SPEC-NTA-GET-TSUTATSU-019 a renumbered clause is the first of the nearest", async () => {
  const site = sampleSite();
  const contents = contentsPath(bookByAbbr("所基通"));
  const numbers = [...Array.from({ length: 20 }, (_, at) => `10-${at + 2}`), "10・10の2共-1"];
  const page = contents.replace(/[^/]*$/, "10/01.htm");
  addSection(
    site,
    contents,
    page,
    "第2章　課税所得",
    "法第10条《見本》関係",
    ...numbers.map((number) => clause(number, "見本", "定めます。")),
  );
  const user = await loadedWorkspace(site, "download tsutatsu --book 所基通");
  expect((await user.json("get 所基通10-1")).available_clauses.slice(0, 1)).toEqual(["10・10の2共-1"]);
});

test.skipIf(!hasReplica)(
  "SPEC-NTA-GET-TSUTATSU-019 the nearest numbers of 措通 are of the book that has the article",
  async () => {
    const { available_clauses } = await (await replicaWorkspace()).json("get 措通69の4-7の3");
    expect(available_clauses.filter((number) => !/^旧?(?:69|70)/.test(number))).toEqual([]);
  },
);
