import { parseDay } from "../japanese/dates.ts";
import {
  DISPATCH_NUMBER,
  nameDesignation,
  numberDesignation,
  SHORT_NAMES,
  titleDesignation,
} from "../sources/nta/designations.ts";
import { FOLDER_ID } from "../sources/nta/folders.ts";
import { matchAt, type Span } from "./lists.ts";
import type { Citation } from "./read.ts";

/** What a text says of one of the Agency's letters. Which document that is, only the DB can tell. */
export interface LetterName {
  number?: string;
  /** With a number, its day as YYYY-MM-DD, or only its year. A day that does not exist stays as it is written. */
  when?: string;
  /** The numbers that follow the first, as those of the other divisions that sent it. */
  sentWith?: string[];
  title?: string;
  /** One of the short names, or a label and an id. */
  name?: string;
}

export interface LetterCitation extends Span {
  letter: LetterName;
  /** Where its name ends, and any paragraph's number begins. */
  nameEnd: number;
  address?: string;
}

const YEAR = String.raw`(?:(?:令和?|平成?|昭和?|[RHS]) ?(?:元|\d{1,2})|(?:19|20)\d\d)`;
const DAY = String.raw`${YEAR} ?[年./-] ?\d{1,2} ?[月./-] ?\d{1,2}日?`;
const DATE_BEFORE = new RegExp(`(?:(${DAY})(?:付け?)?の?|(${YEAR})(?:[年.]\\d{1,2}月?|年)?の?) ?(?:国税庁)?$`);
const DATE_AFTER = new RegExp(String.raw` ?\((${DAY})(?:付け?)?\)| (${DAY})(?:付け?)?`, "y");
// The other divisions that sent it.
const SENT_WITH = String.raw`(?:\(例規\))?(?:[、, ]{1,2}${DISPATCH_NUMBER})*(?: ?(?:ほか|他|外)(?: ?\d{1,2} ?課(?:共同|合同))?)?`;
const KIND_OF_LETTER = String.raw`(?:\((?:法令解釈通達|事務運営指針|情報)\)|(?:個別|法令解釈|国税庁長官)?通達)?`;
const TITLE = "「((?:[^「」\\n]|「[^「」\\n]{1,150}」){4,200})」";
const EVERY_NUMBER = new RegExp(DISPATCH_NUMBER, "g");
const NUMBERED = new RegExp(`(${DISPATCH_NUMBER})${SENT_WITH}`, "g");
const TITLE_AFTER = new RegExp(`${KIND_OF_LETTER}(?: ?${TITLE}${KIND_OF_LETTER})?`, "y");
const TITLED = new RegExp(String.raw`${TITLE}(?<=について(?:\([^()]{2,6}\))?」)${KIND_OF_LETTER}`, "g");
const UNBRACKETED = /(?<![^、。\s(:は[])([^、。\s「」():は[]{4,80}について)\((?:事務運営指針|法令解釈通達)\)(?!」)/g;
// A letter that amends or explains another has the other's title within its own.
const OF_ANOTHER = /^(?:等?の(?:一部改正|廃止|趣旨)|関係|Q&A)/;
// The numbers in a note such as (平6課法2-1、平9課法2-1により改正) date a wording, and cite nothing.
const AMENDMENT_NOTE_ENDS = /^(?:[^()。「\n]|\(.\))*(?:改正|追加|削除)\)/;
const LONGEST_NOTE = 400;
const IS_OF_FORMER = /(?:旧|(?:改正|廃止)前の?「?)$/;
const RUNS_INTO_NAME = /(?![記該方合日付年達元])[\p{sc=Han}\d]$/u;

const ITEM = String.raw`(?:問 ?\d{1,3}(?:-\d{1,2})?|第\d{1,2} \d{1,2}(?=[(。、)\n]|$)|第?\d{1,3}(?:の\d{1,2}(?:\(\d\))?(?=-))?(?:-\d{1,3}){0,2}(?:の\d{1,2}(?![つ年月人倍割%円万]|分の)){0,2}項?)`;
const NO_AMOUNT = String.raw`(?![\d年月日円万億人件倍割%つ条章節課号回種]|[-.,]\d|の\d+[-.\d]|[かヶ][月所]|分の)`;
const PARAGRAPH = String.raw`(?=(${ITEM}(?:の?\(\d{1,2}\)[イロハニホヘ]?)?))\1${NO_AMOUNT}`;
const FIRST_ADDRESS = new RegExp(` ?の?(?:記の? ?)?${PARAGRAPH}`, "y");
const NEXT_ADDRESS = new RegExp(
  `(?:《[^《》]{1,60}》)?(?:[、・~]|及び|から)${PARAGRAPH}(?=[、・~《()。\\n]|$|及び|まで|参照|[にのではをもと])`,
  "y",
);

let shortNames: RegExp | undefined;

/** Where a width-folded text cites a letter by its number, its title in brackets or its short name, in order. */
export function letterCitationsIn(text: string): LetterCitation[] {
  const names = [...byNumber(text), ...byShortName(text), ...byTitle(text)].sort((a, b) => a.start - b.start);
  let end = 0;
  return names.flatMap((name) => {
    if (name.start < end) return [];
    const cited = withParagraphs(text, name);
    end = cited.at(-1)?.end ?? end;
    // An id with no paragraph is read as any kind's is.
    return name.letter.name?.includes("/") && !cited[0]?.address ? [] : cited;
  });
}

/** Those that are not the beginning of another citation, as a book's number and title are of its clause. */
export function lettersBeside(citations: Citation[], letters: LetterCitation[]): LetterCitation[] {
  let first = 0;
  return letters.filter(({ letter, start, nameEnd, end }) => {
    while ((citations[first]?.end ?? Number.POSITIVE_INFINITY) <= start) first++;
    for (let at = first, other = citations[at]; other && other.start < nameEnd; other = citations[++at]) {
      if (other.type === "document" && other.end > end) return false;
      if (other.type === "clause" && other.book && other.end > nameEnd && !letter.name) return false;
    }
    return true;
  });
}

/** The most exact of the keys that a name gives. */
export function designationOf({ number, when, title = "", name }: LetterName): string {
  if (number) return numberDesignation(number, when);
  return name ? nameDesignation(name) : titleDesignation(title);
}

function byNumber(text: string): LetterCitation[] {
  return [...text.matchAll(NUMBERED)].flatMap(({ 0: written, 1: number, index }) => {
    const lead = text.slice(Math.max(0, index - 30), index);
    const before = DATE_BEFORE.exec(lead);
    if (!before && RUNS_INTO_NAME.test(lead)) return [];
    let end = index + written.length;
    if (AMENDMENT_NOTE_ENDS.test(text.slice(end, end + LONGEST_NOTE))) return [];
    const after = before ? null : matchAt(DATE_AFTER, text, end);
    end += after?.[0].length ?? 0;
    const [rest = "", title] = matchAt(TITLE_AFTER, text, end) ?? [];
    end += rest.length;
    const day = before?.[1] ?? after?.[1] ?? after?.[2];
    const year = before?.[2] && (parseDay(`${before[2]}年1月1日`)?.slice(0, 4) ?? before[2]);
    const when = day ? (parseDay(day) ?? day.replaceAll(" ", "")) : year;
    // Words in brackets after a number may be a quotation.
    const isTitle = title !== undefined && !/。|(?:する|ない|こと|いう|ある)$/.test(title);
    if (title && !isTitle) end -= rest.length;
    const sentWith = written.match(EVERY_NUMBER)?.slice(1);
    const letter = { number, when, sentWith, title: isTitle ? title : undefined };
    return { letter, start: index - (before?.[0].length ?? 0), end, nameEnd: end };
  });
}

function byTitle(text: string): LetterCitation[] {
  if (!text.includes("について")) return [];
  return [...text.matchAll(TITLED), ...text.matchAll(UNBRACKETED)].flatMap(({ 0: written, 1: title, index: start }) => {
    const end = start + written.length;
    return isItself(text, start, end) ? { letter: { title }, start, end, nameEnd: end } : [];
  });
}

const SHORT_NAME_STARTS = Object.entries(SHORT_NAMES).flatMap(([label, ofKind]) => [
  label,
  ...Object.values(ofKind).flat(),
]);

function byShortName(text: string): LetterCitation[] {
  // Compiling the pattern takes a twentieth of a `get`.
  if (!SHORT_NAME_STARTS.some((start) => text.includes(start))) return [];
  shortNames ??= new RegExp(shortNamePattern(), "g");
  return [...text.matchAll(shortNames)].flatMap(({ 0: name, index: start }) => {
    const end = start + name.length;
    const isWhole = !RUNS_INTO_NAME.test(text.charAt(start - 1)) && isItself(text, start, end);
    return isWhole ? { letter: { name }, start, end, nameEnd: end + Number(text.charAt(end) === "」") } : [];
  });
}

function shortNamePattern(): string {
  const names = Object.values(SHORT_NAMES).flatMap((ofKind) => Object.values(ofKind).flat());
  const ids = `(?:${Object.keys(SHORT_NAMES).join("|")}) ${FOLDER_ID}(?![\\w/-])`;
  return [ids, ...names.sort((a, b) => b.length - a.length).map(RegExp.escape)].join("|");
}

function isItself(text: string, start: number, end: number): boolean {
  return !OF_ANOTHER.test(text.slice(end, end + 8)) && !IS_OF_FORMER.test(text.slice(Math.max(0, start - 5), start));
}

/** One citation for each paragraph that is listed after a name, or the name alone. */
function withParagraphs(text: string, name: LetterCitation): LetterCitation[] {
  const cited: LetterCitation[] = [];
  let end = name.nameEnd;
  for (let found = matchAt(FIRST_ADDRESS, text, end); found; found = matchAt(NEXT_ADDRESS, text, end)) {
    const [written, address = ""] = found;
    end += written.length;
    const start = cited.length === 0 ? name.start : end - address.length;
    cited.push({ ...name, start, end, nameEnd: Math.max(start, name.nameEnd), address });
  }
  return cited.length > 0 ? cited : [name];
}
