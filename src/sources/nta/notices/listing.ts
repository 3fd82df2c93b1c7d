import type { Link } from "../../../formats/html/blocks.ts";
import { readHtml } from "../../../formats/html/read.ts";
import { firstDateIn } from "../../../japanese/dates.ts";
import { foldWidth } from "../../../japanese/fold.ts";
import type { Listed, Listing } from "../../../model/entry.ts";
import type { Collection } from "../../../model/kind.ts";
import type { SiteFile } from "../../../model/site.ts";
import { NTA_LAYOUT } from "../pages/layout.ts";
import { isEntry, LONGEST_LINE, listsNothing } from "../pages/listing.ts";
import { attachmentsIn } from "../pages/pdf-links.ts";

const OF_THE_PAST = /^過去分の/;
const LISTED_AS_PAST = "国税庁が「過去分」として掲載している旧版です。現在の取扱いは最新の版で確かめてください。";
const ABOLISHED = /(?:令和|平成|昭和)[\d元]{1,2}年\d{1,2}月\d{1,2}日廃止/;

/** What an index of notices lists, and what it says of each. It may list nothing but other kinds' pages. */
export function readNoticeIndex(file: SiteFile, collection: Collection): Listing {
  const page = readHtml(file, NTA_LAYOUT);
  const links = page.allBlocks.flatMap((block) => block.links);
  if (links.length === 0) throw listsNothing();
  const pdfTitles = new Map(attachmentsIn(page.allBlocks).map(({ href, title }) => [href, title]));
  const entries = new Map<string, Listed>();
  const subindexes = new Set<string>();
  for (const link of links) {
    const { href } = link;
    if (!isEntry(href, page, collection)) continue;
    if (collection.subindexes?.test(href)) subindexes.add(href);
    else if (!entries.has(href)) entries.set(href, entryOf(link, pdfTitles.get(href) ?? link.title, page.title));
  }
  return { entries: [...entries.values()], subindexes: [...subindexes] };
}

function entryOf({ href, title, line = title }: Link, label: string, indexTitle: string): Listed {
  const remarks = foldWidth(line.replace(title, " ").slice(0, LONGEST_LINE));
  // A date within a title is that of the circular which it explains. The notice's own stands apart, in brackets.
  const ownDate = /\((?:令和|平成|昭和)[^()]{4,10}日\)/.exec(foldWidth(title.slice(0, LONGEST_LINE)))?.[0];
  const date = firstDateIn(remarks.replace(ABOLISHED, "")) ?? firstDateIn(ownDate ?? "");
  const abolished = ABOLISHED.exec(remarks)?.[0];
  const isPast = OF_THE_PAST.test(indexTitle) || OF_THE_PAST.test(title);
  return {
    path: href,
    label: label.slice(0, LONGEST_LINE),
    ...(date && { date }),
    ...(abolished && { abolished }),
    ...(isPast && { superseded: LISTED_AS_PAST }),
  };
}
