import { eraNamed } from "../../japanese/eras.ts";
import { foldWidth } from "../../japanese/fold.ts";
import { sortable, withDigits, withUnit } from "../../japanese/numerals.ts";
import type { Filed, Filing } from "../../model/filing.ts";

// The ids of a statute's documents:
//   34, 42の4, 92~120   an article, or several that were deleted together
//   附則3, 平28法15附則52  an article of the statute's own 附則, or of an amending law's; without a number, its paragraphs
//   別表第二, 目次         a table or form by its heading, and the table of contents

export const CONTENTS = "目次";
/** A short ordinance has paragraphs, and no articles. */
export const MAIN_PARAGRAPHS = "本則";
export const SUPPLEMENT = "附則";
const TABLES = { label: "別表", title: "別表・様式", names: ["様式"] };

const ACT_NUMBER = /^(明|大|昭|平|令)[治正和成]?(\d+)年(?:\d+月\d+日)?(\D+?)第?(\d+)号/;
const SHORT_TYPES: Record<string, string> = { 法律: "法", 政令: "政", 大蔵省令: "省", 財務省令: "省", 省令: "省" };

/** 平成二八年三月三一日法律第一五号 as 平28法15. */
export function shortActNumber(written: string): string | undefined {
  const [, era, year, type = "", number] = ACT_NUMBER.exec(withDigits(foldWidth(written)).replace("元年", "1年")) ?? [];
  return era && `${era}${year}${SHORT_TYPES[type] ?? type.replace(/[^\p{sc=Han}]/gu, "")}${number}`;
}

/** Equal for 別表第二 and 別表2, and in the order of the articles. */
export function idKey(docId: string): string {
  const plain = /^[\dの~]+$/.test(docId) ? docId : withDigits(foldWidth(docId)).replace(/[第\s]/g, "");
  return sortable(plain);
}

export function isArticle(docId: string): boolean {
  return /^\d/.test(docId);
}

/** For a document of a 附則, the amending law, which is empty for the statute's own, and the article. */
export function supplementOf(docId: string): { act: string; article: string } | undefined {
  const [, act = "", article] = /^(.*?\d)?附則(.*)$/.exec(docId) ?? [];
  return article === undefined ? undefined : { act, article };
}

/** The 附則 and the tables stand apart from the articles, and each amending law's 附則 goes by its short number. */
export function filingOf({ docId, appendix, place }: Filed): Filing {
  if (!appendix || docId === CONTENTS) return place;
  const act = supplementOf(docId)?.act;
  if (act === undefined) return [TABLES];
  const [title = SUPPLEMENT, ...below] = place;
  return [SUPPLEMENT, { title, label: act || "制定時", names: act ? [act + SUPPLEMENT] : [] }, ...below];
}

/** Whether a number such as 95の2 is this one, or lies in this range. */
export function covers(numbers: string, number: string): boolean {
  if (numbers === number) return true;
  const [first = "", last] = numbers.split("~");
  return last !== undefined && idKey(first) <= idKey(number) && idKey(number) <= idKey(last);
}

/** An id as a memo writes it after the statute's title: 第42条の4, 附則（平成28年法律第15号）第52条. */
export function inFull(docId: string): string {
  const articles = (numbers: string): string => withUnit(numbers, "条").replace(/~(.+)/, "から$1まで");
  const supplement = supplementOf(docId);
  if (!supplement) return articles(docId);
  return SUPPLEMENT + (supplement.act && `（${actInFull(supplement.act)}）`) + articles(supplement.article);
}

function actInFull(act: string): string {
  const { era = "", year, type = "", number } = partsOfAct(act);
  const eraName = eraNamed(era)?.name ?? { 明: "明治", 大: "大正" }[era];
  const typeName = { 法: "法律", 政: "政令", 省: "省令" }[type] ?? type;
  return era ? `${eraName}${year === "1" ? "元" : year}年${typeName}第${number}号` : act;
}

/** The parts of 平28法15. Each is undefined for any other text. */
function partsOfAct(act: string): Partial<Record<"era" | "year" | "type" | "number", string>> {
  return /^(?<era>.)(?<year>\d+)(?<type>\D+)(?<number>\d+)$/.exec(act)?.groups ?? {};
}
