import { fold } from "../text/fold.ts";
import { plainSpelling } from "../text/spelling.ts";
import { type Expansion, expansionsIn } from "../text/thesaurus.ts";
import { WORD_BREAK } from "../text/tokens.ts";
import { WEIGHTS } from "./weights.ts";

export interface QuestionTerm {
  /** Folded. */
  text: string;
  weight: number;
  /** Whether the asker wrote it, as a word or part of one. A question with too few of these found is nonsense. */
  isEvidence: boolean;
  /** How many characters of a title it accounts for. */
  span: number;
}

const RUN =
  /([\u4e00-\u9fff々]+)|([ァ-ヴ][ァ-ヴー]+|[a-z]{2,}(?:-[a-z]+)*|[a-z]-[a-z]+)|(\d[\d,.]*[万億千]?[円年歳%割泊日月人分]?)|([ぁ-んー]{3,})/g;
const PARTICLES =
  /^(?:から|まで|では|には|とは|って|[のにはをがでともへや])|(?:から|まで|など|では|には|とは|って|[のにはをがでともへや])$/g;
const GRAMMAR =
  /ます|ませ|です|でし|した|して|する|され|いる|ある|あり|なる|なり|ない|いい|よい|たい|たら|れる|どう|どの|どれ|どん|いく|いつ|くだ|でき|こと|もの|とき|つい|かか|なっ|った|って|けど|かな|んだ/;
// Words of asking, which say nothing of the subject.
const ASKING = /場合|教えて|必要|大丈夫|方法|取扱(?:い)?|何番|番号は|規定|定め|知り|下さい|通達|タックスアンサー/g;
const MOST_TERMS = 96;

/** The weighted terms of a question: pairs of kanji, whole words, and the Agency's words for everyday ones. */
export function termsOf(question: string): { terms: QuestionTerm[]; expansions: Expansion[] } {
  const text = plainSpelling(fold(question.toWellFormed()));
  const terms = new Map<string, QuestionTerm>();
  const add = (term: string, weight: number, span = 0, isEvidence = false): void => {
    const known = terms.get(term);
    if (weight > (known?.weight ?? 0))
      terms.set(term, { text: term, weight, span, isEvidence: isEvidence || Boolean(known?.isEvidence) });
  };
  const subject = text.replace(ASKING, " ");
  for (const [, kanji, word, number, kana] of (/[\u4e00-\u9fffァ-ヴa-z]/.test(subject) ? subject : text).matchAll(
    RUN,
  )) {
    if (word) add(word, WEIGHTS.loanword, word.length, true);
    if (number && number.length > 1) add(number, WEIGHTS.number, number.length);
    if (kana && !GRAMMAR.test(kana)) {
      const noun = kana.replace(PARTICLES, "");
      if (noun.length >= 3) add(noun, WEIGHTS.kana, noun.length, true);
    }
    if (!kanji) continue;
    if (kanji.length >= 3) add(kanji, WEIGHTS.compound);
    for (const pair of pairsOf(kanji)) add(pair, WEIGHTS.pair, kanji.length / (kanji.length - 1), true);
    for (const char of kanji)
      add(char, kanji.length === 1 ? WEIGHTS.loneKanji : WEIGHTS.innerKanji, kanji.length === 1 ? 1 : 0);
  }
  const expansions = expansionsIn(text);
  for (const expansion of expansions) {
    for (const [rank, target] of expansion.terms.entries()) {
      const weight = WEIGHTS.expansion * (rank === 0 ? 1 : WEIGHTS.laterExpansion);
      for (const part of plainSpelling(fold(target)).split(WORD_BREAK).filter(Boolean)) {
        add(part, weight, part.length);
        for (const [kanji] of part.matchAll(/[\u4e00-\u9fff]{2,}/g))
          for (const pair of pairsOf(kanji)) add(pair, weight * WEIGHTS.expansionPair);
      }
    }
  }
  return { terms: [...terms.values()].sort((a, b) => b.weight - a.weight).slice(0, MOST_TERMS), expansions };
}

function pairsOf(kanji: string): string[] {
  return Array.from({ length: kanji.length - 1 }, (_, at) => kanji.slice(at, at + 2));
}
