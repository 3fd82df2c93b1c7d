import type { Identity } from "../../../model/document.ts";
import { folderOf, isPage } from "../../../support/paths.ts";

// Where the Agency files its single circulars and its 情報, both of which this folder calls notices.

export const CIRCULARS_ROOT = "/law/tsutatsu/kobetsu/";
export const INFORMATION_ROOT = "/law/joho-zeikaishaku/";

/** The tax folders of both kinds, as `taxonomy` spells them. */
export const NOTICE_TAXONOMIES =
  "shotoku gensen joto-sanrin sozoku hyoka hojin shohi kansetsu inshi hotei chosyu sonota".split(" ");

/** A notice's id is its path from the tax folder on, and a first page stands for its folder. */
export function identifyNotice(path: string): Identity {
  const place = path.replace(/^\/(?:law\/(?:tsutatsu\/(?:kobetsu\/)?|joho-zeikaishaku\/)?)?/, "");
  const folders = folderOf(place).split("/");
  const isFirstPage = /(?:\/index|\d[^/]*(?:\/[a-z]+)?\/01)\.html?$/.test(place);
  const folder = folderOf(place).slice(0, -1);
  return {
    docId: isFirstPage ? folder : place.replace(/\.\w+$/, ""),
    taxonomy: folders.findLast((each) => NOTICE_TAXONOMIES.includes(each)) ?? "sonota",
    alias: isPage(path) && !isFirstPage && /\d/.test(folder) ? folder : undefined,
  };
}
