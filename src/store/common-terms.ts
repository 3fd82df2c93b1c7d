import { expansionWords } from "../japanese/thesaurus.ts";
import { TAX_NAMES } from "../model/taxes.ts";
import { occurrencesIn, saveOccurrences } from "./occurrences.ts";
import { EVERY_ROW } from "./rows.ts";
import type { Store } from "./store.ts";
import { rowsWith } from "./word-rows.ts";

/** The index gives fewer rows than this about as quickly as the table would. */
const FEWEST_ROWS = 1000;
/** The tokens that can be a whole term of a question: kanji, alone or in pairs, and short numbers. */
const TERM = /^(?:[\u4e00-\u9fff々]{1,2}|\d[\d円年歳%割泊日月人分])$/;

/**
 * A question has a dozen terms that are each in thousands of rows, and the thesaurus adds phrases, which are slow to
 * find. Their sums by document are worked out in advance.
 */
export function sumUpCommonTerms(store: Store): void {
  store.db.run(`DELETE FROM common_terms;
    CREATE VIRTUAL TABLE IF NOT EXISTS temp.vocabulary USING fts5vocab (main, terms, row)`);
  const sql = "SELECT term FROM vocabulary WHERE term >= ? AND term < ? AND doc >= ?";
  const tokens = ["0:", "\u4e00\ua000"].flatMap(([from = "", to = ""]) =>
    store.column<string>(sql, from, to, FEWEST_ROWS),
  );
  const phrases = [...TAX_NAMES, ...expansionWords().filter((word) => word.length > 2)];
  for (const term of new Set([...tokens.filter((token) => TERM.test(token)), ...phrases]))
    saveOccurrences(store, term, occurrencesIn(rowsWith(store, EVERY_ROW, term, { isRough: true })));
}
