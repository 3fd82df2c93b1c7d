import { hrefsOf, type ParsedPage } from "../../../formats/html/parse.ts";
import { readHtml } from "../../../formats/html/read.ts";
import type { EntryFiles } from "../../../model/entry.ts";
import { folderOf, isPage } from "../../../support/paths.ts";
import { NTA_LAYOUT } from "./layout.ts";

export interface Parts {
  pages: ParsedPage[];
  /** The paths of those that we could not fetch. */
  missing: string[];
}

/** Fetches the pages that carry a document on, and those that they link to in turn. */
export async function followParts(
  entry: EntryFiles,
  links: string[],
  isPart: (path: string) => boolean,
): Promise<Parts> {
  const parts: Parts = { pages: [], missing: [] };
  const paths = new Set(links);
  for (const path of paths) {
    if (!isUnlistedPage(entry, path) || !isPart(path)) continue;
    const file = await entry.part(path);
    const page = file && readHtml(file, NTA_LAYOUT);
    if (page) parts.pages.push(page);
    else parts.missing.push(path);
    for (const href of page ? hrefsOf(page) : []) paths.add(href);
  }
  return parts;
}

/** The unlisted pages in an entry's folder that its pages link to, and that are none of its parts. */
export function unfollowedLinks(entry: EntryFiles, pages: ParsedPage[], isPart: (path: string) => boolean): string[] {
  const folder = folderOf(entry.listed.path);
  const isLeft = (path: string): boolean => path.startsWith(folder) && isUnlistedPage(entry, path) && !isPart(path);
  return [...new Set(pages.flatMap(hrefsOf))].filter(isLeft);
}

/** A page that an index lists is a document of its own. */
function isUnlistedPage({ listed, listedPaths }: EntryFiles, path: string): boolean {
  return isPage(path) && path !== listed.path && !listedPaths.has(path);
}
