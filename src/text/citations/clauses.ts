import { type Book, booksNamed, type Numbering } from "../../kinds/books.ts";
import { CITED_BRANCHED as BRANCHED, CITED_FORMS, canonicalNumber } from "../clause-number.ts";
import { numeralValue } from "../numerals.ts";
import { matchAt, nextInList, type Span } from "./lists.ts";
import { type CitedName, nameOfBook } from "./names.ts";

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
// A number is read whole or not at all, and what a counter follows is an amount.
const NUMBER_END = String.raw`(?!\d|-\d|[月円%つ]|年(?![末金税])|\.\d|(?<!-\d+)[件日人万年])`;
const numberOf = (form: string): RegExp => new RegExp(`${NUMBER_START}${form}${NUMBER_END}`, "y");

const ANY_FORM = numberOf(`${BRANCHED}(?:[・~]${BRANCHED}){0,3}共?(?:-${BRANCHED}){1,4}`);
// A list may give only the last part of a number. So that 、5年 is not read as one, a list mark must follow.
const LIST_GOES_ON = String.raw`[、､・~\n《≪«()。]|,(?!\d{3})|$|まで|及び|および|又は|参照`;
const LAST_PART = numberOf(String.raw`${BRANCHED}(?=${LIST_GOES_ON})(?![・~]\d+共)`);
// 第9章第2節 9-2-32 and 第9-2-32 are 9-2-32.
const PLACE_IN_BOOK = /(?:第\d{1,2}[章節款](?:の\d)? ?){0,3}の?第?(?=\d{1,3}(?:の\d{1,2})?-\d)/y;
const PART = /の?(?:\(\d{1,2}\)[イロハニホヘ]?){1,3}/y;
const APPENDIX =
  /前文|附則|別紙|(?:付表|別表) ?第?(\d{1,2}|[一二三四五六七八九十])(\(\d\)|〔\d{1,2}〕)?|[\p{sc=Han}の]{2,12}一覧表/uy;
// Amendment notes, such as 課法2-3 and 直審(法)25, put a kanji or a bracket before the number.
const BARE_NUMBER_MAY_FOLLOW = /(?:^|[^\p{sc=Han}\d)\-.,/=+×÷a-zA-Z]|上記|前記|下記|後記|以下|この通達)$/u;
// The number is the rest of another, or belongs to a title that we could not read.
const BELONGS_TO_OTHER = /\dの$|[」』]\s?の?$/;
const TITLE_FOLLOWS = /(?:の?\(\d\))? ?(?:《|≪|\(\()/y;

const REACH = 1_000;

const forms = new Map<Numbering, RegExp>();

/** The list of a circular's clauses that begins at `at`. */
export function clausesAt(text: string, afterName: number, name: CitedName): ClauseCitation[] {
  const at = afterName + (matchAt(PLACE_IN_BOOK, text, afterName)?.[0].length ?? 0);
  const numbering = booksNamed(name.book ?? "")[0]?.numbering;
  const form = numbering ? formOf(numbering) : ANY_FORM;
  // A number of the wrong form is still a citation, and a checker must see it.
  const first = matchAt(form, text, at) ?? matchAt(ANY_FORM, text, at);
  // Away from the name, a plain number could be anything.
  if (/[\n:(「|]\s?$/.test(text.slice(Math.max(0, at - 2), at)) && !/-|文書|関係/.test(first?.[0] ?? "")) return [];
  const list: ClauseCitation[] = [];
  for (let start = name.start, from = at, written = first?.[0], isRangeEnd = false; ; ) {
    const last = list.at(-1);
    const appendix = !written && numbering ? matchAt(APPENDIX, text, from) : null;
    written ??= appendix?.[0];
    if (!written) return list;
    const number = appendix ? appendixNumber(appendix, numbering) : completed(written, last?.number, numbering);
    const part = matchAt(PART, text, from + written.length)?.[0];
    const end = from + written.length + (part?.length ?? 0);
    if (last && isRangeEnd && !appendix) Object.assign(last, { through: number, end });
    else list.push({ type: "clause", name: name.name, book: name.book, number, part, start, end });
    const next = nextInList(text, end);
    if (!next) return list;
    isRangeEnd = next.isRange;
    start = from = next.start;
    const whole = matchAt(form, text, from)?.[0];
    if (whole && /[-条書]/.test(whole)) written = whole;
    else written = appendix ? undefined : matchAt(LAST_PART, text, from)?.[0];
  }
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
  const [book] = lead && at - cited.end < REACH && text.startsWith(lead, at) ? booksNamed(cited.book ?? "") : [];
  return book ? ownClausesAt(text, at, book).map((each) => ({ ...each, name: cited.name, book: cited.book })) : [];
}

/** Gives a list's short number the leading parts of the one before: 37-17、19 is 37-19. */
function completed(written: string, previous: string | undefined, numbering: Numbering | undefined): string {
  const number = canonicalNumber(written);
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
