import { type Book, booksNamed, type Numbering } from "../kinds/books.ts";
import { type Provision, provisionAt } from "./citation-laws.ts";
import { type CitedName, nameBefore, type Shorthand } from "./citation-names.ts";
import { BRANCHED, canonicalNumber, foldNumbers, NUMBER_FORMS } from "./clause-number.ts";

interface Span {
  start: number;
  end: number;
}

export interface ClauseCitation extends Span {
  type: "clause";
  name: string;
  /** Absent for a circular that we cannot hold. */
  book?: string;
  number: string;
  /** The last clause of a range. */
  through?: string;
  /** A part within the clause, such as (4). */
  part?: string;
}

export type Citation =
  ClauseCitation | (Span & Provision & { type: "law"; name: string }) | (Span & { type: "tax-answer"; number: string });

export interface ReadingContext extends Shorthand {
  /** The circular that the text belongs to, whose clauses are cited by bare number. */
  book?: Book;
  /** The text is a tax answer, which calls the others コード1120 and lists them by number. */
  inTaxAnswer?: boolean;
}

const ANCHOR = /第[一二三四五六七八九十百千]{1,8}条|[第旧]?\d+|別表|附則|(?<=法)通則|課税物件表|非課税文書/g;
const TITLE = String.raw`《[^《》]{0,150}》|≪[^≪≫]{0,150}≫|\(\([^\n]{0,150}?\)\)|\((?:[^()\n]|\([^()\n]{0,40}\)){3,100}\)`;
const TAIL = String.raw`(?:の?\((?:\d{1,2}|注\d?)\)|の?[イロハニホヘ](?![ァ-ヶー])|本文|ただし書き?|前段|後段|括弧書き?|かっこ書き?|柱書き?|各号|まで|等| ?(?:${TITLE})){0,6}`;
const NEXT_IN_LIST = new RegExp(`${TAIL} ?(?:[、,・]|及び|および|又は|または|並びに|若しくは|(~|から)) ?`, "y");
const PART = /の?(?:\(\d{1,2}\)[イロハニホヘ]?)+/y;
const NUMBER_END = String.raw`(?!\d|-\d|[年月円%]|\.\d)`;
const ANY_FORM = new RegExp(`${BRANCHED}(?:[・~]${BRANCHED}){0,3}共?(?:-${BRANCHED}){1,4}${NUMBER_END}`, "y");
// A list may give only the last part of a number. So that 、5年 is not read as one, a list mark must follow.
const LAST_PART = new RegExp(String.raw`${BRANCHED}(?=[、・~\n《≪()。]|,(?!\d{3})|$|まで|及び|参照)`, "y");
const TAX_ANSWER_NUMBER = /\d{4}(?:-\d{1,2})?(?![\d年月円]|[-,.]\d)/y;
const TAX_ANSWER_NAME =
  /タックスアンサー(?:\([^()]{1,20}\))?[」』]?[ の:「(]*(?:(?:no|№|コード|番号)\.? ?)?$|(?<![\p{sc=Han}ァ-ヶーa-z] ?)(?:no\.?|№) ?$|(?<=国税庁 ?|TA ?)no\.? ?$/iu;
const BARE_NUMBER_MAY_FOLLOW = /(?:^|[^\p{sc=Han}\d)\-.,/=+×÷a-zA-Z]|上記|前記|下記|後記|以下|この通達)$/u;
const TITLE_FOLLOWS = /(?:の?\(\d\))? ?(?:《|≪|\(\()/y;

const forms = new Map<Numbering, RegExp>();

/** Every citation of a clause, a tax answer or a statute in a text, in order. Offsets are those of `original`. */
export function readCitations(original: string, context: ReadingContext = {}): Citation[] {
  const text = foldNumbers(original);
  const state = { ...context };
  const found: Citation[] = [];
  let floor = 0;
  ANCHOR.lastIndex = 0;
  for (let anchor = ANCHOR.exec(text); anchor; anchor = ANCHOR.exec(text)) {
    const list = listAt(text, anchor.index, floor, state);
    if (list.length === 0) continue;
    for (const citation of list) found.push(citation);
    floor = (list.at(-1) as Citation).end;
    ANCHOR.lastIndex = floor;
  }
  return found;
}

function listAt(text: string, at: number, floor: number, state: ReadingContext): Citation[] {
  const name = nameBefore(text, at, floor, state);
  if (name?.type === "law") {
    const list = provisions(text, at, name);
    if (list.length > 0) state.lastLaw = name.name;
    return list;
  }
  if (name) {
    const list = clauses(text, at, name, true);
    if (list.length > 0) state.lastCircular = name;
    return list;
  }
  const articles = taxAnswers(text, at, floor, state);
  return articles.length > 0 || !state.book ? articles : ownClauses(text, at, state.book);
}

function provisions(text: string, at: number, name: CitedName): Citation[] {
  const list: Citation[] = [];
  let read = provisionAt(text, at, name.takesBareNumber && !/\s/.test(text.charAt(at - 1).replace(" ", "")));
  // 法律第33号 is an act's own number, and a lone 第2項 cites nothing.
  if (!read?.provision.article && !read?.provision.appendix) return list;
  for (let start = name.start; read; ) {
    list.push({ type: "law", name: name.name, ...read.provision, start, end: read.end });
    const next = matchAt(NEXT_IN_LIST, text, read.end);
    if (!next) break;
    start = read.end + next[0].length;
    read = provisionAt(text, start, read.bare, read.provision);
  }
  return list;
}

function clauses(text: string, at: number, name: CitedName, isNamed: boolean): Citation[] {
  const numbering = booksNamed(name.book ?? "")[0]?.numbering;
  const form = numbering ? formOf(numbering) : ANY_FORM;
  // A number of the wrong form is still a citation, and a checker must see it.
  let written = (matchAt(form, text, at) ?? (isNamed ? matchAt(ANY_FORM, text, at) : null))?.[0];
  if (!written || (text.charAt(at - 1) === "\n" && isNamed && !written.includes("-"))) return [];
  const list: ClauseCitation[] = [];
  for (let start = name.start, from = at, isRangeEnd = false; written; ) {
    const last = list.at(-1);
    const number = completed(canonicalNumber(written), last?.number, numbering);
    const part = matchAt(PART, text, from + written.length)?.[0] ?? "";
    const end = from + written.length + part.length;
    if (last && isRangeEnd) Object.assign(last, { through: number, end });
    else list.push({ type: "clause", name: name.name, book: name.book, number, part: part || undefined, start, end });
    const next = matchAt(NEXT_IN_LIST, text, end);
    if (!next) break;
    isRangeEnd = next[1] !== undefined;
    start = from = end + next[0].length;
    const whole = matchAt(form, text, from)?.[0];
    const isBare = whole !== undefined && !/[-条書]/.test(whole);
    written = whole && !isBare ? whole : matchAt(LAST_PART, text, from)?.[0];
  }
  return list;
}

/** Gives a list's short number the leading parts of the one before: 37-17、19 is 37-19. */
function completed(number: string, previous: string | undefined, numbering: Numbering | undefined): string {
  const isWhole = !previous?.includes("-") || number.includes("-") || numbering === "running";
  return isWhole || !previous ? number : previous.slice(0, previous.lastIndexOf("-") + 1) + number;
}

function ownClauses(text: string, at: number, book: Book): Citation[] {
  // Amendment notes, such as 課法2-3 and 直審(法)25, put a kanji or a bracket before the number.
  if (!BARE_NUMBER_MAY_FOLLOW.test(text.slice(Math.max(0, at - 4), at))) return [];
  const written = matchAt(formOf(book.numbering), text, at)?.[0];
  if (!written) return [];
  const isEvident = {
    section: true,
    article: true,
    running: matchAt(TITLE_FOLLOWS, text, at + written.length) !== null,
    restarting: written.includes("関係") && /\d$/.test(written),
    stamp: /文書の?\d/.test(written),
  }[book.numbering];
  if (!isEvident) return [];
  const name = { start: at, type: "circular", name: book.formal, book: book.abbr, takesBareNumber: true } as const;
  return clauses(text, at, name, false);
}

function taxAnswers(text: string, at: number, floor: number, { inTaxAnswer }: ReadingContext): Citation[] {
  let number = matchAt(TAX_ANSWER_NUMBER, text, at)?.[0];
  if (!number) return [];
  const before = text.slice(Math.max(floor, at - 40), at);
  const isListed =
    (at === 0 || /\n・?$/.test(before)) && /^ ?[^\s\d|]/.test(text.slice(at + number.length, at + number.length + 2));
  const prefix = TAX_ANSWER_NAME.exec(before)?.[0] ?? (inTaxAnswer ? /コード ?$/.exec(before)?.[0] : undefined);
  if (prefix === undefined && !(inTaxAnswer && isListed)) return [];
  const list: Citation[] = [];
  for (let start = at - (prefix?.length ?? 0), from = at; number; ) {
    list.push({ type: "tax-answer", number, start, end: from + number.length });
    const next = matchAt(NEXT_IN_LIST, text, from + number.length);
    if (!next) break;
    start = from += number.length + next[0].length;
    number = matchAt(LAST_PART, text, from) ? matchAt(TAX_ANSWER_NUMBER, text, from)?.[0] : undefined;
  }
  return list;
}

function formOf(numbering: Numbering): RegExp {
  if (!forms.has(numbering)) forms.set(numbering, new RegExp(NUMBER_FORMS[numbering] + NUMBER_END, "y"));
  return forms.get(numbering) as RegExp;
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
