import { expect, test } from "bun:test";
import { citations, LISTED, WITHDRAWN } from "./checks.ts";
import { ANSWERS, richUser } from "./fixtures.ts";

const { call, site } = await richUser();
const clauses = (keyword) => call("nta_search_tsutatsu", { keyword });
const answers = (keyword) => call("nta_search_tax_answer", { keyword });
const found = async (search) => {
  const { hits, results } = await search;
  return citations(hits ?? results).sort();
};
const WEIGHTS = {
  nta_search_tsutatsu: "tsutatsu weight 1.00",
  nta_search_kaisei_tsutatsu: "kaisei weight 0.95",
  nta_search_bunshokaitou: "bunshokaitou weight 0.90",
  nta_search_jimu_unei: "jimu-unei weight 0.85",
  nta_search_qa: "qa weight 0.70",
  nta_search_tax_answer: "tax-answer weight 0.60",
};

test.each(["役員 社宅", "役員　社宅", '"役員"社宅*', "役員:(社宅)"])(
  "SPEC-NTA-SEARCH-RULES-001 %s finds what has both words",
  async (keyword) => {
    expect(await found(clauses(keyword))).toEqual(["法基通9-2-9"]);
  },
);

test.each(['"', "%%", "役員 OR 社宅", "NEAR(", "役_給与", "役員 -社宅", "^役員"])(
  "SPEC-NTA-SEARCH-RULES-001 %s is plain text",
  async (keyword) => {
    for (const tool of Object.keys(WEIGHTS)) expect(await found(call(tool, { keyword }))).toEqual([]);
  },
);

test("SPEC-NTA-SEARCH-RULES-005 a one-character word is left out, and alone gives only related documents", async () => {
  const beside = await clauses("分掌変更 猫");
  expect(citations(beside.hits)).toEqual(["法基通9-2-32"]);
  expect(beside.search_notes).toEqual([expect.stringContaining("1 文字")]);
  const alone = await clauses("宅");
  expect(alone).toMatchObject({ hits: [], search_notes: [expect.stringContaining("1 文字")] });
  expect(citations(alone.related)).toEqual(["法基通9-2-9"]);
});

test("SPEC-NTA-SEARCH-RULES-006 a two-character word is found, with a note", async () => {
  const { results, search_notes } = await answers("旅行");
  expect(citations(results)).toEqual(["No.2603"]);
  expect(search_notes[0]).toContain("3 文字未満");
  expect(search_notes[0]).not.toMatch(/trigram|LIKE/);
});

test("SPEC-NTA-SEARCH-RULES-007 full-width text is found by its ASCII form", async () => {
  expect(await found(answers("ICカード"))).toEqual(["No.9002"]);
});

test("SPEC-NTA-SEARCH-RULES-008 a full-width keyword finds ASCII text", async () => {
  for (const keyword of ["ｅ－Ｔａｘ", "e‐Tax", "e−Tax"]) expect(await found(answers(keyword))).toEqual(["No.1120"]);
});

test("SPEC-NTA-SEARCH-RULES-009 an abbreviation finds itself and its formal name", async () => {
  const { hits } = await clauses("消法");
  expect(citations(hits)).toEqual(["消基通1-7-2"]);
  expect(hits[0].scoreReasons).toContain("abbreviation expanded: 消法 → 消費税法");
  expect(await found(answers("消法"))).toEqual(["No.6498"]);
});

test("SPEC-NTA-SEARCH-RULES-010 an alias without hits finds the Agency's term first, then the law's name", async () => {
  const { hits, search_notes } = await clauses("インボイス");
  expect(citations(hits)).toEqual(["消基通1-7-1", "消基通1-7-2"]);
  expect(hits[1].scoreReasons).toContain("abbreviation expanded: インボイス → 消費税法");
  expect(search_notes[0]).toContain('"適格請求書"');
});

test("SPEC-NTA-SEARCH-RULES-011 a withdrawn document is found and marked, and others have null marks", async () => {
  for (const tool of Object.keys(WEIGHTS)) {
    const withdrawn = await call(tool, { keyword: "旧制度" });
    expect(withdrawn.hits ?? withdrawn.results).toMatchObject([WITHDRAWN]);
    expect(withdrawn.search_notes).toEqual([expect.stringContaining("1 件のうち 1 件")]);
  }
  expect((await answers("e-Tax")).results).toMatchObject([LISTED]);
});

test("SPEC-NTA-SEARCH-RULES-012 SPEC-NTA-SEARCH-RULES-014 scores fall from at most 1.5, and give the kind's weight first", async () => {
  for (const [tool, weight] of Object.entries(WEIGHTS)) {
    const { hits, results = hits } = await call(tool, { keyword: "見本", limit: 50 });
    const scores = results.map(({ score }) => score);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(scores[0]).toBeLessThanOrEqual(1.5);
    expect(scores.at(-1)).toBeGreaterThanOrEqual(0);
    for (const { scoreReasons } of results) expect(scoreReasons[0]).toBe(`doc_type=${weight}`);
  }
});

test.each(["9-2-1", "９－２－１", "9-2-1 役員"])(
  "SPEC-NTA-SEARCH-RULES-013 %s puts that clause before one that cites it",
  async (keyword) => {
    const { hits } = await clauses(keyword);
    expect(citations(hits)).toEqual(["法基通9-2-1", "法基通9-2-32"]);
    expect(hits[0].scoreReasons).toContain("clause exact match");
  },
);

test("SPEC-NTA-SEARCH-RULES-015 a result has every field, with null for a date that its kind lacks", async () => {
  expect((await answers("e-Tax")).results).toEqual([
    {
      citation: "No.1120",
      docType: "tax-answer",
      docId: "1120",
      taxonomy: "shotoku",
      title: "医療費を支払ったとき（医療費控除）【見本】",
      issuedAt: null,
      basisDate: "2026-04-01",
      date: "2026-04-01",
      sourceUrl: `${site.url}${ANSWERS}/shotoku/1120.htm`,
      snippet: expect.stringContaining("<b>e-Tax</b>"),
      score: expect.any(Number),
      scoreReasons: expect.any(Array),
      ...LISTED,
    },
  ]);
  expect((await call("nta_search_qa", { keyword: "ゴルフ" })).results).toMatchObject([
    { docType: "qa-jirei", docId: "shohi/02/19", issuedAt: null, basisDate: null },
  ]);
});

test("SPEC-NTA-SEARCH-RULES-020 clauses come as hits and a message, and documents as results and a hint", async () => {
  for (const tool of Object.keys(WEIGHTS)) {
    const keys = Object.keys(await call(tool, { keyword: "ぬぬぬ" }));
    expect(keys.filter((key) => /^(count|hits|message|results|hint)$/.test(key))).toEqual(
      tool === "nta_search_tsutatsu" ? ["count", "hits", "message"] : ["results", "hint"],
    );
  }
});

test("SPEC-NTA-SEARCH-RULES-021 case does not matter, and IC is not found inside Economic", async () => {
  for (const keyword of ["NISA", "nisa", "ＮｉＳａ", "IC"]) expect(await found(answers(keyword))).toEqual(["No.9002"]);
});

test.each([
  ["取り扱い", "消基通5-1-9"],
  ["寄付金", "法基通9-4-1"],
  ["ソフトウェア", "法基通9-4-1"],
  ["補てん", "所基通73-3"],
])("SPEC-NTA-SEARCH-RULES-101 %s finds the Agency's spelling", async (keyword, citation) => {
  expect(await found(clauses(keyword))).toContain(citation);
});

test("SPEC-NTA-SEARCH-RULES-102 without hits, the closest documents are related, and nonsense has none", async () => {
  const { results, related } = await answers("社員旅行は何泊まで経費？");
  expect(results).toEqual([]);
  expect(related[0].docId).toBe("2603");
  expect(await answers("ぬぬぬ")).not.toHaveProperty("related");
});

test("SPEC-NTA-SEARCH-RULES-103 the page's own marks are escaped in a snippet", async () => {
  expect((await answers("記号列")).results[0].snippet).toContain("A&amp;B &lt;i&gt;<b>記号列</b>&lt;/i&gt;");
});
