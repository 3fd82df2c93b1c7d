// Every constant of ranking. docs/ranking.md explains the steps, and how the weights were fitted.

/** What a term of a question is worth, by what it is. */
export const TERM = {
  twoKanjiWord: 1,
  /** Two neighbouring kanji of a longer word. */
  innerPair: 0.5,
  loneKanji: 1,
  loanword: 0.9,
  number: 1.2,
  kana: 0.3,
  taxName: 0.7,
  /** The first of the thesaurus's terms for a word. The next two scale it, for its other terms and for their pairs. */
  expansion: 0.6,
  laterExpansion: 0.75,
  expansionPair: 0.2,
  /** Each term of a thesaurus entry is divided by the number of its terms, raised to this power. */
  expansionSpread: 0.75,
};

/** What an occurrence of a question's term is worth, by its field. A passage of the body is worth 1. */
export const FIELD = {
  title: 3,
  /** In the search aid. It counts once among the fields, and `aidAlone` once more by its rarity among aids. */
  aid: 3,
  aidAlone: 0.6,
  place: 2,
  citingTitles: 2,
  /** Added for the first passage. */
  opening: 0.5,
  aside: 0.1,
};

export const BM25 = {
  k1: 1.2,
  b: 0.83,
  /** A document's length is measured against this mix of its kind's mean and `usualSize`, so that manuals count as long. */
  ownKind: 0.3,
  /** In characters. */
  usualSize: 800,
};

/** Which documents are candidates for a question. A share is how much of the question a document has, from 0 to 1. */
export const CANDIDATES = {
  mostTerms: 64,
  /** Documents to count for one question, shared among its terms. A term in more is too common, and is skipped. */
  documentBudget: 40_000,
  /** The same for the index rows to read, for terms that were not summed up in advance. */
  rowBudget: 20_000,
  /** The budgets grow in proportion above this many documents. */
  documentsPerBudget: 12_000,
  /** The share that the best document needs, by what the question speaks of. Below it, nothing is related. */
  leastShare: { taxOrMoney: 0.05, thesaurusWord: 0.1, anythingElse: 0.55 },
  /** The others need this much of the best one's share. */
  leastOfBest: 0.2,
};

/** What raises or lowers a candidate's share. */
export const QUESTION_SCORE = {
  /** Times the part of the title that the terms cover. Titles count as longer by the padding, lest short ones win. */
  titleCover: 0.15,
  titlePadding: 2,
  /** Times the logarithm of the number of documents that cite it. */
  citedBy: 0.03,
  /** For containing every word. The share added first keeps such a document in when all terms were too common. */
  exact: 0.25,
  exactShare: 0.02,
  /** Added to the share, divided among the words, when one is the title's topic. An aid seldom repeats the title. */
  topicShare: 0.5,
  /** Times its keyword score. BM25 alone cannot tell the document about 扶養控除 from one that mentions it often. */
  aboutWords: 0.5,
  /** For being in a book that the query names, and containing all its other words. */
  inNamedBook: 2,
  /** Times how clearly the question points to the document's tax (tax-cues.ts). */
  askedTax: 0.6,
  /** A document with no aid gains what aids add to the best so many documents, times `withoutAid`. */
  aidsCompared: 5,
  withoutAid: 1.2,
  standing: { inForce: 1, appendix: 0.75, transitional: 0.4, obsolete: 0.35 },
  /** The factor of a 附則 when the question asks for one. */
  askedTransition: 2.2,
  /** Scores are reported from 0 to 1, and this one as 0.5. */
  midpoint: 0.5,
  /** What is reported for a document that the query cites. */
  cited: 1.5,
};

/** When `search all` calls its results good. */
export const CONFIDENCE = {
  /** One of the first few results must have this share of the question. */
  results: 3,
  /** By what the question speaks of: our taxes, a subject that we do not collect, both or neither. */
  leastShare: { nationalTax: 0.32, noSubject: 0.48, bothSubjects: 0.5, otherSubject: 0.9 },
};

/** The score of a document that contains every word of a keyword. Any title must outscore any text. */
export const KEYWORD_SCORE = {
  /** A word in the title: a base, more for the part of the title that it covers, and more for being its topic. */
  title: { base: 0.52, cover: 0.2, topic: 0.2 },
  /** A word in the text: a base, and up to `most` as its passages outnumber `half + halfPerLength × relative length`. */
  text: { base: 0.02, most: 0.4, half: 0.8, halfPerLength: 1.2 },
  /** How many passages an occurrence counts as, outside the body's ordinary ones. */
  passages: { opening: 1.5, aside: 0.15 },
  /** Up to `most` for being cited, and half of that at `half` citations. */
  citedBy: { most: 0.08, half: 5 },
  standing: { inForce: 1, appendix: 0.65, transitional: 0.4, obsolete: 0.4 },
  /** A document found by its own number scores the base, and this part of its ordinary score. */
  number: { base: 1.25, part: 0.25 },
};

/** What a passage counts for when one is chosen for the snippet, by whose words it is. */
export const VOICE = { finding: 1, other: 0.5, claim: 0.25 };

/** How the page of results is put together. */
export const PAGE = {
  /** Each result lowers the next of its kind, down to a floor that keeps other kinds' noise off deep pages. */
  nextOfKind: 0.95,
  leastKindFactor: 0.5,
  /** In place of `nextOfKind` for a kind of long documents. */
  nextOfLongKind: 0.7,
  /** What a kind is raised by when the question has its cue. */
  askedKind: 2,
  repeatedTitle: 0.6,
  /** Extra candidates of each kind, so that repeated titles can sink and a later page continues an earlier one. */
  spare: 20,
  /** The nth clause that the best article cites is raised by this, divided by n. */
  ground: 0.5,
  /** The article that the best article of an order carries out has at least this part of its score. */
  parentOfBest: 0.9,
  /** Sorted by date, the results are those with every word, or else those with this part of the best score. */
  leastOfBestByDate: 0.6,
  /** How many related documents a keyword search without hits offers. */
  mostRelated: 5,
  snippetWidth: { keyword: 80, question: 130 },
};
