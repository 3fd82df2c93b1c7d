import type { Section, Stretch } from "../../model/sections.ts";

export const SECTION = {
  point: "ポイント",
  summary: "要旨",
  provisions: "参照条文",
  precedents: "参考判決・裁決",
  facts: "事実",
  law: "関係法令",
  issues: "争点",
  claims: "当事者の主張",
  taxpayer: "請求人の主張",
  office: "原処分庁の主張",
  recital: "審判所が引用した当事者の主張",
  finding: "当審判所の判断",
  appendix: "別紙",
} as const;

export const SECTIONS: Section[] = [
  { name: SECTION.point, voice: "finding" },
  { name: SECTION.summary, voice: "finding", aliases: ["裁決要旨", "裁決事例要旨"] },
  { name: SECTION.provisions, aliases: ["参照条文等"] },
  { name: SECTION.precedents, aliases: ["参考判決", "参考裁決"] },
  { name: SECTION.facts, includes: [SECTION.law] },
  { name: SECTION.law, aliases: ["関係法令等"] },
  { name: SECTION.issues },
  {
    name: SECTION.claims,
    voice: "claim",
    aliases: ["主張", "争点についての主張"],
    includes: [SECTION.taxpayer, SECTION.office],
  },
  { name: SECTION.taxpayer, voice: "claim", aliases: ["請求人らの主張"], includes: [SECTION.claims] },
  { name: SECTION.office, voice: "claim", includes: [SECTION.claims] },
  { name: SECTION.recital, voice: "claim" },
  { name: SECTION.finding, voice: "finding", aliases: ["判断", "審判所の判断"], includes: [SECTION.recital] },
  { name: SECTION.appendix },
];

const ASIDE = "(?:[(（](?:[^()（）]|[(（][^()（）]{1,9}[)）]){1,80}[)）])?";
const CLAIMS = new RegExp(
  `(?:旨|と|など|とおり|ように|ことを)、?[をもの]?、?(?:それぞれ|[縷る]々|るる)?主張(?:立証)?を?(?:する|し|、立証する)${ASIDE}[^、。]{0,14}[、。]`,
  "g",
);
const PARTY = /(?:請求人|原処分庁)[^、。]{0,12}[はも]/;
const SENTENCE_END = /(?<=。)(?![)）」])/;
const TRIBUNALS_ENDING = /(?:認められ(?:る|ない)|相当である|解される|理由がない|採用.{0,5}できない)。$/;

/** The tribunal repeats a claim before it answers it: 請求人は、…旨主張する。 A line is cut where the claim ends. */
export function recitalsIn(line: string): Stretch[] {
  const stretches: Stretch[] = [];
  let from = 0;
  for (const { 0: verb, index } of line.includes("主張") ? line.matchAll(CLAIMS) : []) {
    const end = index + verb.length;
    // A claim can run over several sentences, from the first that names a party.
    const sentences = line.slice(from, end).split(SENTENCE_END);
    const earliest = sentences.slice(0, -1).findLastIndex((each) => TRIBUNALS_ENDING.test(each)) + 1;
    const first = sentences.findIndex((each, at) => at >= earliest && PARTY.test(each));
    const claim = sentences.slice(first).join("");
    if (end - claim.length > from) stretches.push({ text: line.slice(from, end - claim.length) });
    stretches.push({ text: claim, section: SECTION.recital });
    from = end;
  }
  if (from < line.length) stretches.push({ text: line.slice(from) });
  return stretches;
}
