import { isTax, type Tax } from "../../model/taxes.ts";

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
