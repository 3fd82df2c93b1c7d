import type { Tax } from "../model/taxes.ts";

// Most subjects come up under several taxes, and a question shows which it means by these words.
// Naming a tax counts in full; speaking as a company or as a sole trader counts for less.
const CUES: [RegExp, Partial<Record<Tax, number>>][] = [
  [/消費税|消基通|インボイス|仕入れ?税額控除|課税(?:仕入|売上)|免税事業者|簡易課税|軽減税率|不課税/, { shohi: 1 }],
  [/法人税|法基通|損金|益金/, { hojin: 1 }],
  [/相続税|相基通|小規模宅地/, { sozoku: 1, hyoka: 0.8, zoyo: 0.4 }],
  [/贈与税|みなし贈与/, { zoyo: 1, sozoku: 0.4, hyoka: 0.4 }],
  [/印紙|印基通/, { inshi: 1 }],
  [/源泉|年末調整|給与課税|天引/, { gensen: 1, shotoku: 0.4 }],
  [/所得税|所基通|確定申告/, { shotoku: 0.7, gensen: 0.5, joto: 0.5 }],
  [/譲渡所得|売却益/, { joto: 0.8, shotoku: 0.5 }],
  [/評価|評基通|路線価/, { hyoka: 0.6 }],
  [/相続|遺産|遺族/, { sozoku: 0.5, hyoka: 0.4 }],
  [/贈与/, { zoyo: 0.5 }],
  [/滞納|徴基通|通基通|差し?押/, { choshu: 0.8 }],
  [/会社(?!員|を辞)|法人|当社|弊社|自社|決算|[前今当来翌]期|事業年度|資本金/, { hojin: 0.5, gensen: 0.25 }],
  [/個人事業|フリーランス|自営|必要経費|事業所得|商売|副業/, { shotoku: 0.5 }],
];

/** From 0 to 1 for each tax that a folded question points to. */
export function taxesAskedAbout(question: string): Partial<Record<Tax, number>> {
  const asked: Partial<Record<Tax, number>> = {};
  for (const [cue, taxes] of CUES) {
    if (!cue.test(question)) continue;
    for (const [tax, strength] of Object.entries(taxes) as [Tax, number][])
      asked[tax] = Math.max(asked[tax] ?? 0, strength);
  }
  return asked;
}
