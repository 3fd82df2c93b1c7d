import type { LiveLookup } from "../../crawl/live.ts";
import type { Book } from "../../model/book.ts";
import {
  couldHold,
  hasForm,
  inNumberOrder,
  NUMBER_HELP,
  numberKey,
  pageScope,
} from "../../sources/nta/circulars/clause-number.ts";
import type { Entry } from "../../store/records.ts";
import { toolName } from "../../support/audience.ts";
import { invalid } from "../../support/invalid-argument.ts";
import { searchAction } from "../actions.ts";
import type { Library } from "../library.ts";
import { lookUpLive, openFetched } from "../live.ts";
import type { OpenedDocument } from "../opened.ts";
import { clauseNotFound } from "./not-found.ts";
import { collectionOfBook } from "./stored.ts";

interface LiveSearch {
  /** The clause numbers on each page that was fetched. A dead page has none. */
  tried: Map<string, string[] | undefined>;
  /** The dead pages that the order of numbers does not rule out. */
  deadPages: string[];
}

/** Looks for a clause on the pages of the site that could hold it. */
export function fetchClause(library: Library, book: Book, number: string, mostListed: number): Promise<OpenedDocument> {
  const help = `${book.formal}の条項の番号は、${NUMBER_HELP[book.numbering]}の形です。`;
  const isAppendix = /^(?:前文|附則)$/.test(number);
  if (!isAppendix && !hasForm(number, book.numbering)) throw invalid("clause", number, "番号の形が違います", help);
  return lookUpLive(library, collectionOfBook(book), async (live, isKept) => {
    const search: LiveSearch = { tried: new Map(), deadPages: [] };
    if (live.entries.length === 0) await live.fetchIndex();
    let found = await tryPages(live, book, number, search);
    if (!found && !live.isIndexFresh) {
      await live.fetchIndex();
      found = await tryPages(live, book, number, search);
    }
    if (found) return found;
    if (search.tried.size === 0) {
      const next_actions = [searchAction("nta_search_tsutatsu", { keyword: number })];
      throw invalid(
        "clause",
        number,
        "目次に当てはまるページがありません",
        `${help}番号が分からないときは ${toolName("nta_search_tsutatsu")} で探せます。`,
        { next_actions },
      );
    }
    const { origin } = live.site;
    const error = clauseNotFound(library, [book], number, {
      numbers: inNumberOrder([...search.tried.values()].flatMap((numbers) => numbers ?? [])),
      unread: { deadPages: search.deadPages, unloaded: [] },
      origin,
      mostListed,
      canLoad: isKept,
    });
    const searched = [...search.tried.keys()].map((path) => origin + path);
    Object.assign(error.fields, { searched_urls: searched, url: searched[0] });
    throw error;
  });
}

/** A book prints each series of numbers in order, so every page that is read rules out those on one side of it. */
async function tryPages(
  live: LiveLookup,
  book: Book,
  number: string,
  search: LiveSearch,
): Promise<OpenedDocument | undefined> {
  const { tried } = search;
  const key = numberKey(number);
  const seriesOf = (each: string): string => each.slice(0, each.lastIndexOf("-") + 1);
  const keysOn = (path: string): string[] =>
    (tried.get(path) ?? []).map(numberKey).filter((each) => seriesOf(each) === seriesOf(key));
  const possible = (paths: string[]): string[] => {
    const lastBefore = paths.findLastIndex((path) => keysOn(path).some((each) => each < key));
    const firstAfter = paths.findIndex((path) => keysOn(path).some((each) => each > key));
    return paths.slice(lastBefore + 1, firstAfter < 0 ? undefined : firstAfter);
  };
  const readBefore = new Set(live.entries.filter(({ reading }) => reading).map(({ path }) => path));
  search.deadPages = [];
  for (const paths of candidatePages(live.entries, book, number)) {
    for (;;) {
      const untried = possible(paths).filter((path) => !tried.has(path));
      // The DB would have had the clause if it had been on a page that was read before.
      const unread = untried.filter((path) => !readBefore.has(path));
      const likely = unread.length > 0 ? unread : untried;
      const path = likely[(likely.length - 1) >> 1];
      if (!path) break;
      const page = await live.fetch(path);
      if ("missingCode" in page) {
        tried.set(path, undefined);
        continue;
      }
      const document = page.documents.find(({ docId }) => numberKey(docId) === key);
      if (document) return openFetched(document, page.fetchedAt, live);
      tried.set(
        path,
        page.documents.filter(({ appendix }) => !appendix).map(({ docId }) => docId),
      );
    }
    search.deadPages.push(...possible(paths).filter((path) => !tried.get(path)));
  }
  return undefined;
}

/** In the book's order: the pages whose heading names exactly the number's articles, and then the others. */
function candidatePages(entries: Entry[], { numbering }: Book, number: string): string[][] {
  const pathsOf = (some: Entry[]): string[] => some.map(({ path }) => path);
  if (!/\d/.test(number))
    return [pathsOf(entries.filter(({ listed }) => listed.label.replace(/\s/g, "").startsWith(number)))];
  const candidates = entries.filter(
    ({ listed }) =>
      listed.scopes && !/^(?:前文|附\s*則)/.test(listed.label) && couldHold(listed.scopes, number, numbering),
  );
  const exact = candidates.filter(({ listed }) => listed.scopes?.includes(pageScope(number, numbering)));
  return [pathsOf(exact), pathsOf(candidates.filter((entry) => !exact.includes(entry)))];
}
