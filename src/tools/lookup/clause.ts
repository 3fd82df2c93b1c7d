import { NtaError } from "../../errors.ts";
import type { Book } from "../../kinds/books.ts";
import { sourceOf } from "../../kinds/index.ts";
import type { LiveLookup } from "../../scrape/live.ts";
import { clauseNumbers, type DocumentRow, documentByKey, documentsOf } from "../../store/documents.ts";
import type { Entry } from "../../store/entries.ts";
import { commandFor } from "../../store/location.ts";
import { originOf } from "../../store/origin.ts";
import type { Store } from "../../store/store.ts";
import {
  canonicalNumber,
  couldHold,
  foldNumbers,
  hasForm,
  inNumberOrder,
  NUMBER_HELP,
  nearestNumbers,
  numberKey,
  pageScope,
} from "../../text/clause-number.ts";
import { citationOf, clauseKey } from "../../text/keys.ts";
import { searchAction } from "../actions.ts";
import { downloadAction, needOf, nothingLoaded } from "../db-errors.ts";
import type { Library } from "../library.ts";
import { invalid } from "../params.ts";
import { doubtAboutClause } from "./absence.ts";
import { type Held, heldOf } from "./held.ts";
import { heldLive, lookUpLive } from "./live.ts";

const MOST_LISTED = 50;
const MOST_LIVE_PAGES = 10;

/** A clause number as typed, in the spelling that we store. */
export function typedNumber(clause: string): string {
  return canonicalNumber(foldNumbers(clause.replace(/\s/g, "")).replace(/^第(?=\d+-)/, ""));
}

/** Without the part within a clause, such as the (1) of 9-2-32(1). */
export function withoutPart(number: string): string {
  return number.replace(/(?<=\d)(?:の?\((?:\d+|注\d?)\)|の?[イロハニホヘ])+$/, "");
}

/** The stored clauses with this number, of which there are several only if `books` is. */
export function storedClauses(store: Store, books: Book[], number: string): DocumentRow[] {
  const find = (wanted: string): DocumentRow[] =>
    books.flatMap(({ abbr }) => documentByKey(store, clauseKey(abbr, wanted)) ?? []);
  const exact = find(number);
  const rows = exact.length > 0 || withoutPart(number) === number ? exact : find(withoutPart(number));
  if (rows.length > 0) return rows;
  // An appendix is named by its title, whose 第 and 条 the reading of numbers has dropped.
  if (/[^\d\-の・~共()]/.test(number)) {
    return books.flatMap(({ abbr }) => appendicesOf(store, abbr)).filter(({ docId }) => typedNumber(docId) === number);
  }
  // Articles that were repealed together are printed as one range: 印基通 第107条～第114条.
  const key = numberKey(number);
  return books
    .filter(({ numbering }) => numbering === "stamp" && /^\d+$/.test(number))
    .flatMap(({ abbr }) => numbersOf(store, abbr).filter((each) => /^\d+~\d+$/.test(each)))
    .filter((range) => numberKey(range).slice(0, 4) <= key && key <= numberKey(range).slice(5))
    .flatMap(find);
}

function appendicesOf(store: Store, book: string): DocumentRow[] {
  return store.memo(`appendices ${book}`, () =>
    documentsOf(store, "tsutatsu", book).filter(({ appendix }) => appendix),
  );
}

export function numbersOf(store: Store, book: string): string[] {
  return store.memo(`numbers ${book}`, () => clauseNumbers(store, book));
}

export function ambiguous(path: string, value: string, rows: DocumentRow[]): NtaError {
  const candidates = rows.map((row) => ({
    citation: citationOf(row),
    ...(row.kind === "tsutatsu" && { abbr: row.taxonomy, clauseNumber: row.docId }),
    docId: row.docId,
    title: row.title,
    issuedAt: row.issuedAt,
  }));
  const hint = `次のどれかを指定してください: ${candidates.map(({ citation }) => citation).join("、")}`;
  return invalid(path, value, `当てはまる文書が ${rows.length} 件あります`, hint, { candidates });
}

/** A clause from the DB or, for the four basic circulars, from the site. */
export async function obtainClause(library: Library, books: Book[], number: string, mayFetch = true): Promise<Held> {
  const live = mayFetch && books.length === 1 && books[0]?.basic ? books[0] : undefined;
  const label = books.length === 1 ? (books[0] as Book).formal : (books[0]?.family ?? "通達");
  const need = {
    ...needOf("tsutatsu"),
    error: `ローカル DB に${label}が入っていません`,
    label,
    download: `download tsutatsu --book=${books.map(({ abbr }) => abbr)}`,
  };
  const fromDb = (store: Store): Held | undefined => {
    const rows = storedClauses(store, books, number);
    if (rows.length > 1) throw ambiguous("clause", number, rows);
    if (rows[0]) return heldOf(store, rows[0]);
    const { unloaded, deadPages } = doubtAboutClause(store, books, number);
    if (live && unloaded.length > 0) return undefined;
    const numbers = [...new Set(books.flatMap(({ abbr }) => numbersOf(store, abbr)))];
    if (numbers.length === 0) throw nothingLoaded(library.location, need);
    const dead = deadPages.map((path) => originOf(store) + path);
    throw clauseNotFound(library, books, number, { numbers, dead, isPartial: unloaded.length > 0, canLoad: true });
  };
  if (!live) return (await library.read(need, fromDb)) as Held;
  return (await library.readIfUsable(need, fromDb)) ?? fetchClause(library, live, withoutPart(number));
}

function fetchClause(library: Library, book: Book, number: string): Promise<Held> {
  const help = `${book.formal}の条項の番号は、${NUMBER_HELP[book.numbering]}の形です。`;
  const isAppendix = /^(?:前文|附則)$/.test(number);
  if (!isAppendix && !hasForm(number, book.numbering)) throw invalid("clause", number, "番号の形が違います", help);
  return lookUpLive(library, sourceOf("tsutatsu", book.abbr), async (live, isKept) => {
    const search: LiveSearch = { tried: [], dead: [], numbers: [], isCapped: false };
    if (live.entries.length === 0) await live.fetchIndex();
    let found = await tryPages(live, book, number, search);
    if (!found && !live.isIndexFresh && !search.isCapped) {
      await live.fetchIndex();
      found = await tryPages(live, book, number, search);
    }
    if (found) return found;
    if (search.tried.length === 0) {
      const next_actions = [searchAction("nta_search_tsutatsu", { keyword: number })];
      throw invalid(
        "clause",
        number,
        "目次に当てはまるページがありません",
        `${help}番号が分からないときは nta_search_tsutatsu で探せます。`,
        { next_actions },
      );
    }
    const [searched, dead] = [search.tried, search.dead].map((paths) => paths.map((path) => live.site.origin + path));
    const error = clauseNotFound(library, [book], number, {
      numbers: search.numbers,
      dead: dead ?? [],
      isPartial: search.isCapped,
      canLoad: isKept,
    });
    if (search.isCapped) {
      const goesOn =
        isKept &&
        candidatePages(live.entries, book, number).some(
          ({ path, reading }) => !reading && !search.tried.includes(path),
        );
      const again = goesOn ? "もう一度呼ぶと、続きのページから探します。" : "";
      error.fields.hint = `一度に取得できる上限の ${MOST_LIVE_PAGES} ページまで探しました。${again}${error.fields.hint}`;
    }
    throw Object.assign(error, { fields: { ...error.fields, searched_urls: searched, url: searched?.[0] } });
  });
}

interface LiveSearch {
  tried: string[];
  dead: string[];
  numbers: string[];
  isCapped: boolean;
}

async function tryPages(live: LiveLookup, book: Book, number: string, search: LiveSearch): Promise<Held | undefined> {
  for (const { path } of candidatePages(live.entries, book, number)) {
    if (search.tried.includes(path)) continue;
    search.isCapped = search.tried.length === MOST_LIVE_PAGES;
    if (search.isCapped) break;
    search.tried.push(path);
    const page = await live.fetch(path);
    if ("missingCode" in page) {
      search.dead.push(path);
      continue;
    }
    const document = page.documents.find(({ docId }) => numberKey(docId) === numberKey(number));
    if (document) return heldLive(document, page.fetchedAt, live);
    search.numbers.push(...page.documents.filter(({ appendix }) => !appendix).map(({ docId }) => docId));
  }
  return undefined;
}

/** Pages whose heading names exactly the number's articles come first, and of those, any not yet read. */
function candidatePages(entries: Entry[], { numbering }: Book, number: string): Entry[] {
  if (!/\d/.test(number)) return entries.filter(({ listed }) => listed.label.replace(/\s/g, "").startsWith(number));
  const scope = pageScope(number, numbering);
  const rank = ({ listed, reading }: Entry): number => (listed.scopes?.includes(scope) ? 0 : 2) + (reading ? 1 : 0);
  return entries
    .filter(
      ({ listed }) =>
        listed.scopes && !/^(?:前文|附\s*則)/.test(listed.label) && couldHold(listed.scopes, number, numbering),
    )
    .sort((a, b) => rank(a) - rank(b));
}

function clauseNotFound(
  { location }: Library,
  books: Book[],
  number: string,
  { numbers, dead, isPartial, canLoad }: { numbers: string[]; dead: string[]; isPartial: boolean; canLoad: boolean },
): NtaError {
  const [book] = books as [Book];
  const name = books.length === 1 ? book.formal : (book.family ?? "通達");
  const download = `download tsutatsu --book=${books.map(({ abbr }) => abbr)}`;
  const nearest = new Set(nearestNumbers(number, inNumberOrder(numbers), MOST_LISTED));
  const isCertain = dead.length === 0 && !isPartial;
  const reason =
    dead.length > 0
      ? "載っている可能性のあるページを国税庁サイトから取得できません"
      : "まだ読んでいないページがあります";
  const hint = [
    `番号は${NUMBER_HELP[book.numbering]}の形です。nta_search_tsutatsu でも探せます。`,
    canLoad ? `新しい条項は \`${commandFor(location, download)}\` で取り込めます。` : "",
    numbers.length > MOST_LISTED
      ? `available_clauses は、全 ${numbers.length} 件のうち番号の近い ${MOST_LISTED} 件です。`
      : "",
  ];
  return new NtaError(
    "ARTICLE_NOT_FOUND",
    isCertain ? `${name}に ${number} はありません` : `${name}に ${number} があるかどうか判断できません（${reason}）`,
    {
      hint: hint.join(""),
      retryable: false,
      certain: isCertain,
      missing_pages: dead.length > 0 ? dead : undefined,
      available_clauses: numbers.filter((each) => nearest.has(each)),
      available_clauses_total: numbers.length,
      next_actions: [
        searchAction("nta_search_tsutatsu", { keyword: number }),
        ...(canLoad ? [downloadAction(location, download)] : []),
      ],
    },
  );
}
