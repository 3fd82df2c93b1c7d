import { foldNumbers } from "../../../japanese/fold.ts";
import { sortable } from "../../../japanese/numerals.ts";
import type { Numbering } from "../../../model/book.ts";
import { sliceAround } from "../../../support/arrays.ts";
import { firstIndexWhere } from "../../../support/bisect.ts";

const DIGITS = String.raw`\d{1,4}(?!\d)`;
const STAMP_DOCUMENT = String.raw`(?:第?\d{1,2}号?(?:の\d)?号?文書|非課税(?:文書)?)`;

// の2 is a branch number unless a counter follows it: 9-2-9の2つの要件 cites 9-2-9.
const BRANCH = `(?:の${DIGITS}(?![つ年月人倍割%円万か箇]|分の|種類))`;
// In prose, か is a counter only in か月 and the like: 49-30の6から cites the branch 49-30の6.
export const COUNTER = String.raw`[つ年月人倍割%円万箇泊歳点]|[かヶカ][月年所]|分の|,\d{3}(?!\d)|種類|[要条]件|類型|区分|段階|項目|要素|基準|分類|原則|事由|方式|ケース|パターン|ステップ`;
export const CITED_BRANCH = `(?:の${DIGITS}(?!${COUNTER}))`;
export const BRANCHED = `${DIGITS}${BRANCH}{0,4}`;
export const CITED_BRANCHED = `${DIGITS}${CITED_BRANCH}{0,4}`;

// All that stands before the item in a number of the circular on 酒税. People set its parts apart in many ways.
const LIQUOR_ARTICLE = String.raw`第\d{1,3}条(?:の\d{1,2}?)?`;
const LIQUOR_PLACE = [
  String.raw`第\d編(?:の\d)? ?(?:第\d章 ?)?(?:附則\([^()]{5,20}\) ?)?`,
  `(?:(?:改正令附則)?${LIQUOR_ARTICLE}(?:(?:・|~|及び)${LIQUOR_ARTICLE})? ?)?`,
  String.raw`(?:第\d{1,2}[項号](?:(?:、|及び|から|~)第?\d{1,2}[項号](?:まで)?){0,5}|\([^()]{2,30}\))?`,
  "(?:関係 ?の?|(?<=[)項号])の|-)? ?",
].join("");

function formsWith(branch: string): Record<Numbering, string> {
  const branched = `${DIGITS}${branch}{0,4}`;
  const articles = String.raw`旧?${branched}(?:(?:[・~]|から)${branched}){0,6}(?:共|\(共\)|\(\d{1,2}\))?`;
  return {
    section: `${branched}-${branched}-${branched}`,
    article: `${articles}-${branched}(?:-${branched})?`,
    running: `${DIGITS}(?:-${DIGITS})?`,
    restarting: `(?:第?${DIGITS}条${branch}{0,2}(?:関係)?(?:[ の-]?${DIGITS}(?:-${DIGITS})?)?|${branched}(?:-${DIGITS}){0,2})`,
    chapter: `${branched}-${branched}`,
    liquor: `${LIQUOR_PLACE}${branched}`,
    stamp: `(?:(?:別表第[1一] ?)?${STAMP_DOCUMENT}[ の-]?${branched}|第?${DIGITS}条?${branch}?)`,
  };
}

/** The forms in which each numbering is printed, and cited in prose, over text from `foldNumbers`. */
export const NUMBER_FORMS = formsWith(BRANCH);
export const CITED_FORMS = formsWith(CITED_BRANCH);

export const NUMBER_HELP: Record<Numbering, string> = {
  section: "章-節-項（例: 5-1-9、1-4-13の2）",
  article: "条-項（例: 34-1、2-4の2、23~35共-6、1の3・1の4共-1）",
  running: "通し番号（例: 25、25-2）",
  restarting: "条-項（例: 47-5、第47条関係5）",
  chapter: "章-項（例: 2-15）",
  liquor: "編・条・項と番号（例: 第2編第9条第1項関係12、第2編第3条(清酒の定義)1）",
  stamp: "条、または別表の文書と項（例: 第4条、2号文書-1）",
};

/** A printed or cited number in the one spelling that we store: 第47条関係5 is 47-5, and 第91条の2 is 91の2. */
export function canonicalNumber(number: string): string {
  if (/^第\d編/.test(number)) return liquorNumber(number);
  if (!/[第条号非か ]/.test(number)) return number;
  return number
    .replace("から", "~")
    .replace(/^別表第[1一] ?(?=.*(文書|非課税))/, "")
    .replace(/^第?(\d+)号?(の\d)?号?文書[ の-]?/, "$1$2号文書-")
    .replace(/^非課税(文書)?[ の-]?/, "非課税-")
    .replace(/条((?:の\d+)*)(?:関係[ の-]?|[ -]?)(?=\d|$)/g, "$1-")
    .replace(/-(?=$|~)|第(?=\d)(?<!表第)|条(?=~)| /g, "");
}

/** 関係 follows a paragraph, and parts an item from a branch number. After a plain article it is left out. */
function liquorNumber(number: string): string {
  return number
    .replace(/(?<=\d)[ -]+(?=\d)/, "関係")
    .replace(/[ -]|(?<=関係 ?|[)項号])の(?=\d)/g, "")
    .replace(/(?<=[項号]|まで)(?=\d)/, "関係")
    .replace(/(?<=[条編章)])関係(?=\d)/, "");
}

/** A clause number as typed, in the spelling that we store. */
export function typedNumber(clause: string): string {
  const folded = foldNumbers(clause).trim();
  if (/^第\d編/.test(folded)) return liquorNumber(folded);
  return canonicalNumber(foldNumbers(clause.replace(/\s/g, "")).replace(/^第(?=\d+-)/, ""));
}

/** Without the part within a clause, such as the (1) of 9-2-32(1). */
export function withoutPart(number: string): string {
  return number.replace(/(?<=\d)(?:の?\((?:\d+|注\d?)\)|の?[イロハニホヘ])+$/, "");
}

// Compiled on first use, since most commands need none of them.
const wholeForms: Partial<Record<Numbering, RegExp>> = {};

export function hasForm(number: string, numbering: Numbering): boolean {
  wholeForms[numbering] ??= new RegExp(`^${NUMBER_FORMS[numbering]}$`);
  return wholeForms[numbering].test(number);
}

/** Whether a number, with or without a part, is written as one of these books numbers its clauses. */
export function isNumberOf(books: { numbering: Numbering }[], number: string): boolean {
  return books.some(({ numbering }) => hasForm(withoutPart(number), numbering));
}

/** Whether a number names a preface, a supplementary provision or a table. */
export function namesAppendix(number: string): boolean {
  return /^(?:前文|附則|別紙|〔参考〕|[付別]表)|一覧表$/.test(number);
}

/** A key that sorts numbers in book order. It is the same however 共 and leading zeros are written. */
export function numberKey(number: string): string {
  // 関係 is written or left out at will, so 第6条の2関係1 is found as 第6条の21 too.
  return sortable(number.replace(/\(共\)|共(?!通)|(?<=^第\d編.*)関係/g, ""));
}

/** The part of a number that decides which page holds it: chapter and section, or the article. */
export function pageScope(number: string, numbering: Numbering): string {
  const parts = number.replace(/^旧|\(.{1,2}\)|共/g, "").split("-");
  return parts.slice(0, numbering === "section" ? 2 : 1).join("-");
}

/**
 * Whether a page that the contents list under these scopes could hold a number.
 * Where the contents do not say, it could.
 */
export function couldHold(scopes: string[] | undefined, number: string, numbering: Numbering): boolean {
  if (!scopes || numbering === "stamp") return true;
  const wanted = pageScope(number, numbering);
  if (numbering === "section") return scopes.some((scope) => `${wanted}-`.startsWith(`${scope}-`));
  const ranges = (scope: string): string[][] =>
    numberKey(scope)
      .split("・")
      .map((range) => range.split("~"));
  return ranges(wanted).some(([first = "", last = first]) =>
    scopes.flatMap(ranges).some(([from = "", to = from]) => first <= to && from <= last),
  );
}

export function inNumberOrder(numbers: string[]): string[] {
  const keyed = numbers.map((number) => ({ number, key: numberKey(number) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ number }) => number);
}

/** The numbers on either side of where an absent one would stand. `numbers` come from `inNumberOrder`. */
export function nearestNumbers(number: string, numbers: string[], count: number): string[] {
  const key = numberKey(number);
  const place = firstIndexWhere(numbers.length, (index) => numberKey(numbers[index] as string) > key);
  return sliceAround(numbers, place, count);
}
