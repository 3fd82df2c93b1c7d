import type { PageBlock } from "../../../formats/html/blocks.ts";
import type { ParsedPage } from "../../../formats/html/parse.ts";
import { readHtml } from "../../../formats/html/read.ts";
import { UnreadablePage } from "../../../formats/unreadable.ts";
import { firstDateIn } from "../../../japanese/dates.ts";
import type { Listed, Listing } from "../../../model/entry.ts";
import type { Collection } from "../../../model/kind.ts";
import type { SiteFile } from "../../../model/site.ts";
import { unlessEmpty } from "../../../support/arrays.ts";
import { LONGEST_HEADING } from "../circulars/outline.ts";
import { NTA_LAYOUT } from "./layout.ts";

/** Only this much of an index's line is looked at, so that a huge one costs no more than another. */
export const LONGEST_LINE = 1000;

/** What an index page lists, in its order. */
export function readIndex(file: SiteFile, collection: Collection): Listing {
  const page = readHtml(file, NTA_LAYOUT);
  const entries = new Map<string, Listed>();
  const subindexes = new Set<string>();
  let heading = "";
  let groups: string[] = [];
  for (const block of page.allBlocks) {
    if (block.block.type === "heading") heading = block.text;
    if (collection.hasHeadings) groups = groupsAfter(block, groups);
    for (const { href, title, line = "" } of block.links) {
      if (collection.subindexes?.test(href)) subindexes.add(href);
      else if (isEntry(href, page, collection)) {
        const entry = entries.getOrInsert(href, {
          path: href,
          label: labelOfLink(title, heading),
          place: unlessEmpty(groups),
        });
        entry.date ??= firstDateIn(line.slice(0, LONGEST_LINE));
      }
    }
  }
  if (entries.size + subindexes.size === 0) throw listsNothing();
  return { entries: [...entries.values()], subindexes: [...subindexes] };
}

/** Whether a link on an index leads to one of the collection's pages, other than an index. */
export function isEntry(href: string, index: ParsedPage, { lists, indexes }: Collection): boolean {
  return lists?.(href) === true && href !== index.path && !indexes.includes(href);
}

/** A link that says only こちら goes by the heading above it. */
export function labelOfLink(title: string, heading: string, words = title): string {
  return (title.endsWith("こちら") ? heading : words).slice(0, LONGEST_LINE);
}

export function listsNothing(): UnreadablePage {
  return new UnreadablePage("目次・索引に文書へのリンクがありません");
}

/** Below the tax, an index of articles or cases has headings, or lines in brackets, and below those lines with ●. */
function groupsAfter({ block, text, links, centered }: PageBlock, groups: string[]): string[] {
  if (block.type === "heading" && block.level <= 2) return [];
  if (links.length > 0 || centered || text.length > LONGEST_HEADING) return groups;
  const [, bracketed, remark = ""] = /^[（(](.+)[）)](\s*※.*)?$/.exec(text) ?? [];
  if (bracketed || block.type === "heading") return [bracketed ? bracketed + remark : text];
  const minor = /^●\s*(.+)$/.exec(text)?.[1];
  return minor ? [...groups.slice(0, 1), minor] : groups;
}
