import { clause, letter, table } from "../../src/demo/markup.ts";
import { loadedWorkspace, sampleSite } from "../support/sample.ts";
import {
  addAnswer,
  addCase,
  addListed,
  addSection,
  HOJIN,
  JIMU_INDEX,
  KAISEI,
  KAISEI_INDEX,
  once,
  RULING_INDEX,
  ruling,
  serving,
} from "./fixtures.ts";

/** Paragraphs of about a hundred characters, no two alike. */
const lines = (count) =>
  Array.from({ length: count }, (_, at) => `${at}番目の段落は${"長い文章が続きます".repeat(10)}。`);

/** Has a long document of each kind, and clauses that are hard to cut. Shared. */
export const longUser = once(async () => {
  const site = sampleSite();
  const text = lines(400);
  addAnswer(site, "9500", "長い記事", ...text);
  addCase(site, "hojin/50/01", "長い事例", text.map((line) => `<p>${line}</p>`).join(""));
  addListed(site, KAISEI_INDEX, `${KAISEI}/500101/index.htm`, letter("長い改正", "令和6年4月1日", ...text));
  addListed(site, JIMU_INDEX, "/law/jimu-unei/hojin/500101/index.htm", letter("長い指針", "令和6年4月1日", ...text));
  addListed(site, RULING_INDEX, "/law/bunshokaito/hojin/500101/index.htm", ruling("長い照会", ...text));
  addSection(
    site,
    `${HOJIN}/01.htm`,
    `${HOJIN}/10/01.htm`,
    "第10章　圧縮記帳",
    "第1節　通則",
    clause("10-1-1", "長い条項", "次のとおり。", ...text),
    clause("10-1-2", "一万八千字の条項", "次のとおり。", ...lines(180)),
    clause("10-1-3", "長い段落", `${text.join("")}<img src="a.gif" alt="算式">`),
    clause("10-1-4", "句点の無い段落", "𠮷あ".repeat(15_000)),
    clause("10-1-5", "長い表", "次の表による。", table(Array.from({ length: 3000 }, (_, at) => [`品${at}`, "年"]))),
    clause("10-1-6", "長い欄", "次の表による。", table([["見出し", text.join("<br>")]])),
  );
  return serving(await loadedWorkspace(site));
});

export const LONG_DOCUMENTS = [
  { abbr: "法基通", clauseNumber: "10-1-1" },
  { docType: "tax-answer", docId: "9500" },
  { docType: "qa-jirei", docId: "hojin/50/01" },
  { docType: "kaisei", docId: "shohi/500101" },
  { docType: "jimu-unei", docId: "hojin/500101" },
  { docType: "bunshokaitou", docId: "hojin/500101" },
];
