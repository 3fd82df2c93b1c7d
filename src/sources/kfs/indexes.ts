import { headingLevelOf, isTitle } from "../../formats/html/blocks.ts";
import { hrefsOf, type ParsedPage } from "../../formats/html/parse.ts";
import { UnreadablePage } from "../../formats/unreadable.ts";
import { firstDateIn } from "../../japanese/dates.ts";
import { foldWidth } from "../../japanese/fold.ts";
import type { Listed, Listing } from "../../model/entry.ts";
import type { SiteFile } from "../../model/site.ts";
import { pageOf } from "./page.ts";
import { DECISION, SUMMARY_LIST, TAX_INDEX, TOPIC, VOLUME, VOLUME_LIST } from "./paths.ts";
import { isDateLine, summariesOn } from "./summaries.ts";

export function readIndex(file: SiteFile): Listing {
  const { path } = file;
  const page = pageOf(file);
  if (path === VOLUME_LIST) return { entries: [], subindexes: volumesOn(page) };
  if (path === SUMMARY_LIST) return { entries: [], subindexes: linksTo(TAX_INDEX, page, "税目") };
  if (VOLUME.test(path)) return { entries: decisionsOn(page), subindexes: [] };
  if (TAX_INDEX.test(path)) {
    const entries = topicsOn(page);
    return { entries, subindexes: entries.map((topic) => topic.path) };
  }
  // A decision does not link to its 要旨, so a topic is read as an index too, to learn whose 要旨 it has.
  const decisions = summariesOn(page).flatMap(({ decision }) => decision ?? []);
  return { entries: [], subindexes: [], isPartOf: decisions };
}

export function checkTaxList(file: SiteFile): string {
  return `${readIndex(file).subindexes.length} 税目が載っています`;
}

function linksTo(pattern: RegExp, page: ParsedPage, what: string): string[] {
  const paths = [...new Set(hrefsOf(page).filter((href) => pattern.test(href)))];
  if (paths.length === 0) throw new UnreadablePage(`${what}へのリンクがありません`);
  return paths;
}

/** Volumes are numbered without a gap, so their numbers say how many there should be. */
function volumesOn(page: ParsedPage): string[] {
  const paths = linksTo(VOLUME, page, "裁決事例集");
  const numbers = paths.map((path) => Number(/\d+/.exec(path)?.[0])).sort((a, b) => a - b);
  refuseFewer(paths.length, (numbers.at(-1) as number) - (numbers[0] as number) + 1, "裁決事例集");
  return paths;
}

/** An entry is its link, then its title if it has one, then its date. */
function decisionsOn(page: ParsedPage): Listed[] {
  const entries = new Map<string, Listed>();
  let [tax, category, dates] = ["", "", 0];
  let open: Listed | undefined;
  for (const block of page.blocks) {
    const { text, links } = block;
    const paths = links.map(({ href }) => href).filter((href) => DECISION.test(href));
    if (headingLevelOf(block) === 2) [tax, category] = [text, ""];
    else if (headingLevelOf(block) > 2) category = text.replace(/^[(（](.*)[)）]$/, "$1");
    if (headingLevelOf(block) > 0) open = undefined;
    for (const path of paths) {
      open = { path, label: "", place: [tax, category] };
      if (!entries.has(path)) entries.set(path, open);
    }
    if (isDateLine(text)) {
      dates++;
      if (open) open.date = firstDateIn(text);
    } else if (open && paths.length === 0 && !open.date) open.label += text.replaceAll("\n", "");
  }
  if (entries.size === 0) throw new UnreadablePage("裁決へのリンクがありません");
  refuseFewer(entries.size, dates, "裁決");
  return [...entries.values()];
}

/** Some taxes have no 要旨. Where there are any, each link is followed by their number. */
function topicsOn(page: ParsedPage): Listed[] {
  const tax = page.blocks.find(isTitle)?.text ?? page.title;
  const topics: Listed[] = [];
  let counts = 0;
  for (const { text, links } of page.blocks) {
    const count = /\((\d+)件\)/.exec(foldWidth(text))?.[1];
    const own = links.filter(({ href }) => TOPIC.test(href));
    if (Number(count) > 0) counts++;
    for (const { href, title } of own)
      topics.push({
        path: href,
        label: title,
        place: [tax],
        ...(own.length === 1 && count && { count: Number(count) }),
      });
  }
  refuseFewer(topics.length, counts, "要旨のページ");
  return topics;
}

/** Markup that we do not know must not pass for a short list. */
export function refuseFewer(found: number, expected: number, what: string): void {
  if (found * 2 <= expected && found < expected)
    throw new UnreadablePage(`${what}が ${expected} 件あるはずのところ、${found} 件しか読み取れません`);
}
