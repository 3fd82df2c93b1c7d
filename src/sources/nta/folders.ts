import type { Division } from "../../model/filing.ts";
import { isTax, TAXES, type Tax } from "../../model/taxes.ts";

// The folders in which the Agency files documents by tax.

/** An id that is a document's path from its tax folder on. */
export const FOLDER_ID = String.raw`[a-z][\w-]{0,60}(?:/[\w-]+)+`;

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
const FOLDER_TAXES = new Map<string, Tax[]>(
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

const FOLDER_NAMES: Record<string, string> = {
  "joto-sanrin": "譲渡所得・山林所得",
  shozei: "諸税",
  kansetsu: "間接税",
  tyousyu: "徴収",
  chosyu: "徴収",
  tsusoku: "国税通則法",
  tabako: "たばこ税",
  dengenkaihatsu: "電源開発促進税",
  "sisan/sozoku": "相続税",
  "sisan/hyoka": "財産評価",
  "shotoku/sochiho": "措置法（所得税）",
  "hojin/sochiho": "措置法（法人税）",
  "sozoku/sochiho": "措置法（相続税）",
  "kansetsu/sochiho": "措置法（間接税）",
  saigai: "災害を受けたら",
  fufuku: "課税に不服なとき",
  osirase: "国税のお知らせ",
  pdf: "PDF で掲載されているもの",
};

const headings = new Map<string, Division>();

export function folderHeading(taxonomy: string): Division {
  return headings.getOrInsertComputed(headOfficeSpelling(taxonomy), (label) => {
    const title = isTax(label) ? TAXES[label] : (FOLDER_NAMES[label] ?? label);
    return { label, title, names: title === TAXES.hyoka ? ["財産の評価"] : title.split("・") };
  });
}

export function headOfficeSpelling(taxonomy: string): string {
  return FOLDER_SPELLINGS.get(taxonomy) ?? taxonomy;
}

export function taxesOfFolder(taxonomy: string): Tax[] {
  const folder = headOfficeSpelling(taxonomy);
  return isTax(folder) ? [folder] : (FOLDER_TAXES.get(folder) ?? ["sonota"]);
}

/** For the kinds that have no folder for 贈与税, and file it under 相続税. */
export function taxesOfSharedFolder(taxonomy: string): Tax[] {
  return headOfficeSpelling(taxonomy) === "sozoku" ? ["sozoku", "zoyo"] : taxesOfFolder(taxonomy);
}
