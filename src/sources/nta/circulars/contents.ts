import { type PageBlock, paragraphBlock } from "../../../formats/html/blocks.ts";
import type { ParsedPage } from "../../../formats/html/parse.ts";
import { readHtml } from "../../../formats/html/read.ts";
import { foldNumbers } from "../../../japanese/fold.ts";
import type { Book } from "../../../model/book.ts";
import type { Listed, Listing } from "../../../model/entry.ts";
import type { Collection } from "../../../model/kind.ts";
import type { SiteFile } from "../../../model/site.ts";
import { sumOf } from "../../../support/arrays.ts";
import { abolitionIn } from "../pages/abolition.ts";
import { NTA_LAYOUT } from "../pages/layout.ts";
import { isEntry, LONGEST_LINE, labelOfLink, listsNothing } from "../pages/listing.ts";
import { coverPath } from "./books.ts";
import { NUMBER_FORMS, pageScope } from "./clause-number.ts";
import { liquorPlaces } from "./liquor.ts";
import { divisionLevel, Outline } from "./outline.ts";

const SHORTEST_PREFACE = 200;
const NOTICE_WITHIN = 3;

/** The pages that a circular's table of contents lists, each with its place and the numbers that it may hold. */
export function readContents(file: SiteFile, collection: Collection): Listing {
  const book = collection.book as Book;
  const page = readHtml(file, NTA_LAYOUT);
  const entries = new Map<string, Listed>();
  const outline = new Outline();
  let heading = "";
  for (const line of page.allBlocks.flatMap(linesOf)) {
    if (line.block.type === "heading") heading = line.text;
    if (divisionLevel(line.text) !== undefined) outline.enter(line.text);
    for (const { href, title } of line.links.filter((link) => isEntry(link.href, page, collection))) {
      // A covering letter names its 別紙 within sentences.
      const label = labelOfLink(title, heading, book.cover ? title : line.text);
      const entry = entries.getOrInsert(href, { path: href, label, place: outline.place });
      const scope = scopeOf(line, outline, book);
      if (scope) entry.scopes = [...new Set([...(entry.scopes ?? []), scope])];
    }
  }
  if (entries.size === 0) throw listsNothing();
  const hasPreface = sumOf(prefaceOf(page), ({ text }) => text.length) >= SHORTEST_PREFACE;
  const cover = coverPath(book) ?? (hasPreface && page.path);
  if (cover) entries.set(cover, { path: cover, label: "前文" });
  addWhatContentsSay([...entries.values()], page, book);
  return { entries: [...entries.values()], subindexes: [] };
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
