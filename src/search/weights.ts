/** The constants of question ranking. docs/ranking.md says what they mean and how they were fitted. */
export const WEIGHTS = {
  // What a term of the question is worth, by what it is.
  pair: 1,
  compound: 0.4,
  loanword: 1.4,
  number: 0.8,
  loneKanji: 0.5,
  innerKanji: 0.15,
  kana: 0.3,
  expansion: 1,
  laterExpansion: 0.7,
  expansionPair: 0.2,
  // What an occurrence is worth, by where it stands.
  title: 3,
  place: 0.7,
  citingTitles: 1,
  opening: 0.5,
  aside: 0.1,
  // BM25's k1 and b.
  saturation: 1.6,
  lengthEffect: 0.6,
  rarityPower: 1,
  // What is added to a document's sum.
  bestPassage: 0.3,
  titleShare: 0.2,
  cited: 0.05,
  exact: 0.2,
  minorBook: 0.85,
};
