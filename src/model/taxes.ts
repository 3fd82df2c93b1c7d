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

/** Regional bureaus spell some tax folders their own way. */
export const FOLDER_SPELLINGS = new Map<string, string>(
  Object.entries({
    souzoku: "sozoku",
    zouyo: "zoyo",
    inshi_sonota: "inshi",
    gensenshotoku: "gensen",
    joto_sanrin: "joto-sanrin",
  }),
);

/** Folders that are not named after one tax. */
export const FOLDER_TAXES = new Map<string, Tax[]>(
  Object.entries({
    "joto-sanrin": ["joto"],
    shozei: ["inshi", "sonota"],
    kansetsu: ["inshi", "sonota"],
    "kansetsu/sochiho": ["inshi", "sonota"],
    tyousyu: ["choshu"],
    chosyu: ["choshu"],
    tsusoku: ["choshu"],
    "sisan/sozoku": ["sozoku", "zoyo"],
    "sisan/hyoka": ["hyoka"],
    "shotoku/sochiho": ["shotoku", "gensen", "joto"],
    "hojin/sochiho": ["hojin"],
    "sozoku/sochiho": ["sozoku", "zoyo"],
  }),
);

export function headOfficeSpelling(taxonomy: string): string {
  return FOLDER_SPELLINGS.get(taxonomy) ?? taxonomy;
}
