import { expect, test } from "bun:test";
import { longUser } from "./long-documents.ts";

const { call, client, run } = await longUser();
// The shell has no download that returns at once.
const tools = (await client.listTools()).tools.filter(({ name }) => name !== "nta_download");
const format = "json";
const DRAFT = "法基通9-2-32と法基通9-2-2を参照。";

/** For each tool, pairs of a command line and the same call's arguments. */
const CASES = {
  nta_search: [
    ["search 社員旅行は何泊まで経費？", { keyword: "社員旅行は何泊まで経費？" }],
    [
      "search all 見本 --kind qa,kaisei --tax hojin --limit 1 --offset 1",
      { keyword: "見本", kind: "qa,kaisei", tax: "hojin", limit: 1, offset: 1 },
    ],
  ],
  nta_search_tsutatsu: [
    ["search tsutatsu 役員 給与 --book 法基通 --limit 1", { keyword: "役員 給与", book: "法基通", limit: 1 }],
    ["search tsutatsu 役員 --limit 0", { keyword: "役員", limit: 0 }],
  ],
  nta_search_tax_answer: [
    ["search tax-answer 医療費控除", { keyword: "医療費控除" }],
    ["search tax-answer 宇宙遊泳 --has-pdf", { keyword: "宇宙遊泳", hasPdf: true }],
  ],
  nta_search_qa: [["search qa ゴルフ --topic shohi", { keyword: "ゴルフ", topic: "shohi" }]],
  nta_search_kaisei_tsutatsu: [
    ["search kaisei 改正 --taxonomy shohi --no-has-pdf", { keyword: "改正", taxonomy: "shohi", hasPdf: false }],
  ],
  nta_search_jimu_unei: [["search jimu-unei 重加算税", { keyword: "重加算税" }]],
  nta_search_bunshokaitou: [["search bunshokaitou 給付金", { keyword: "給付金" }]],
  nta_get: [
    ["get 所基通36-30", { citation: "所基通36-30" }],
    ["get No.9500", { citation: "No.9500" }],
  ],
  nta_browse: [
    ["browse", {}],
    ["browse 法基通 9-2", { place: "法基通 9-2" }],
  ],
  nta_get_tsutatsu: [
    ["get tsutatsu 法基通 9-2-32", { name: "法基通", clause: "9-2-32", format }],
    ["get tsutatsu 法基通 9-2-2", { name: "法基通", clause: "9-2-2", format }],
    ["get tsutatsu 法基通 10-1-1", { name: "法基通", clause: "10-1-1", format }],
  ],
  nta_get_tax_answer: [
    ["get tax-answer 1120", { no: "1120", format }],
    ["get tax-answer 9500", { no: "9500", format }],
  ],
  nta_get_qa: [
    ["get qa shohi/02/19", { topic: "shohi", category: "02", id: "19", format }],
    ["get qa hojin 50 01", { topic: "hojin", category: "50", id: "01", format }],
  ],
  nta_get_kaisei_tsutatsu: [
    ["get kaisei 250401", { docId: "250401", format }],
    ["get kaisei shohi/500101", { docId: "shohi/500101", format }],
  ],
  nta_get_jimu_unei: [["get jimu-unei hojin/500101", { docId: "hojin/500101", format }]],
  nta_get_bunshokaitou: [["get bunshokaitou hojin/500101", { docId: "hojin/500101", format }]],
  nta_inspect_pdf_meta: [
    ["pdf kaisei 0026003-067 --kind comparison", { docType: "kaisei", docId: "0026003-067", kind: "comparison" }],
  ],
  resolve_abbreviation: [["resolve 消法", { abbr: "消法" }]],
  nta_cited_by: [["cited-by 所基通36-30", { citation: "所基通36-30" }]],
  nta_verify_citations: [["verify", { text: DRAFT }]],
  nta_changes: [["changes --since 2020-01-01", { since: "2020-01-01" }]],
  nta_status: [["status", {}]],
  nta_history: [["history 所基通36-30", { citation: "所基通36-30" }]],
};

test("every served tool has a case here", () => {
  expect(Object.keys(CASES).sort()).toEqual(tools.map(({ name }) => name).sort());
});

test.each(tools.map(({ name }) => name))(
  "SPEC-NTA-DOCUMENTS-007 the shell prints what %s answers, page for page",
  async (tool) => {
    for (const [words, args] of CASES[tool]) {
      const first = await call(tool, args);
      const printed = async (flags) => (await run(`${words} ${flags}`, { stdin: args.text })).json;
      expect(await printed(first.pages ? "--page 1" : "")).toEqual(first);
      for (let page = 2; page <= first.pages; page++)
        expect(await printed(`--page ${page}`)).toEqual(await call(tool, { ...args, page }));
    }
  },
);
