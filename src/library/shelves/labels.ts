import { foldCited } from "../../japanese/fold.ts";
import { numeralValue } from "../../japanese/numerals.ts";
import type { Division } from "../../model/filing.ts";

// What a heading is called when someone types it.

const KANJI = "[〇一二三四五六七八九十百千]+";
const NUMERAL = new RegExp(
  `(?<=第)${KANJI}(?![^編章節款目条項号表のへ ])|${KANJI}(?=[編章節款目条](?:$|[ の第\\d一二三四五六七八九十]))|(?<=[編章節款目条\\d]の|-|^)${KANJI}(?=$|[- の第])`,
  "g",
);
const BRANCHES = String.raw`(?:の\d+)*`;
const ARTICLES = String.raw`第\d+条${BRANCHES}(?:(?:及び|から|[、・~])第?\d+条${BRANCHES}(?:まで)?)*`;
const LABEL = new RegExp(
  String.raw`^(?:第\d+[編章節款目]${BRANCHES}|(?:旧|措置法|法|令){0,2}${ARTICLES}|第\d+号${BRANCHES}文書|(?:別表 ?)?第\d+${BRANCHES}(?= )|(?:[Ⅰ-Ⅻ]|\d+(?:-\d+)*)(?= ))`,
);
const BRACKETS = /[[\]〔〕【】《》≪≫()「」]/g;

/** Plain width, digits for numerals, and single spaces. */
export function plainHeading(text: string): string {
  return foldCited(text)
    .replace(/\s+/g, " ")
    .trim()
    .replace(NUMERAL, (numeral) => String(numeralValue(numeral)));
}

/** The form in which a heading and what was typed are compared. Only a space between two numbers counts. */
export function comparable(text: string): string {
  return plainHeading(text)
    .normalize("NFKC")
    .toLowerCase()
    .replace(BRACKETS, "")
    .replace(/第 ?(?=\d)/g, (word, at: number, all: string) => (/\d$/.test(all.slice(0, at)) ? " " : word.slice(2)))
    .replace(/(?<![\da-z]) | (?![\da-z])/g, "")
    .replaceAll(",", "、");
}

export function titleOf(division: Division): string {
  return typeof division === "string" ? division : division.title;
}

/** 第9章 of 第九章 その他の損金. A heading with no number has none. */
export function numberOf(division: Division): string | undefined {
  if (typeof division !== "string") return division.label;
  return LABEL.exec(plainHeading(division).replace(/^[[〔【]/, ""))?.[0].replace(" ", "");
}

/** The whole heading as one word. */
export function wordOf(division: Division): string {
  return plainHeading(titleOf(division))
    .replace(BRACKETS, "")
    .replace(/(?<![\da-z]) | (?![\da-z])/gi, "");
}

/** All that may be typed for a heading, in comparable form. */
export function namesOf(division: Division): string[] {
  const title = plainHeading(titleOf(division)).replace(/^[[〔【]/, "");
  const number = numberOf(division) ?? "";
  const article = /第\d+条.*/.exec(number)?.[0];
  const caption = title.replace(LABEL, "").replace(/^関係/, "");
  const names = [
    title,
    number,
    caption,
    caption.replace(/関係[\]〕]?$/, ""),
    ...(article ? [article, `${article}関係`, `${number}関係`, `法${article}`, `法${article}関係`] : []),
    ...(typeof division === "string" ? [] : (division.names ?? [])),
  ];
  return [...new Set(names.map(comparable))].filter(Boolean);
}
