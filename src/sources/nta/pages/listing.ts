import { type PageBlock, paragraphBlock } from "../../../formats/html/blocks.ts";
import type { ParsedPage } from "../../../formats/html/parse.ts";
import { readHtml } from "../../../formats/html/read.ts";
import { UnreadablePage } from "../../../formats/unreadable.ts";
import { firstDateIn } from "../../../japanese/dates.ts";
import { foldNumbers } from "../../../japanese/fold.ts";
import type { Book } from "../../../model/book.ts";
import type { Listed, Listing } from "../../../model/entry.ts";
import type { Collection } from "../../../model/kind.ts";
import type { SiteFile } from "../../../model/site.ts";
import { sumOf, unlessEmpty } from "../../../support/arrays.ts";
import { coverPath } from "../circulars/books.ts";
import { NUMBER_FORMS, pageScope } from "../circulars/clause-number.ts";
import { liquorPlaces } from "../circulars/liquor.ts";
import { divisionLevel, LONGEST_HEADING, Outline } from "../circulars/outline.ts";
import { abolitionIn } from "./abolition.ts";
import { NTA_LAYOUT } from "./layout.ts";

const SHORTEST_PREFACE = 200;
const NOTICE_WITHIN = 3;
const LONGEST_LINE = 1000;

/** What an index page lists, in its order. */
export function readIndex(file: SiteFile, source: Collection): Listing {
  const page = readHtml(file, NTA_LAYOUT);
  const entries = new Map<string, Listed>();
  const subindexes = new Set<string>();
  const scopes = new Map<Listed, Set<string>>();
  const outline = new Outline();
  let heading = "";
  let groups: string[] = [];
  for (const block of source.book ? page.allBlocks.flatMap(linesOf) : page.allBlocks) {
    if (block.block.type === "heading") heading = block.text;
    if (source.book && divisionLevel(block.text) !== undefined) outline.enter(block.text);
    if (source.hasHeadings) groups = groupsAfter(block, groups);
    for (const { href, title, line } of block.links) {
      if (source.subindexes?.test(href)) subindexes.add(href);
      else if (source.lists?.(href) && href !== page.path && !source.indexes.includes(href)) {
        // A covering letter names its 別紙 within sentences.
        const ownLabel = source.book && !source.book.cover ? block.text : title;
        const label = /こちら$/.test(title) ? heading : ownLabel;
        const entry = entries.get(href) ?? {
          path: href,
          label: label.slice(0, LONGEST_LINE),
          place: source.book ? outline.place : unlessEmpty(groups),
        };
        if (!source.book) entry.date ??= firstDateIn(line?.slice(0, LONGEST_LINE) ?? "");
        entries.set(href, entry);
        const scope = source.book && scopeOf(block, outline, source.book);
        if (scope) scopes.set(entry, (scopes.get(entry) ?? new Set<string>()).add(scope));
      }
    }
  }
  for (const [entry, own] of scopes) entry.scopes = [...own];
  if (entries.size + subindexes.size === 0) throw new UnreadablePage("目次・索引に文書へのリンクがありません");
  const preface = source.book ? sumOf(prefaceOf(page), ({ text }) => text.length) : 0;
  const cover = (source.book && coverPath(source.book)) ?? (preface >= SHORTEST_PREFACE && page.path);
  if (cover) entries.set(cover, { path: cover, label: "前文" });
  if (source.book) addWhatContentsSay([...entries.values()], page, source.book);
  return { entries: [...entries.values()], subindexes: [...subindexes] };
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

/** The pages of an abolished book do not say so themselves, and those on 酒税 do not say which 編 they are in. */
function addWhatContentsSay(entries: Listed[], page: ParsedPage, { numbering }: Book): void {
  const abolished = page.blocks
    .slice(0, NOTICE_WITHIN)
    .map(({ text }) => abolitionIn(text))
    .find(Boolean);
  const places = numbering === "liquor" ? liquorPlaces(page.allBlocks.flatMap(linesOf)) : undefined;
  for (const entry of entries) {
    if (abolished) entry.abolished = abolished;
    if (places) entry.place = places.get(entry.path);
  }
}

/** Splits a block that links to several pages into lines, so that each link gets its own line as its label. */
function linesOf(block: PageBlock): PageBlock[] {
  if (block.links.length < 2) return [block];
  const lines = block.text.split("\n").map((text): PageBlock => ({ ...paragraphBlock(text), links: [] }));
  let at = 0;
  for (const link of block.links) {
    const start = link.title.slice(0, 8).split(" ")[0] ?? "";
    const nearby = lines.slice(at, at + 20);
    const isOn = ({ text, links }: PageBlock): boolean =>
      text.slice(0, LONGEST_LINE).includes(start) && links.at(-1)?.title !== link.title;
    at += Math.max(0, nearby.findIndex(isOn));
    lines[at]?.links.push(link);
  }
  return lines;
}

/** Some books print their covering letter above the table of contents. */
export function prefaceOf({ allBlocks }: ParsedPage): PageBlock[] {
  const end = allBlocks.findIndex(({ text, links }) => divisionLevel(text) !== undefined || links.length > 0);
  return allBlocks.slice(0, Math.max(0, end));
}

/** The leading part of the clause numbers on the page that a line of the contents links to. */
function scopeOf(block: PageBlock, outline: Outline, { numbering }: Book): string | undefined {
  const namesClause = numbering === "article" || numbering === "running";
  const number =
    namesClause && new RegExp(`^${NUMBER_FORMS[numbering]}`).exec(foldNumbers(block.text.slice(0, LONGEST_LINE)))?.[0];
  return number ? pageScope(number, numbering) : outline.scope(numbering);
}
