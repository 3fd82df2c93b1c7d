import type { LiveLookup } from "../../crawl/live.ts";
import type { Book } from "../../model/book.ts";
import { collectionOf } from "../../sources/index.ts";
import { couldHold, hasForm, NUMBER_HELP, numberKey, pageScope } from "../../sources/nta/circulars/clause-number.ts";
import type { Entry } from "../../store/records.ts";
import type { NtaError } from "../../support/errors.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { searchAction } from "../actions.ts";
import type { Library } from "../library.ts";
import { lookUpLive, openFetched } from "../live.ts";
import type { OpenedDocument } from "../opened.ts";
import { clauseNotFound } from "./not-found.ts";

const MOST_LIVE_PAGES = 10;

interface LiveSearch {
  tried: string[];
  dead: string[];
  numbers: string[];
  isCapped: boolean;
}

/** Looks for a clause on the pages of the site that could hold it. */
export function fetchClause(library: Library, book: Book, number: string): Promise<OpenedDocument> {
  const help = `${book.formal}の条項の番号は、${NUMBER_HELP[book.numbering]}の形です。`;
  const isAppendix = /^(?:前文|附則)$/.test(number);
  if (!isAppendix && !hasForm(number, book.numbering)) throw invalid("clause", number, "番号の形が違います", help);
  return lookUpLive(library, collectionOf("tsutatsu", book.abbr), async (live, isKept) => {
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
    throw notFoundLive(library, live, book, number, search, isKept);
  });
}

function notFoundLive(
  library: Library,
  live: LiveLookup,
  book: Book,
  number: string,
  { tried, dead, numbers, isCapped }: LiveSearch,
  isKept: boolean,
): NtaError {
  const urlOf = (path: string): string => live.site.origin + path;
  const error = clauseNotFound(library, [book], number, {
    numbers,
    dead: dead.map(urlOf),
    isPartial: isCapped,
    canLoad: isKept,
  });
  if (isCapped) {
    const isUnread = ({ path, reading }: Entry): boolean => !reading && !tried.includes(path);
    const goesOn = isKept && candidatePages(live.entries, book, number).some(isUnread);
    const again = goesOn ? "もう一度呼ぶと、続きのページから探します。" : "";
    error.fields.hint = `一度に取得できる上限の ${MOST_LIVE_PAGES} ページまで探しました。${again}${error.fields.hint}`;
  }
  const searched = tried.map(urlOf);
  error.fields.searched_urls = searched;
  error.fields.url = searched[0];
  return error;
}

async function tryPages(
  live: LiveLookup,
  book: Book,
  number: string,
  search: LiveSearch,
): Promise<OpenedDocument | undefined> {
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
    if (document) return openFetched(document, page.fetchedAt, live);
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
