/** The constants of question ranking. docs/ranking.md says how they were fitted. */
export const WEIGHTS = {
  // What a term of the question is worth, by what it is. A word of two kanji is worth 1.
  innerPair: 0.75,
  loneKanji: 0.65,
  loanword: 0.9,
  number: 1.2,
  kana: 0.3,
  taxName: 0.7,
  expansion: 1,
  laterExpansion: 0.75,
  expansionPair: 0.2,
  /** The power of the number of an entry's terms by which each of them is divided. */
  expansionSpread: 0.75,
  // What an occurrence is worth, by where it stands. A passage of the text is worth 1.
  title: 4.5,
  place: 2,
  citingTitles: 2,
  opening: 0.5,
  aside: 0.1,
  // BM25's k1 and b.
  saturation: 2,
  lengthEffect: 0.55,
  // What raises or lowers a document as a whole.
  titleShare: 0.45,
  cited: 0.06,
  exact: 0.25,
  askedTax: 0.9,
  minorBook: 0.85,
  /** Index rows to read for one question, shared among its terms. A term with more says too little to be worth it. */
  budget: 70_000,
};
