import { readStatuteReference } from "../../citations/statutes.ts";
import { type Word, wordsOf } from "../../citations/words.ts";
import { foldCited } from "../../japanese/fold.ts";
import { plainHeading } from "../../library/shelves/labels.ts";
import { shelvesAtStart } from "../../library/shelves/shelves.ts";
import { isAddress } from "../../model/addresses.ts";
import { actOf } from "../../sources/egov/laws.ts";
import { KINDS } from "../../sources/index.ts";
import { isNumberOf } from "../../sources/nta/circulars/clause-number.ts";
import type { Cited } from "./open.ts";

// Divides what was typed into citations, and gives each the name that it leaves out: 法基通9-2-9、9-2-10、11.

/** Opens a text as one document, if it is one. */
export type Attempt = (text: string) => Promise<Cited | undefined>;

const NUMBER = /^(?:第|問|Q|事例)?(?:\d|[一二三四五六七八九十百]+(?:$|[-~条の]))/;
const SHORT_NUMBER = /^\d+(?:の\d+)*$/;
const LABEL = /^(?:[①-⑳⑴-⒇(]|[ァ-ン]$|注|同[条項号]|第?[\d一二三四五六七八九十]+[項号](?!文書))/;
const LABEL_STYLES = [
  /[①-⑳]/g,
  /\(\d+\)|[⑴-⒇]/g,
  /第?[\d一二三四五六七八九十]+項/g,
  /第?[\d一二三四五六七八九十]+号/g,
  /(?<![ァ-ー])[ァ-ン](?![ァ-ー])/g,
];
const SHORTHAND = /^同?(法|通達|(?:施行)?(?:令|規則?))((?:\d+(?![\d年.])|第[\d一二三四五六七八九十百]).*)$/;
const HEADING = /^第?[\d一二三四五六七八九十]+([編章節款目])/;
const ID = /^[\w-]+(?:\/[\w.-]+)+/;
const ADDRESS = /^(?:https?:\/\/|www\.|\/\w+\/)/;
const APPENDIX = /前文|附則|目次|[別付]表|別紙|一覧表|〔参考〕/;
// The date or the number of a law stands before what is cited.
const LEADS_ON = /(?:[年月日分版]|付け?|(?:法律|[政省]令)第?\d+号\)?|No\.?)$/;

export async function citationsInList(list: string, attempt: Attempt): Promise<string[]> {
  const citations: string[] = [];
  const words = wordsOf(list);
  for (const word of words) {
    const last = citations.at(-1);
    const own = last === undefined ? word.text : await citationBegunBy(word, last, word === words.at(-1), attempt);
    if (own) citations.push(own);
    else citations[citations.length - 1] += word.gap + word.text;
  }
  return citations;
}

/** The citation that a word begins, or undefined if it says more of the last one. */
async function citationBegunBy(
  word: Word,
  last: string,
  isLast: boolean,
  attempt: Attempt,
): Promise<string | undefined> {
  const text = foldCited(word.text);
  if (word.isAfterSpace && !isWhole(last)) return undefined;
  if (LABEL.test(text)) return word.isAfterSpace ? undefined : labelAfter(last, text);
  if (HEADING.test(text)) return headingAfter(last, text);
  const meant = withNameMeant(last, text);
  if (meant) return meant;
  const named = shelvesAtStart(undefined, text);
  const isBare = NUMBER.test(text) || ID.test(text);
  if (!isBare && (ADDRESS.test(text) || word.isCitation || (named && (isWhole(text) || !isLast)))) return word.text;
  if (word.isAfterSpace && (await isPartOf(last, word, attempt))) return undefined;
  if (isBare) return numberAfter(last, word, attempt);
  // What is left is a title or prose, or else a citation that we cannot read and must not drop.
  if (word.isAfterSpace) return /\d$/.test(text) && !isAddress(text) ? word.text : undefined;
  return isWhole(last) && isProse(last) && !/\d$/.test(text) ? undefined : word.text;
}

/** Whether a text could be a citation as it stands, and is not just the name or the date that begins one. */
function isWhole(typed: string): boolean {
  const text = foldCited(typed);
  const rest = shelvesAtStart(undefined, text)?.rest ?? text;
  const hasNumber = /\d|第[一二三四五六七八九十百]|^[一二三四五六七八九十百]+(?:$|[-条の])/.test(rest);
  return (hasNumber || APPENDIX.test(rest) || ADDRESS.test(text)) && !LEADS_ON.test(text);
}

/** Whether words follow the number, which a comma then only continues. */
function isProse(text: string): boolean {
  return /\d\s\D{3,}$|[ぁ-ねは-ん]\D*$/.test(foldCited(text).replace(/まで$/, ""));
}

/** 相基通42-11 2 is an item of the clause, and 評基通178 179 two clauses. Only the document can tell. */
async function isPartOf(last: string, word: Word, attempt: Attempt): Promise<boolean> {
  if (!/[\d０-９]/.test(word.text) || ID.test(word.text)) return false;
  const joined = last + word.gap + word.text;
  const cited = await attempt(joined);
  if (!cited) return false;
  const before = await attempt(last);
  return cited.opened.address !== before?.opened.address || readStatuteReference(joined)?.labels.length === 0;
}

/** 同法36, 令70 and 同通達9-2-10, with the name that the last citation gives them. */
function withNameMeant(last: string, text: string): string | undefined {
  const [, word, number] = SHORTHAND.exec(text) ?? [];
  const [shelf] = (word && shelvesAtStart(undefined, last)?.shelves) || [];
  if (!word || !shelf?.book) return undefined;
  if (word === "通達") return shelf.kind.hasEditions ? undefined : shelf.name + number;
  const act = shelf.kind.hasEditions ? (actOf(shelf.title) ?? shelf.title) : shelf.collections[0]?.book?.act;
  return act && `${act}${word === "法" ? "" : word.endsWith("令") ? "施行令" : "施行規則"}${number}`;
}

/** ② after 法法34① is another paragraph of that article. */
function labelAfter(last: string, label: string): string | undefined {
  const before = foldCited(last);
  const style = LABEL_STYLES.find((each) => label.search(each) === 0);
  const at = style && [...before.matchAll(style)].at(-1)?.index;
  return at ? before.slice(0, at) + label : undefined;
}

/** 第3節 after 第9章第2節 is another section of that chapter. After 第9章 it goes on. */
function headingAfter(last: string, heading: string): string | undefined {
  const before = plainHeading(last);
  const at = before.search(new RegExp(String.raw`第?\d+${HEADING.exec(heading)?.[1]}`));
  if (at >= 0) return before.slice(0, at) + heading;
  const { shelves: [shelf] = [], name, rest = "" } = shelvesAtStart(undefined, last) ?? {};
  return shelf?.book && !HEADING.test(rest) ? name + heading : undefined;
}

async function numberAfter(last: string, word: Word, attempt: Attempt): Promise<string | undefined> {
  const text = foldCited(word.text);
  const [carried, completed] = readingsAfter(last, text);
  const standsAlone = KINDS.some(({ bareId }) => bareId?.(text.replace(/(?:~|から).*/, "")));
  if (standsAlone && !(carried && (await attempt(carried)))) return word.text;
  if (!completed || (carried && (await attempt(carried))))
    return carried ?? (word.isAfterSpace ? undefined : word.text);
  // After a space, a short number is an item that the clause lacks.
  return word.isAfterSpace ? undefined : completed;
}

/** What a bare number may mean after a citation: that number of the same book, or the end of the same number. */
export function readingsAfter(last: string, number: string): [carried?: string, completed?: string] {
  const before = foldCited(last).replace(/(?:~|から)[^共]*$/, "");
  const { shelves: [shelf] = [], name = "", rest = "" } = shelvesAtStart(undefined, before) ?? {};
  const start = /^(.*[-/])[\dの]+(?!.*[-/])/.exec(before)?.[1];
  const isShort = SHORT_NUMBER.test(number.replace(/(?:~|から).*/, "")) && !shelf?.kind.hasEditions;
  const completed = start && isShort ? start + number : undefined;
  // A 附則 may go by its amending law alone: 28年改正法附則52、53.
  if (!shelf) return [/^.*改正.{0,2}附則/.exec(before)?.[0].concat(number), completed];
  if (!shelf.book) return [ID.test(number) ? `${name} ${number}` : undefined, completed];
  const circular = shelf.collections[0]?.book;
  if (completed && circular && !isNumberOf([circular], number.replace(/(?:~|から).*/, "")))
    return [undefined, completed];
  const supplement = /^.*附則(?:\([^()]*\))?/.exec(rest)?.[0] ?? "";
  return [`${name}${shelf.kind.hasBooks ? supplement : " "}${number}`, completed];
}
