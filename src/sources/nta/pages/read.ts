import { glanceOf, hrefsOf } from "../../../formats/html/parse.ts";
import { readHtml } from "../../../formats/html/read.ts";
import { UnreadablePage } from "../../../formats/unreadable.ts";
import type { Identity } from "../../../model/document.ts";
import type { EntryFiles, Reading } from "../../../model/entry.ts";
import type { Glance, SiteFile } from "../../../model/site.ts";
import { unlessEmpty } from "../../../support/arrays.ts";
import { folderOf, isPdf } from "../../../support/paths.ts";
import { readCase, readTaxAnswer } from "./articles.ts";
import { pdfOnly } from "./content.ts";
import { NTA_LAYOUT } from "./layout.ts";
import { readLetter, readRuling } from "./letters.ts";
import { followParts, unfollowedLinks } from "./parts.ts";

const LAYOUTS = { article: readTaxAnswer, case: readCase, ruling: readRuling, letter: readLetter };

/** How a kind is read whose every entry is one document. */
export interface PageRules {
  layout: keyof typeof LAYOUTS;
  identify(path: string): Identity;
  /** Whether a link in the document at `entry` leads to one of its chapters or appendices. */
  hasPart(entry: string, path: string, listedPaths: ReadonlySet<string>): boolean;
}

export async function readDocument(entry: EntryFiles, { layout, identify, hasPart }: PageRules): Promise<Reading> {
  const { collection, listed, listedPaths } = entry;
  const identity = { kind: collection.kind, ...identify(listed.path), path: listed.path };
  if (isPdf(listed.path)) return { documents: [{ ...identity, content: pdfOnly(listed) }] };
  // A folder beside the document's own belongs to another document if that is listed.
  const isAnothers = (path: string): boolean =>
    !path.startsWith(folderOf(listed.path)) && listedPaths.values().some((each) => folderOf(each) === folderOf(path));
  const isPart = (path: string): boolean => hasPart(listed.path, path, listedPaths) && !isAnothers(path);
  const page = readHtml(await entry.file(), NTA_LAYOUT);
  const parts = await followParts(entry, hrefsOf(page), isPart);
  const content = LAYOUTS[layout](page, parts.pages, listed);
  if (content.blocks.length === 0) throw new UnreadablePage("題名のほかに本文がありません");
  if (parts.missing.length > 0) content.missingParts = parts.missing;
  const unfollowed = unlessEmpty(unfollowedLinks(entry, [page, ...parts.pages], isPart));
  return { documents: [{ ...identity, content }], unfollowed };
}

export function glanceAt(file: SiteFile): Glance {
  return glanceOf(readHtml(file, NTA_LAYOUT));
}
