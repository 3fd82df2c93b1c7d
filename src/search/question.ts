import { fold } from "../japanese/fold.ts";
import { plainSpelling, spellingOf } from "../japanese/spelling.ts";
import { type Expansion, expansionsIn, wordsOfTerm } from "../japanese/thesaurus.ts";
import { TAX_NAMES, type Tax } from "../model/taxes.ts";
import type { Form } from "./lookup.ts";
import { taxesAskedAbout } from "./tax-cues.ts";
import { CANDIDATES, TERM } from "./weights.ts";

export interface QuestionTerm extends Form {
  weight: number;
  /** How many characters of a title it accounts for. */
  span: number;
  /** It is the asker's own and the thesaurus does not know it, so if no document has it, every share falls. */
  mustOccur: boolean;
  /** It is only two kanji out of a longer word. */
  isFragment: boolean;
}

export interface Question {
  terms: QuestionTerm[];
  expansions: Expansion[];
  taxes: Partial<Record<Tax, number>>;
  /** Unless some document has this share of the terms, the question is about something else. */
  leastShare: number;
  /** It speaks of 附則 or of a transitional rule. */
  asksForTransition: boolean;
}

const RUN =
  /([\u4e00-\u9fff々]+)|([ァ-ヴ][ァ-ヴー]+|[a-z]{2,}(?:-[a-z]+)*|[a-z]-[a-z]+)|(\d[\d,.]*[万億千]?[円年歳%割泊日月人分]?)|([ぁ-んー]{3,})/g;
const PARTICLES =
  /^(?:から|まで|では|には|とは|って|[のにはをがでともへや])|(?:から|まで|など|では|には|とは|って|[のにはをがでともへや])$/g;
const GRAMMAR =
  /ます|ませ|です|でし|した|して|する|され|いる|ある|あり|なる|なり|ない|いい|よい|たい|たら|れる|どう|どの|どれ|どん|いく|いつ|くだ|でき|こと|もの|とき|つい|かか|なっ|った|って|けど|かな|んだ/;
// Words of asking, which say nothing of the subject.
const ASKING =
  /場合|教えて|必要(?!経費)|大丈夫|方法|取扱い?|何番|番号は|規定|定め|知りた|下さい|(?:基本)?通達|[所法消相評印徴通]基通|タックスアンサー|税金|税務上/g;
const TRANSITION = /付則|経過(?:措置|規定|的)|施行期?日|2割特例|二割特例/;
const TAX_NAME = new RegExp(`(?:${TAX_NAMES.join("|")})(?![\u4e00-\u9fff])`, "g");
// A question that speaks of tax or money gets even loose matches. Any other must match well.
const MONEY_TALK = /[税費金円払]|控除|申告|所得|給与|収入|保険|相続|贈与|評価|償却|売上|仕入/;

/** The weighted terms of a question: pairs of kanji, whole words, and the Agency's words for everyday ones. */
export function readQuestion(question: string): Question {
  const folded = fold(question.toWellFormed());
  const text = plainSpelling(folded);
  const expansions = expansionsIn(text);
  const terms = new Map<string, Omit<QuestionTerm, "spelling">>();
  const add = (
    term: string,
    weight: number,
    { span = term.length, isTyped = false, isFragment = false } = {},
  ): void => {
    const known = terms.get(term);
    const mustOccur = isTyped && !expansions.some(({ word }) => word.includes(term));
    if (!known) terms.set(term, { text: term, weight, span, mustOccur, isFragment });
    else known.weight = Math.max(known.weight, weight);
  };
  const subject = text.replace(ASKING, " ").replace(TAX_NAME, " ");
  const hasSubject = /[\u4e00-\u9fffァ-ヴa-z]/.test(subject);
  for (const [, kanji, word, number, kana] of (hasSubject ? subject : text).matchAll(RUN)) {
    const noun = kana && !GRAMMAR.test(kana) ? kana.replace(PARTICLES, "") : "";
    if (word) add(word, TERM.loanword, { isTyped: true });
    if (number && number.length > 1) add(number, TERM.number);
    if (noun.length >= 3) add(noun, TERM.kana, { isTyped: true });
    if (!kanji) continue;
    if (kanji.length === 1) add(kanji, TERM.loneKanji);
    const isFragment = kanji.length > 2;
    const span = kanji.length / (kanji.length - 1);
    for (const pair of pairsOf(kanji))
      add(pair, isFragment ? TERM.innerPair : TERM.twoKanjiWord, { span, isTyped: true, isFragment });
  }
  for (const name of hasSubject ? (text.match(TAX_NAME) ?? []) : []) add(name, TERM.taxName);
  for (const expansion of expansions) {
    const share = TERM.expansion / expansion.terms.length ** TERM.expansionSpread;
    for (const [rank, target] of expansion.terms.entries()) {
      const weight = share * (rank === 0 ? 1 : TERM.laterExpansion);
      for (const part of wordsOfTerm(target)) {
        add(part, weight);
        for (const [kanji] of part.length > 2 ? part.matchAll(/[\u4e00-\u9fff]{2,}/g) : []) {
          for (const pair of pairsOf(kanji)) add(pair, weight * TERM.expansionPair, { span: 0, isFragment: true });
        }
      }
    }
  }
  const taxes = taxesAskedAbout(folded);
  const { taxOrMoney, thesaurusWord, anythingElse } = CANDIDATES.leastShare;
  const leastShare =
    MONEY_TALK.test(text) || Object.keys(taxes).length > 0
      ? taxOrMoney
      : expansions.length > 0
        ? thesaurusWord
        : anythingElse;
  const heaviest = [...terms.values()]
    .sort((a, b) => b.weight - a.weight)
    .slice(0, CANDIDATES.mostTerms)
    .map((term) => ({ ...term, spelling: spellingOf(term.text) }));
  return { terms: heaviest, expansions, taxes, leastShare, asksForTransition: TRANSITION.test(text) };
}

function pairsOf(kanji: string): string[] {
  return Array.from({ length: kanji.length - 1 }, (_, at) => kanji.slice(at, at + 2));
}
