import { numeralValue } from "../japanese/numerals.ts";
import { COUNTER } from "../sources/nta/circulars/clause-number.ts";
import { matchAt, nextInList, type Span, SUB_ITEM } from "./lists.ts";
import type { CitedName } from "./names.ts";

/** A provision of a statute. Later parts are absent where the citation stops short of them. */
export interface Provision {
  article?: string;
  paragraph?: number;
  item?: number | string;
  /** The parts below the item, as written: イ(1). */
  subItems?: string;
  /** Further paragraphs that the same citation covers: the ② of ①②, or those inside a range. */
  otherParagraphs?: number[];
  otherItems?: number[];
  /** A 別表, 附則 or 通則, as written. */
  appendix?: string;
}

export interface LawCitation extends Span, Provision {
  type: "law";
  name: string;
  /** The text says only 法 or 同令, and not which. */
  isVague?: boolean;
  /** The last article of a range, which follows as a citation of its own. */
  through?: string;
}

const MOST_PARAGRAPHS = 200;
const NUMERAL = "[一二三四五六七八九十百千]{1,8}";
const COUNT = String.raw`(?:\d{1,4}(?!\d)|${NUMERAL})`;
const BRANCH = String.raw`\d{1,3}(?!\d|${COUNTER})|${NUMERAL}(?=第|の${NUMERAL}|[^\p{sc=Han}つ]|$)`;
const BRANCHES = `((?: ?の(?:${BRANCH})){0,3})`;
const ARTICLE = new RegExp(`第? ?(${COUNT}) ?条${BRANCHES}`, "uy");
// The Agency sometimes drops the 条 or puts it last: 第120の2第1項, 第25の2条.
const MISSPELT_ARTICLE = /第(\d{1,4})((?:の\d{1,3}){1,3})(?![\d項号])条?/y;
const BARE_ARTICLE = new RegExp(
  String.raw`(\d{1,4})${BRANCHES}(?![\dつ年月日%円万件倍号項章節課直]|[-.]\d|,\d{3}|改正)`,
  "uy",
);
const PARAGRAPH = new RegExp(` ?(?:第? ?(${COUNT}) ?項|([①-⑳㉑-㉟㊱-㊿])([①-⑳㉑-㉟㊱-㊿]*))`, "y");
const ITEM = new RegExp(` ?第? ?(${COUNT}) ?号${BRANCHES}`, "uy");
const BARE_ITEM = new RegExp(String.raw`(${NUMERAL})${BRANCHES}(?![\p{sc=Han}つ])`, "uy");
// The 三 of 所法9①一、三, and not 一の法人.
const LISTED_ITEM = new RegExp(String.raw`(${NUMERAL})${BRANCHES}(?![\p{sc=Han}つの])`, "uy");
const SUB_ITEMS = new RegExp(`(?:の?${SUB_ITEM}){1,3}(?:[、・]${SUB_ITEM}){0,9}`, "y");

const APPENDIX_NAME = "別表|附則|課税物件表|(?:の適用に関する)?通則(?![法令規])";
const APPENDIX_PLACE = `[第の]?${COUNT}(?![年月円つ]) ?[条項号]?|(?<=附則[^ ]{1,12})[①-⑳]|文書|関係|の?(?:定義|非?課税物件)欄?`;
const APPENDIX_PART = `(?:${APPENDIX_NAME}|${APPENDIX_PLACE}|の?${SUB_ITEM})`;
// 附則(平成28年法律第15号)第52条.
const ACT_NUMBER = String.raw`(?<=附則) ?\((?:昭和|平成|令和)[^()]{4,30}号\)`;
const APPENDIX = new RegExp(
  `(?:${APPENDIX_NAME})(?:${ACT_NUMBER})?(?: ?${APPENDIX_PART}){0,12}(?:[、・]${SUB_ITEM}){0,9}`,
  "y",
);
const HEADING = new RegExp(`^(?:附則(?:${ACT_NUMBER})?|別表第?${COUNT})`);
const HEADING_AND_ARTICLE = new RegExp(`^附則(?:${ACT_NUMBER})? ?第?${COUNT}(?!項)条?(?:の${COUNT})*`);
const GENERAL_RULE = new RegExp(String.raw`\d(?:の?${SUB_ITEM}){0,2}(?=[、。)\n]|$)`, "y");

/** The list of a law's provisions that begins at `at`. */
export function provisionsAt(text: string, at: number, name: CitedName): LawCitation[] {
  const list: LawCitation[] = [];
  let read = provisionAt(text, at, name.takesBareNumber && text.charAt(at - 1) !== "\n");
  // 法律第33号 is an act's own number, and only a protocol has paragraphs without articles.
  const isCited = read?.article || read?.appendix || (read?.paragraph && /(?:議定書|公文)$/.test(name.name));
  for (let start = name.start, isRangeEnd = false; read && isCited; ) {
    const { isBare, ...provision } = read;
    const last = list.at(-1);
    if (last && isRangeEnd && last.article !== read.article) last.through = read.article;
    else if (last?.item && isRangeEnd && read.item && last.paragraph === read.paragraph)
      last.otherItems = between(Number.parseInt(`${last.item}`, 10), Number.parseInt(`${read.item}`, 10));
    else if (last?.paragraph && isRangeEnd && read.paragraph)
      last.otherParagraphs = between(last.paragraph, read.paragraph);
    list.push({ type: "law", name: name.name, isVague: name.isVague, ...provision, start });
    const next = nextInList(text, read.end);
    if (!next) break;
    ({ start, isRange: isRangeEnd } = next);
    read = provisionAt(text, start, isBare, provision);
  }
  return list;
}

/**
 * Reads one provision. `previous` is the one that a lone 第N項 or 第N号 continues, and `mayBeBare` allows the
 * Agency's short style, 36①二.
 */
function provisionAt(
  text: string,
  at: number,
  mayBeBare: boolean,
  previous?: Provision,
): (Provision & { end: number; isBare: boolean }) | undefined {
  let end = at;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = matchAt(pattern, text, end);
    end += match?.[0].length ?? 0;
    return match;
  };
  const appendix = take(APPENDIX)?.[0].trim();
  if (appendix) return { appendix, end, isBare: mayBeBare || /^附則 ?\d[^条]*$/.test(appendix) };
  const rule = previous?.appendix?.includes("通則") && take(GENERAL_RULE)?.[0];
  if (rule) return { appendix: `通則${rule}`, end, isBare: mayBeBare };
  const full = take(ARTICLE) ?? take(MISSPELT_ARTICLE);
  const article = full ?? (mayBeBare ? take(BARE_ARTICLE) : null);
  const paragraph = take(PARAGRAPH);
  const isShort = (article && !full) || paragraph?.[2];
  const item = take(ITEM) ?? (isShort ? take(BARE_ITEM) : mayBeBare && previous?.item ? take(LISTED_ITEM) : null);
  if (end === at) return undefined;
  const subItems = item || paragraph ? take(SUB_ITEMS)?.[0] : undefined;
  // The articles after 附則 are its own, not the act's.
  if (previous?.appendix && (!article || previous.appendix.startsWith("附則"))) {
    // A lone paragraph is still that article's.
    const kept = article ? HEADING : HEADING_AND_ARTICLE;
    const heading = kept.exec(previous.appendix)?.[0] ?? HEADING.exec(previous.appendix)?.[0] ?? "";
    return { appendix: heading + text.slice(at, end), end, isBare: mayBeBare };
  }
  const provision: Provision = { article: article ? branched(article) : previous?.article };
  if (paragraph)
    provision.paragraph = paragraph[2] ? Number(paragraph[2].normalize("NFKC")) : numeralValue(paragraph[1] ?? "");
  else if (!article && previous?.paragraph) provision.paragraph = previous.paragraph;
  if (item) provision.item = item[2] ? branched(item) : numeralValue(item[1] ?? "");
  if (item && subItems) provision.subItems = subItems.replace(/[、・].*/, "");
  if (paragraph?.[3]) {
    const numbers = [...paragraph[0].trim()].map((each) => Number(each.normalize("NFKC")));
    // In ①②三 the item is the last paragraph's.
    provision.paragraph = item ? numbers.pop() : numbers.shift();
    provision.otherParagraphs = numbers;
  }
  return { ...provision, end, isBare: article ? !full : mayBeBare };
}

function branched(match: RegExpExecArray): string {
  return `${match[1]}${match[2]}`.split(/ ?の/).map(numeralValue).join("の");
}

/** The numbers strictly between two. */
export function between(first: number, last: number): number[] {
  return Array.from({ length: Math.min(MOST_PARAGRAPHS, last - first - 1) }, (_, index) => first + 1 + index);
}
