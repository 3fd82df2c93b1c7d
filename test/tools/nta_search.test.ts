import { expect, test } from "bun:test";
import { hasReplica, replicaWorkspace } from "../support/replica.ts";
import { citations, expectLimitChecked, expectRefused } from "./checks.ts";
import { HOJIN, oneTopicOnly, richUser } from "./fixtures.ts";

const TOOL = "nta_search";
const { call, site } = await richUser();
const search = (keyword, more) => call(TOOL, { keyword, ...more });

test("SPEC-NTA-SEARCH-ALL-001 the answer says what was searched, and each result what it is", async () => {
  const response = await search("分掌変更");
  expect(response).toMatchObject({
    keyword: "分掌変更",
    count: response.results.length,
    searched: {
      kinds: expect.arrayContaining(["tsutatsu", "tax-answer", "qa", "bunshokaitou", "jimu-unei", "kaisei", "kobetsu"]),
    },
    freshness: { staleness: "fresh", db_path: "~/nta.db" },
    coverage: { complete: true },
    legal_status: { tsutatsu: { binds_tax_office: true } },
  });
  expect(response.results[0]).toMatchObject({
    citation: "法基通9-2-32",
    docType: "tsutatsu",
    abbr: "法基通",
    clauseNumber: "9-2-32",
    title: expect.stringContaining("分掌変更"),
    snippet: expect.any(String),
    sourceUrl: `${site.url}${HOJIN}/01/01.htm`,
    score: expect.any(Number),
    legal_weight: "binds_tax_office",
  });
  expect((await search("ゴルフ会員権")).results[0]).toMatchObject({ docId: "shohi/02/19", legal_weight: "reference" });
});

test("SPEC-NTA-SEARCH-ALL-002 only documents with every word are exact", async () => {
  const { results, exact_count } = await search("役員 社宅");
  expect(citations(results.filter(({ match }) => match === "exact"))).toEqual(["法基通9-2-9"]);
  expect(exact_count).toBe(1);
  expect(await search("社員旅行は何泊まで経費？", { limit: 1 })).toMatchObject({
    exact_count: 0,
    results: [{ match: "related" }],
  });
});

test("SPEC-NTA-SEARCH-ALL-003 a question finds the article and the clause behind it", async () => {
  expect(citations((await search("社員旅行は何泊まで経費？")).results)).toContainValues(["No.2603", "所基通36-30"]);
});

test.each([
  ["所基通36-21", "所基通36-21"],
  ["法人税基本通達９－２－１", "法基通9-2-1"],
  ["No.1120", "No.1120"],
])("SPEC-NTA-SEARCH-ALL-004 the citation %s puts its document first", async (keyword, citation) => {
  expect((await search(keyword)).results[0].citation).toBe(citation);
});

test("SPEC-NTA-SEARCH-ALL-005 an everyday word leads to the Agency's term, and the answer says so", async () => {
  const { results, expanded } = await search("住宅ローン控除");
  expect(results[0].citation).toBe("No.1211-1");
  expect(JSON.stringify(expanded)).toContain("住宅借入金等特別控除");
});

test("SPEC-NTA-SEARCH-ALL-006 kind, book and tax narrow the search", async () => {
  const values = async (filter, field) => {
    const { results } = await search("見本", { ...filter, limit: 50 });
    return [...new Set(results.map((result) => result[field]))].sort();
  };
  expect(await values({ kind: "qa,tax-answer" }, "docType")).toEqual(["qa-jirei", "tax-answer"]);
  expect(await values({ book: "相基通" }, "citation")).toEqual(["相基通3-1"]);
  for (const tax of ["inshi", "印紙税"]) {
    expect(await values({ tax }, "citation")).toEqual([
      "印基通2号文書-1",
      "改正通達 inshi/250401",
      "質疑応答事例 inshi/01/01",
    ]);
  }
});

test("SPEC-NTA-SEARCH-ALL-007 a filter that can match nothing is refused", async () => {
  expect((await expectRefused(TOOL, { keyword: "見本", kind: "tax-anser" }, "kind")).hint).toContain("tax-answer");
  await expectRefused(TOOL, { keyword: "見本", tax: "猫税" }, "tax");
  await expectRefused(TOOL, { keyword: "見本", book: "猫基通" }, "book");
  await expectRefused(TOOL, { keyword: "見本", book: "法基通", kind: "qa" }, "book");
});

test("SPEC-NTA-SEARCH-ALL-008 following the next page gives the one ranking, to its end", async () => {
  await expectLimitChecked(TOOL);
  const seen = [];
  for (let args = { keyword: "役員", limit: 1 }; args; ) {
    const { results, next_actions } = await call(TOOL, args);
    expect(next_actions[0]).toMatchObject({ action: "nta_get", example: { citation: results[0].citation } });
    seen.push(...citations(results));
    args = next_actions.find(({ action }) => action === TOOL)?.example;
  }
  expect(seen.length).toBeGreaterThan(3);
  expect(seen).toEqual(citations((await search("役員", { limit: 50 })).results));
});

test("SPEC-NTA-SEARCH-ALL-009 nonsense finds nothing", async () => {
  expect(await search("ぬぷぬぷ zxqv")).toMatchObject({
    count: 0,
    results: [],
    hint: expect.stringContaining("見つかりません"),
  });
});

test("SPEC-NTA-SEARCH-ALL-010 a range with nothing loaded is an error that offers its download", async () => {
  for (const [filter, words] of [
    [{ kind: "kaisei" }, "download kaisei"],
    [{ book: "評基通" }, "download tsutatsu --book=評基通"],
  ]) {
    const { code, next_actions } = await (await oneTopicOnly()).call(TOOL, { keyword: "見本", ...filter });
    expect(code).toBe("DOC_NOT_FOUND");
    expect(next_actions.map(({ action }) => action)).toEqual(["nta_download", "cli_bulk_download"]);
    expect(next_actions[1].example.command).toEndWith(words);
  }
});

test("SPEC-NTA-SEARCH-ALL-011 repealed and withdrawn documents say so", async () => {
  expect((await search("所基通36-29")).results[0]).toMatchObject({ citation: "所基通36-29", standing: "deleted" });
  expect((await search("No.9001")).results[0]).toMatchObject({ citation: "No.9001", standing: "withdrawn" });
});

test.skipIf(!hasReplica)("SPEC-NTA-SEARCH-ALL-008 no next page is offered past the largest offset", async () => {
  const { call: ask } = await (await replicaWorkspace()).serve();
  const actionsAt = async (offset) =>
    (await ask("nta_search", { keyword: "場合", offset })).next_actions.map(({ action }) => action);
  expect(await actionsAt(990)).toEqual(["nta_get", "nta_search"]);
  expect(await actionsAt(1000)).toEqual(["nta_get"]);
});

test("SPEC-NTA-SEARCH-ALL-023 a question on a subject that we lack is weak, and the hint says why", async () => {
  expect(await search("分掌変更")).toMatchObject({ confidence: "good" });
  expect(await search("軽自動車税は13年を超えるといくら上がりますか")).toMatchObject({
    confidence: "weak",
    hint: expect.stringContaining("軽自動車税は収録していません"),
  });
  expect(await search("Can I deduct medical expenses?")).toMatchObject({
    confidence: "weak",
    hint: expect.stringContaining("日本語で"),
  });
});

test("SPEC-NTA-SEARCH-ALL-024 hits have their dates, and can be narrowed and sorted by them", async () => {
  const dates = async (more) =>
    (await search("改正", { limit: 50, ...more })).results.flatMap(({ date }) => date ?? []);
  const sorted = await dates({ sort: "date" });
  expect(new Set(sorted).size).toBeGreaterThan(1);
  expect(sorted).toEqual(sorted.toSorted().reverse());
  expect(new Set(await dates({ since: sorted[0], sort: "date" }))).toEqual(new Set([sorted[0]]));
  expect(new Set(await dates({ until: sorted.at(-1), sort: "date" }))).toEqual(new Set([sorted.at(-1)]));
  expect((await search("改正", { since: "2026-01-02", until: "2026-01-01" })).code).toBe("INVALID_ARGUMENT");
});
