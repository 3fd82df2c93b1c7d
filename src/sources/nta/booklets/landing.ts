import { readHtml } from "../../../formats/html/read.ts";
import { foldWidthAndSpaces } from "../../../japanese/fold.ts";
import type { Listed, Listing } from "../../../model/entry.ts";
import type { SiteFile } from "../../../model/site.ts";
import { isPage, isPdf } from "../../../support/paths.ts";
import { NTA_LAYOUT } from "../pages/layout.ts";
import { latestEditionIn } from "./edition.ts";
import type { Whereabouts } from "./table.ts";

/** Old editions, extracts and companions stand beside the booklet under much the same name. */
const NOT_THE_BOOKLET =
  /下線|変更箇所|改訂箇所|新旧|正誤|過去|旧版|のみ|抜粋|目次|改訂について|改訂の(?:概要|内容)|英語|English/;
const OLD_EDITIONS = /過去|旧版/;

/** The link to the current edition. A page that has none is listed itself, so that the lack is reported. */
export function readLanding(file: SiteFile, { landings, via, link, file: ending }: Whereabouts): Listing {
  const mayLeadOn = via !== undefined && landings.some((path) => file.path === path);
  const pattern = new RegExp(mayLeadOn ? via : link);
  const found: Listed[] = [];
  let heading = "";
  for (const { block, text, links } of readHtml(file, NTA_LAYOUT).allBlocks) {
    if (block.type === "heading") heading = text;
    for (const { href, title, before = "", line = "" } of OLD_EDITIONS.test(heading) ? [] : links) {
      if (!href.startsWith("/") || !(isPdf(href) || (mayLeadOn && isPage(href)))) continue;
      // The link's own words can be just the file's size.
      const isKnown = ending !== undefined && href.endsWith(ending);
      const label = [title, before + title, links.length === 1 ? line : ""].find((each) =>
        pattern.test(foldWidthAndSpaces(each)),
      );
      const words = label ?? (isKnown ? before + title : undefined);
      if (words === undefined || NOT_THE_BOOKLET.test(foldWidthAndSpaces(words))) continue;
      const date = latestEditionIn(words)?.month ?? (links.length === 1 ? latestEditionIn(line)?.month : undefined);
      found[isKnown ? "unshift" : "push"]({ path: href, label: words.slice(-300), date });
    }
  }
  const [current = { path: file.path, label: "" }] = currentAmong(found);
  const leadsOn = found.length > 0 && !isPdf(current.path);
  return leadsOn ? { entries: [], subindexes: [current.path] } : { entries: [current], subindexes: [] };
}

/** The first link, unless a later one says that it is newer. Pages list the newest first. */
function currentAmong(links: Listed[]): Listed[] {
  const [first] = links;
  return first ? [links.reduce((best, each) => (best.date && (each.date ?? "") > best.date ? each : best), first)] : [];
}

/** Of what several landing pages gave, the one PDF, or else the pages that are dead or lack it. */
export function currentOfLandings(entries: Listed[]): Listed[] {
  const pdfs = entries.filter(({ path }) => isPdf(path));
  return pdfs.length > 0 ? currentAmong(pdfs) : entries;
}
