import { numeralValue } from "../japanese/numerals.ts";
import type { Book, Numbering } from "../model/book.ts";
import { booksNamed } from "../sources/nta/circulars/books.ts";
import { CITED_BRANCHED as BRANCHED, CITED_FORMS, canonicalNumber } from "../sources/nta/circulars/clause-number.ts";
import { matchAt, nextInList, type Span, TITLE } from "./lists.ts";
import { type CitedName, nameOfBook } from "./names.ts";
import { branchesAt, NUMBER_END, type Spelling, unreadableAt, variantAt } from "./variants.ts";

export interface ClauseCitation extends Span {
  type: "clause";
  name: string;
  /** Absent for a circular that we cannot hold. */
  book?: string;
  /** Also 前文, 附則 or a table, such as 付表1. */
  number: string;
  /** The last clause of a range. */
  through?: string;
  /** A part within the clause, such as (4). */
  part?: string;
}

// Dates and telephone numbers have hyphens too.
const NUMBER_START = String.raw`(?!0\d{1,3}-\d{2,4}-\d{4}|\d{4})`;
// 9章 and 2号 name a division, not a clause.
const END = String.raw`${NUMBER_END}(?!\d|(?<!-\d+)[章節款号])`;
const numberOf = (form: string): RegExp => new RegExp(`${NUMBER_START}${form}${END}`, "y");

const ANY_FORM = numberOf(`${BRANCHED}(?:[・~]${BRANCHED}){0,3}共?(?:-${BRANCHED}){1,4}`);
// A list may give only the last part of a number. So that 、5年 is not read as one, a list mark must follow.
const LIST_GOES_ON = String.raw`[、､・~/;\n《≪«()。]|,(?!\d{3})|$|まで|及び|および|又は|参照`;
const LAST_PART = numberOf(String.raw`${BRANCHED}(?=${LIST_GOES_ON})(?![・~]\d+共)`);
// 第9章第2節 9-2-32 and 第9-2-32 are 9-2-32, 総則6項 is 6, and 別表1第2号文書の1 is 第2号文書の1.
const HEADING = String.raw`第\d{1,2}[章節款](?:の\d)? ?(?:[^\s\d。、]{1,20} )?`;
const PLACE_IN_BOOK = new RegExp(
  [
    String.raw`(?:${HEADING}){0,3}の?第?(?=\d{1,3}(?:の\d{1,2})?-\d)`,
    `(?:${HEADING})?総則の?`,
    String.raw`(?:${HEADING}){1,3}の?(?=第?\d{1,3}項)`,
    String.raw`別表第?[1一][ の]?(?:課税物件表[ の]?)?(?=第?\d{1,2}号|非課税)`,
  ].join("|"),
  "y",
);
const PART = /の?(?:\(\d{1,2}\)[イロハニホヘ]?){1,3}/y;
const APPENDIX =
  /前文|附則|別紙|〔参考〕|(?:付表|別表) ?第?(\d{1,2}|[一二三四五六七八九十])(\(\d\)|〔\d{1,2}〕)?|[\p{sc=Han}の]{2,12}一覧表/uy;
// Amendment notes, such as 課法2-3 and 直審(法)25, put a kanji or a bracket before the number.
const BARE_NUMBER_MAY_FOLLOW = /(?:^|[^\p{sc=Han}\d)\-.,/=+×÷a-zA-Z]|上記|前記|下記|後記|以下|この通達)$/u;
// The number is the rest of another, or belongs to a title that we could not read.
const BELONGS_TO_OTHER = /\dの$|[」』]\s?の?$/;
const TITLE_FOLLOWS = /(?:の?\(\d\))? ?(?:《|≪|\(\()/y;

const OPENS_REMARK = new RegExp(String.raw`^ ?(?:${TITLE})? ?\($`);

const LONGEST_TITLE = 160;
const REACH = 1_000;

const forms = new Map<Numbering, RegExp>();

/** The list of a circular's clauses that begins at `at`. */
export function clausesAt(text: string, afterName: number, name: CitedName): ClauseCitation[] {
  const numbering = booksNamed(name.book ?? "")[0]?.numbering;
  const afterPlace = afterName + (matchAt(PLACE_IN_BOOK, text, afterName)?.[0].length ?? 0);
  const isPlaced =
    afterPlace > afterName && (numberAt(text, afterPlace, numbering) ?? matchAt(ANY_FORM, text, afterPlace));
  const at = isPlaced ? afterPlace : afterName;
  // A number of the wrong form is still a citation, and a checker must see it.
  const first = numberAt(text, at, numbering) ?? spellingAt(ANY_FORM, text, at);
  // Away from the name, a plain number could be anything.
  if (isAwayFromName(text, at) && !/-|文書|関係/.test(first?.written ?? "")) return [];
  const list: ClauseCitation[] = [];
  for (let start = name.start, from = at, read = first, isRangeEnd = false; ; ) {
    const last = list.at(-1);
    const appendix = !read && numbering ? matchAt(APPENDIX, text, from) : null;
    if (appendix) read = { written: appendix[0], length: appendix[0].length };
    if (!read) return list;
    const { written, length } = read;
    const number = appendix ? appendixNumber(appendix, numbering) : completed(written, last?.number, numbering);
    const part = matchAt(PART, text, from + length)?.[0];
    const end = from + length + (part?.length ?? 0);
    if (last && isRangeEnd && !appendix) Object.assign(last, { through: number, end });
    else list.push({ type: "clause", name: name.name, book: name.book, number, part, start, end });
    const next = nextInList(text, end);
    if (!next) return list;
    const typed = text.slice(from, from + length);
    isRangeEnd = next.isRange;
    start = from = next.start;
    const whole = numberAt(text, from, numbering);
    if (whole && isListedWhole(text.slice(from, from + whole.length), whole.written, typed)) read = whole;
    else read = appendix ? undefined : spellingAt(LAST_PART, text, from);
  }
}

/** A number after a book's name that `clausesAt` cannot read, as it is written. */
export function unreadableClauseAt(text: string, at: number, { type, name, book, start }: CitedName): ClauseCitation[] {
  const number = type === "circular" && book && !isAwayFromName(text, at) && unreadableAt(text, at);
  return number ? [{ type: "clause", name, book, number, start, end: at + number.length }] : [];
}

/** A remark that opens with a number right after a clause stays in that clause's book: 所基通2-4(2-5で準用). */
export function remarkClausesAt(text: string, at: number, cited: ClauseCitation): ClauseCitation[] {
  return at - cited.end < LONGEST_TITLE && OPENS_REMARK.test(text.slice(cited.end, at))
    ? clausesOfSameBook(text, at, cited)
    : [];
}

/** The clauses that a circular's own text cites by bare number. */
export function ownClausesAt(text: string, at: number, book: Book): ClauseCitation[] {
  const written = matchAt(formOf(book.numbering), text, at)?.[0];
  if (!written || written.startsWith("0")) return [];
  const before = text.slice(Math.max(0, at - 4), at);
  if (!BARE_NUMBER_MAY_FOLLOW.test(before) || BELONGS_TO_OTHER.test(before)) return [];
  const isEvident = {
    section: true,
    article: true,
    chapter: true,
    liquor: written.includes("関係"),
    running: matchAt(TITLE_FOLLOWS, text, at + written.length) !== null,
    restarting: written.includes("関係") && /\d$/.test(written),
    stamp: /文書の?\d/.test(written),
  }[book.numbering];
  // Read from the number on, since no name stands before it.
  const list = isEvident ? clausesAt(text.slice(at), 0, nameOfBook(book)) : [];
  return list.map((clause) => ({ ...clause, start: at + clause.start, end: at + clause.end }));
}

/** Having cited 法基通9-2-32, a text can go on to a bare 9-2-33. Its first part shows that it is of that book. */
export function siblingClausesAt(text: string, at: number, cited: ClauseCitation): ClauseCitation[] {
  const lead = cited.number.slice(0, cited.number.indexOf("-") + 1);
  return lead && at - cited.end < REACH && text.startsWith(lead, at) ? clausesOfSameBook(text, at, cited) : [];
}

function clausesOfSameBook(text: string, at: number, cited: ClauseCitation): ClauseCitation[] {
  const [book] = booksNamed(cited.book ?? "");
  return book ? ownClausesAt(text, at, book).map((each) => ({ ...each, name: cited.name, book: cited.book })) : [];
}

/** In a list, 2・7・8 are last parts, 1.5 is an amount and 第2項 a paragraph, unless the number before is alike. */
function isListedWhole(typed: string, written: string, previous: string): boolean {
  if (typed.endsWith("項")) return previous.endsWith("項") || !typed.startsWith("第");
  const mark = /[-ー─]/.test(typed) ? undefined : /[._・]/.exec(typed)?.[0];
  return /[-条書]/.test(written) && (!mark || (previous.includes(mark) && !previous.includes("-")));
}

/** The longest reading wins, since a number that is cut short is another clause's. */
function numberAt(text: string, at: number, numbering: Numbering | undefined): Spelling | undefined {
  const plain = spellingAt(numbering ? formOf(numbering) : ANY_FORM, text, at);
  const variant = numbering && variantAt(text, at, numbering);
  const longest = variant && variant.length > (plain?.length ?? 0) ? variant : plain;
  const isCut = longest && branchesAt(text, at + longest.length);
  return (isCut && spellingAt(ANY_FORM, text, at)) || longest;
}

function spellingAt(form: RegExp, text: string, at: number): Spelling | undefined {
  const written = matchAt(form, text, at)?.[0];
  return written ? { written, length: written.length } : undefined;
}

function isAwayFromName(text: string, at: number): boolean {
  return /[\n:(「|]\s?$/.test(text.slice(Math.max(0, at - 2), at));
}

/** Gives a list's short number the leading parts of the one before: 37-17、19 is 37-19. */
function completed(written: string, previous: string | undefined, numbering: Numbering | undefined): string {
  const number = canonicalNumber(written);
  if (numbering === "liquor" && previous && /^\d/.test(number)) return previous.replace(/\d+(?:の\d+)?$/, number);
  const isWhole = /[-条]/.test(written) || number.includes("-") || numbering === "running";
  return isWhole || !previous ? number : previous.slice(0, previous.lastIndexOf("-") + 1) + number;
}

function appendixNumber([written, table, sheet = ""]: RegExpExecArray, numbering: Numbering | undefined): string {
  return table ? `${written.slice(0, 2)}${numbering === "stamp" ? "第" : ""}${numeralValue(table)}${sheet}` : written;
}

function formOf(numbering: Numbering): RegExp {
  const form = forms.get(numbering) ?? numberOf(CITED_FORMS[numbering]);
  forms.set(numbering, form);
  return form;
}
