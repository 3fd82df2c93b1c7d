import { hrefsOf } from "../../../formats/html/parse.ts";
import { readHtml } from "../../../formats/html/read.ts";
import type { SiteFile } from "../../../model/site.ts";
import { folderOf } from "../../../support/paths.ts";
import { NTA_LAYOUT } from "../pages/layout.ts";
import { BOOKS, contentsPath, isOnMenu } from "./books.ts";

/** Throws if a circular has moved. The Agency moves one to a new folder, sozoku to sozoku2, and leaves the old one standing. */
export function checkMenu(menu: SiteFile): string {
  const links = hrefsOf(readHtml(menu, NTA_LAYOUT));
  const moved = BOOKS.filter(isOnMenu).flatMap((book) => {
    const folder = folderOf(contentsPath(book));
    const stem = folder.replace(/(?:\d+|_new)?\/$/, "");
    const related = links.filter((href) => href.startsWith(stem) && !href.includes("/kaisei/"));
    if (related.some((href) => folderOf(href) === folder)) return [];
    return related.length > 0
      ? `${book.abbr}が ${folder} から ${related[0]} に移動しています`
      : `${book.abbr}（${folder}）へのリンクがありません`;
  });
  if (moved.length > 0) throw new Error(moved.join("。"));
  return "基本通達は元の場所にあります";
}
