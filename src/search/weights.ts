/** The constants of question ranking. docs/ranking.md says what they mean and how they were fitted. */
export const WEIGHTS = {
  // What a term of the question is worth, by what it is.
  pair: 1,
  compound: 0.2,
  loanword: 1.4,
  number: 1.3,
  loneKanji: 1,
  innerKanji: 0.4,
  kana: 0.3,
  expansion: 1,
  laterExpansion: 0.6,
  expansionPair: 0.2,
  // What an occurrence is worth, by where it stands.
  title: 4.5,
  place: 2,
  citingTitles: 2,
  opening: 0.5,
  aside: 0.1,
  // BM25's k1 and b.
  saturation: 2,
  lengthEffect: 0.6,
  rarityPower: 1,
  // What is added to a document's sum.
  bestPassage: 0.15,
  titleShare: 0.3,
  cited: 0.04,
  exact: 0.2,
  minorBook: 0.85,
};
