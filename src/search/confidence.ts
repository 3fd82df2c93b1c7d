import notCollected from "../../data/not-collected.tsv" with { type: "text" };
import { fold } from "../japanese/fold.ts";
import type { Candidates } from "./candidates.ts";
import { CONFIDENCE } from "./weights.ts";

export interface Confidence {
  level: "good" | "weak";
  /** A subject of the question that none of our sources deals with. */
  notCollected?: { subject: string; office: string };
  isInEnglish?: boolean;
}

const NATIONAL_TAX =
  /国税|税務|税法|通達|確定申告|控除|損金|益金|経費|非課税|課税(?!証明)|償却|資本的支出|差押|滞納|加算税|延滞税|更正|酒/;

/** Whether the first results are likely to answer the question, by how much of it they have. */
export function confidenceIn(
  { cited, words, terms, question }: Candidates,
  text: string,
  ranked: number[],
): Confidence {
  const folded = fold(text);
  if (cited.size > 0) return { level: "good" };
  const isInEnglish = !/[\p{sc=Han}ぁ-ヶ]/u.test(folded) && /[a-z]{2}\s+[a-z]/.test(folded) && words.ids.length === 0;
  const outside = subjectOutside(folded);
  const firstIds = ranked.slice(0, CONFIDENCE.results);
  const share = Math.max(0, ...firstIds.map((id) => terms.shareOf(id)));
  const hasEveryWord = firstIds.some((id) => words.ids.includes(id));
  const isOfOurTaxes = Object.keys(question.taxes).length > 0 || NATIONAL_TAX.test(folded);
  const { leastShare } = CONFIDENCE;
  const ofOutside = isOfOurTaxes ? leastShare.bothSubjects : leastShare.otherSubject;
  const ofInside = isOfOurTaxes ? leastShare.nationalTax : leastShare.noSubject;
  const least = outside ? ofOutside : hasEveryWord ? 0 : ofInside;
  const isGood = firstIds.length > 0 && !isInEnglish && share >= least;
  return isGood ? { level: "good" } : { level: "weak", notCollected: outside, isInEnglish };
}

function subjectOutside(question: string): Confidence["notCollected"] {
  for (const line of notCollected.split(/\r?\n/)) {
    const [subject = "", office = "", words] = line.split("\t");
    if (words?.split("|").some((word) => question.includes(fold(word)))) return { subject, office };
  }
  return undefined;
}
