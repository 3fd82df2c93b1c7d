/** The one vocabulary of `--tax`, with the names that are accepted for it too. */
export const TAXES = {
  shotoku: "所得税",
  gensen: "源泉所得税",
  joto: "譲渡所得",
  sozoku: "相続税",
  zoyo: "贈与税",
  hyoka: "財産評価",
  hojin: "法人税",
  shohi: "消費税",
  inshi: "印紙税",
  hotei: "法定調書",
  choshu: "徴収",
  sonota: "その他",
} as const;

export type Tax = keyof typeof TAXES;

/** The taxes whose name a question is searched for as one word. */
export const TAX_NAMES = [TAXES.shohi, TAXES.hojin, TAXES.shotoku, TAXES.sozoku, TAXES.zoyo, TAXES.inshi];

export function isTax(name: string): name is Tax {
  return Object.hasOwn(TAXES, name);
}
