import { foldCited, foldWidth } from "../japanese/fold.ts";
import { numeralValue, withDigits } from "../japanese/numerals.ts";
import { CONTENTS, MAIN_PARAGRAPHS, SUPPLEMENT } from "../sources/egov/ids.ts";
import { actOf, LAW_ID, titleOf, USUAL_LAWS } from "../sources/egov/laws.ts";
import type { LawCitation } from "./laws.ts";
import { entryOf } from "./names.ts";
import type { Citation } from "./read.ts";

/** As much of an amending law's number as someone gave. */
export interface AmendingLaw {
  era?: string;
  year: number;
  number?: number;
  /** 法, 政 or 省. */
  type?: string;
}

/** One place in a statute. */
export interface StatuteReference {
  /** The statute's title where we know it, else as written. A 附則 can be cited by its amending law alone. */
  name?: string;
  division: "main" | "supplement" | "appendix";
  /** An article's number, or the heading of a table. Empty for a 附則 that has only paragraphs. */
  number: string;
  amendedBy?: AmendingLaw;
  /** The labels below the article, outermost first: 第2項, 第12号の8, イ, (1). */
  labels: string[];
  /** Paragraphs that are cited with it: the ② of ①②. */
  otherParagraphs?: number[];
  /** What follows a table's heading and is no label, such as one of its rows. */
  unread?: string;
}

const N = String.raw`(?:\d{1,4}(?!\d)|[〇一二三四五六七八九十百千]{1,8})`;
const BRANCHES = `(?:の${N}){0,4}`;
const CIRCLED = "[①-⑳㉑-㉟㊱-㊿]";
const ARTICLE = `[第§]?(?<article>${N}(?:[の-]${N}){0,4})(?:条(?<branches>${BRANCHES}))?(?:(?:~|から|及び)第?(?<last>${N}条?${BRANCHES})(?:まで)?)?`;
const PARAGRAPH = String.raw`の?第?(?<paragraph>${N})項|(?<circled>${CIRCLED})|(?<roman>[Ⅰ-Ⅻ])|\((?<bracketed>\d{1,2})\)`;
const ITEM = `の?第?(?<item>${N}${BRANCHES})(?:号(?<itemBranches>${BRANCHES}))?|(?<circledItem>${CIRCLED})`;
const SUB_ITEM = String.raw`[ァ-ン](?![ァ-ヶー])|\((?:\d{1,2}|[a-z]{1,4})\)`;
const BELOW = ` ?(?:${PARAGRAPH})? ?(?:${ITEM})? ?(?<subItems>(?:の? ?(?:${SUB_ITEM})){0,5}) ?(?:の?(?:本文|ただし書き?|但し?書き?|[前後]段|(?:括弧|かっこ|柱)書き?|各号|表))?$`;
const IN_ARTICLE = new RegExp(`^${ARTICLE}${BELOW}`);
const IN_PARAGRAPHS = new RegExp(`^${BELOW}`);
const TABLE = new RegExp(
  String.raw`^(別表 ?第?${N}?${BRANCHES}(?:\(${N}${BRANCHES}\))?(?:付表${N}?)?(?:〔\d+〕)?)(.*)$`,
);
const AMENDING = new RegExp(
  String.raw`\(?(?:(?<era>[明大昭平令SHR])[治正和成]?(?<year>${N}|元)年?度?|(?<bareYear>\d{1,2})(?:年度?|(?=改正)))(?:${N}月${N}日|\.\d+\.\d+)?` +
    String.raw` ?(?:(?<type>法律?|政令?|[^\d\s附]{0,12}省令?)第?(?<number>${N})号?(?:改正(?:法|令|規則)?(?= ?附則))?|(?:税制)?改正(?:(?<kind>法|政?令|省令|規則?)(?= ?附則|\)))?)\)?`,
);
const NAME_ENDING = /(?:法|法律|令|規則)$/;
const AFTER_NAME = /^ ?の? ?(?:$|[第§\d一二三四五六七八九十百千]|附則|別[表紙記]|付録|目次|本則|様式|課税物件表)/;
const ERAS: Record<string, string> = { S: "昭", H: "平", R: "令" };
const TYPES: Record<string, string> = { 法: "法", 政: "政", 令: "政" };
const ORDERS: Record<string, string> = { 政: "施行令", 省: "施行規則" };
const PARAGRAPH_RUN = new RegExp(`(?<=[^Ⅰ-Ⅻ項]${CIRCLED})${CIRCLED}+$`);
const LONGEST_NAME = 160;

/** The title of the statute that a name or an abbreviation stands for. */
export function statuteNamed(name: string): string | undefined {
  const entry = entryOf(foldWidth(name).trim());
  return entry?.source_mcp_hint === "houki-egov" ? entry.formal : undefined;
}

/** The 施行令 or 施行規則 that goes with a statute, for the type 政 or 省. */
export function orderUnder(statute: string, type = ""): string | undefined {
  return ORDERS[type] && statuteNamed((actOf(statute) ?? statute) + ORDERS[type]);
}

/** Reads a text that is nothing but one citation of a statute, in any of the forms that people write. */
export function readStatuteReference(input: string): StatuteReference | undefined {
  const text = foldCited(input.replace(/[⑴-⒇ｦ-ﾟ]+/g, (run) => run.normalize("NFKC")))
    .replaceAll("付則", SUPPLEMENT)
    .replace(/\s+/g, " ")
    .replace(/(?<=[第の§]) | (?=[条項号の])/g, "")
    .replace(/^ ?[「『"'<(](.*)[」』"'>)][。、]? ?$|[。、] ?$/, "$1")
    .trim();
  const amending = text.includes(SUPPLEMENT) ? AMENDING.exec(text) : null;
  const rest = (amending ? text.replace(amending[0], " ") : text)
    .replace(/\((?:明治|大正|昭和|平成|令和)[^()]*号\)/, "")
    // A caption.
    .replace(/ ?(?:《[^《》]*》|「[^「」]*」|\((?=[^()]*[^\d()a-z〇一二三四五六七八九十のそ])[^()]{2,}\))/g, "")
    .trim();
  const amendedBy = amending?.groups && amendingLawOf(amending.groups);
  if (amendedBy && rest.startsWith(SUPPLEMENT)) return withAmendingLaw(placeIn(rest), amendedBy);
  for (const [name, place] of namesAtStart(rest)) {
    const reference = placeIn(place);
    if (reference) return withAmendingLaw({ ...reference, name }, amendedBy);
  }
  return undefined;
}

/** What a citation in running text points at, if it says enough. */
export function referenceOf(citation: LawCitation): StatuteReference | undefined {
  const { name, article, paragraph, item, subItems = "", appendix, isVague } = citation;
  if (isVague || /^(?:旧|改正前|廃止前)/.test(name)) return undefined;
  if (appendix) return readStatuteReference(name + appendix);
  // The articles of an amending law are in no statute that the service holds.
  if (!article || AMENDING.test(name) || !(NAME_ENDING.test(name) || statuteNamed(name))) return undefined;
  const labels = [paragraph && `第${paragraph}項`, item && String(item).replace(/^\d+/, "第$&号")];
  return {
    name,
    division: "main",
    number: article,
    otherParagraphs: citation.otherParagraphs,
    labels: [...labels.filter((label) => typeof label === "string"), ...subItemsIn(subItems)],
  };
}

/** What several citations of parts of one article all lie in. */
export function commonProvision(citations: Citation[]): StatuteReference | undefined {
  const [first, ...others] = citations.map((each) => (each.type === "law" ? referenceOf(each) : undefined));
  const isOfSame = (other: StatuteReference | undefined): boolean =>
    other?.division === "main" && other.name === first?.name && other.number === first?.number;
  if (!first || !isOfSame(first) || !others.every(isOfSame)) return undefined;
  const parting = first.labels.findIndex((label, depth) => others.some((other) => other?.labels[depth] !== label));
  const paragraphs = [first, ...others].map((each) => /^第(\d+)項/.exec(each?.labels[0] ?? "")?.[1]);
  if (parting === 0 && paragraphs.every(Boolean)) {
    const between = [first, ...others].flatMap((each) => each?.otherParagraphs ?? []);
    return {
      ...first,
      labels: first.labels.slice(0, 1),
      otherParagraphs: [...paragraphs.slice(1).map(Number), ...between],
    };
  }
  return parting < 0 ? first : { ...first, labels: first.labels.slice(0, parting) };
}

function withAmendingLaw(place: StatuteReference | undefined, amendedBy?: AmendingLaw): StatuteReference | undefined {
  return place && amendedBy ? { ...place, amendedBy } : place;
}

/** Each way to split a text into a statute's name and the rest. Known names come first, the longest of them first. */
function namesAtStart(text: string): [name: string, rest: string][] {
  const known: [string, string][] = [];
  const unknown: [string, string][] = [];
  for (let end = Math.min(text.length, LONGEST_NAME); end >= 2; end--) {
    const after = text.slice(end);
    if (!AFTER_NAME.test(after)) continue;
    const written = text.slice(0, end).replace(/(?<=法|法律) (?=施行)/, "");
    const rest = after.replace(/^ ?の? ?/, "");
    const usual = USUAL_LAWS.find(({ id }) => id === written);
    const title = usual ? titleOf(usual.abbr) : statuteNamed(written);
    if (title) known.push([title, rest]);
    else if (rest && (LAW_ID.test(written) || isTitle(written))) unknown.push([written, rest]);
  }
  return [...known, ...unknown];
}

function isTitle(written: string): boolean {
  return (
    NAME_ENDING.test(written) &&
    /^[^\s\d同本旧][^\s\d]{1,}$/.test(written) &&
    !/^(?:施行|改正)|第.{1,8}条/.test(written)
  );
}

/** Reads what follows a statute's name. */
export function placeIn(text: string): StatuteReference | undefined {
  if (text === "" || text === CONTENTS) return { division: "appendix", number: CONTENTS, labels: [] };
  const others = PARAGRAPH_RUN.exec(text);
  const first = others && placeIn(text.slice(0, others.index));
  if (first) return { ...first, otherParagraphs: [...others[0]].map((each) => Number(each.normalize("NFKC"))) };
  const table = TABLE.exec(text.replace(/^課税物件表/, "別表第一"));
  if (table) {
    const [, number = "", rest = ""] = table;
    const groups = IN_PARAGRAPHS.exec(rest)?.groups;
    const place = { division: "appendix", number, labels: groups ? labelsOf(groups) : [] } as const;
    return groups ? place : { ...place, unread: rest.trim() };
  }
  if (/^(?:別[紙記]|付録|様式)|[書様]式(?:\(.+\))?$/.test(text))
    return { division: "appendix", number: text, labels: [] };
  const division = text.startsWith(SUPPLEMENT) ? "supplement" : "main";
  const [, numbers = "", repeat = ""] = /^(?:附則|本則)? ?の?(.*?) ?(〔\d+〕)?$/.exec(text) ?? [];
  if (division === "supplement" && numbers.startsWith("別")) return { division, number: numbers + repeat, labels: [] };
  // 第2項 must not be read as an article.
  const hasNoArticle = new RegExp(`^(?:$|第?${N}項|${CIRCLED})`).test(numbers);
  const groups = (hasNoArticle ? IN_PARAGRAPHS : IN_ARTICLE).exec(numbers)?.groups;
  if (!groups || new RegExp(`^第?${N}${BRANCHES}号`).test(numbers.replace(/(?<=\d)[一二三四五六七八九十].*/, "")))
    return undefined;
  const { article = "", branches = "", last } = groups;
  const number = withDigits(`${article}${branches}${last ? `~${last}` : ""}`)
    .replaceAll("-", "の")
    .replace("条", "");
  const whole = division === "main" ? number || MAIN_PARAGRAPHS : number;
  return { division, number: whole.replace(/\b0+(?=\d)/g, "") + repeat, labels: labelsOf(groups) };
}

/** Reads what follows an article: 第2項第1号イ, ②一 or イ(1). */
export function labelsIn(text: string): string[] | undefined {
  if (/^の?\(/.test(text)) return subItemsIn(text);
  const groups = IN_PARAGRAPHS.exec(text)?.groups;
  return groups && labelsOf(groups);
}

function labelsOf(groups: Record<string, string | undefined>): string[] {
  const { paragraph, circled, roman, bracketed, item, itemBranches = "", circledItem, subItems = "" } = groups;
  const romanValue = roman && String(roman.charCodeAt(0) - "Ⅰ".charCodeAt(0) + 1);
  const paragraphNumber = paragraph ?? circled?.normalize("NFKC") ?? romanValue ?? bracketed;
  const itemNumber = item ? withDigits(item + itemBranches) : circledItem?.normalize("NFKC");
  // After Ⅰ a circled number is an item, but ①② are two paragraphs, and so the whole article is meant.
  if (circled && circledItem) return [];
  return [
    ...(paragraphNumber ? [`第${numeralValue(paragraphNumber)}項`] : []),
    ...(itemNumber ? [itemNumber.replace(/^\d+/, "第$&号")] : []),
    ...subItemsIn(subItems),
  ];
}

function subItemsIn(text: string): string[] {
  return text.match(/[ァ-ン]|\(\w+\)/g) ?? [];
}

function amendingLawOf({ era, year, bareYear, type, kind, number }: Record<string, string | undefined>): AmendingLaw {
  const written = type ?? kind;
  return {
    era: era && (ERAS[era] ?? era),
    year: year === "元" ? 1 : numeralValue(year ?? bareYear ?? ""),
    number: number === undefined ? undefined : numeralValue(number),
    type: written && (/省|規/.test(written) ? "省" : TYPES[written.charAt(0)]),
  };
}
