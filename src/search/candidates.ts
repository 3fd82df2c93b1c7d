import { readCitations } from "../citations/read.ts";
import type { Book } from "../model/book.ts";
import { COLLECTIONS } from "../sources/index.ts";
import { idsByTarget } from "../store/documents.ts";
import { linksTo, targetsOf } from "../store/links.ts";
import { DocumentSet } from "./document-set.ts";
import { Matches, wordsWithNames } from "./matches.ts";
import { type Question, readQuestion } from "./question.ts";
import type { Scope } from "./scope.ts";
import { TermMatches } from "./term-matches.ts";
import { CANDIDATES } from "./weights.ts";
import { wordsOf } from "./words.ts";

/** The documents of a scope that may answer a text, and what is known of how they match. */
export interface Candidates {
  question: Question;
  /** The documents that the text names by number. */
  cited: Set<number>;
  /** Those, the ones that contain every word, and the ones that cite an article of a statute that the text cites. */
  exact: DocumentSet;
  /** The exact ones in a book that the text names. */
  inNamedBook: Set<number>;
  /** The others that have enough of the question. */
  related: number[];
  words: Matches;
  terms: TermMatches;
}

/** Step 1 of ranking. `named` are documents that the text is known to name. */
export function findCandidates(scope: Scope, text: string, named: number[]): Candidates {
  const all = wordsOf(text);
  // In 交際費 と 会議費 the particle is no word to look for.
  const typed = all.every(isParticle) ? all : all.filter((word) => !isParticle(word));
  const words = new Matches(scope, wordsWithNames(typed));
  const inNamedBook = new Set(matchesInNamedBook(scope, typed));
  const { documents, citing, rest } = citationsIn(scope, text);
  const cited = new Set([...named.filter((id) => scope.has(id)), ...documents, ...words.numbered()]);
  const exact = new DocumentSet(scope, [[...cited], citing, words.ids, [...inNamedBook]]);
  // An address or an id names its document, and has no words to look for.
  const question = readQuestion(named.length > 0 && documents.length === 0 ? "" : rest);
  const terms = new TermMatches(scope, question.terms);
  const { ids, bestShare } = terms.leading(CANDIDATES.leastOfBest);
  const related = bestShare < question.leastShare ? [] : ids.filter((id) => !exact.has(id));
  return { question, cited, exact, inNamedBook, related, words, terms };
}

function isParticle(word: string): boolean {
  return /^[ぁ-ゖ、。]$/.test(word);
}

/** A clause does not repeat its book's name, so in 法基通 激減 the name says where to look for the other words. */
function matchesInNamedBook(scope: Scope, typed: string[]): number[] {
  const name = typed.length > 1 ? typed.find((word) => booksCalled(word).length > 0) : undefined;
  if (!name) return [];
  const books = booksCalled(name).map(({ abbr }) => abbr);
  const others = new Matches(scope, wordsWithNames(typed.filter((word) => word !== name)));
  return others.ids.filter((id) => books.includes(scope.groupOf(id).taxonomy));
}

function booksCalled(word: string): Book[] {
  const books = COLLECTIONS.flatMap(({ book }) => book ?? []);
  return books.filter(({ abbr, formal, family, aliases = [] }) => [abbr, formal, family, ...aliases].includes(word));
}

/**
 * The documents that a text cites, those that cite the same articles of a statute, and the text without its
 * citations, whose numbers would only be noise.
 */
function citationsIn(scope: Scope, text: string): { documents: number[]; citing: number[]; rest: string } {
  const documents: number[] = [];
  const citing: number[] = [];
  let rest = text;
  for (const citation of /[\d０-９条]/.test(text) ? readCitations(text) : []) {
    const [target, through] = targetsOf(citation);
    if (!target) continue;
    if (citation.type === "law") for (const { document } of linksTo(scope.store, target)) citing.push(document);
    documents.push(...idsByTarget(scope.store, target, through));
    rest = rest.slice(0, citation.start) + " ".repeat(citation.end - citation.start) + rest.slice(citation.end);
  }
  return { documents: documents.filter((id) => scope.has(id)), citing: citing.filter((id) => scope.has(id)), rest };
}
