import type { Book } from "../kinds/books.ts";
import type { Source } from "../kinds/kind.ts";
import type { Listed } from "../store/entries.ts";
import { foldNumbers, NUMBER_FORMS, pageScope } from "../text/clause-number.ts";
import { firstDateIn } from "../text/dates.ts";
import type { PageBlock } from "./blocks.ts";
import { type ParsedPage, UnreadablePage } from "./html.ts";
import { divisionLevel, Outline } from "./outline.ts";

export interface Listing {
  entries: Listed[];
  subindexes: string[];
}

const SHORTEST_PREFACE = 200;

/** What an index page lists, in its order. */
export function readIndex(page: ParsedPage, source: Source): Listing {
  const entries = new Map<string, Listed>();
  const subindexes = new Set<string>();
  const outline = new Outline();
  let heading = "";
  for (const block of page.allBlocks) {
    if (block.block.type === "heading") heading = block.text;
    if (source.book && divisionLevel(block.text) !== undefined) outline.enter(block.text);
    for (const { href, title, line } of block.links) {
      if (source.subindexes?.test(href)) subindexes.add(href);
      else if (source.lists(href) && href !== page.path && !source.indexes.includes(href)) {
        const label = /こちら$/.test(title) ? heading : source.book ? block.text : title;
        const entry = entries.get(href) ?? { path: href, label, place: source.book && outline.place };
        if (!source.book) entry.date ??= firstDateIn(line ?? "");
        entries.set(href, entry);
        const scope = source.book && scopeOf(block, outline, source.book);
        if (scope && !entry.scopes?.includes(scope)) entry.scopes = [...(entry.scopes ?? []), scope];
      }
    }
  }
  if (entries.size + subindexes.size === 0) throw new UnreadablePage("目次・索引に文書へのリンクがありません");
  const preface = source.book ? prefaceOf(page).reduce((length, { text }) => length + text.length, 0) : 0;
  if (preface >= SHORTEST_PREFACE) entries.set(page.path, { path: page.path, label: "前文" });
  return { entries: [...entries.values()], subindexes: [...subindexes] };
}

/** Some books print their covering letter above the table of contents. */
export function prefaceOf({ allBlocks }: ParsedPage): PageBlock[] {
  const end = allBlocks.findIndex(({ text, links }) => divisionLevel(text) !== undefined || links.length > 0);
  return allBlocks.slice(0, Math.max(0, end));
}

function scopeOf(block: PageBlock, outline: Outline, { numbering }: Book): string | undefined {
  const namesClause = numbering === "article" || numbering === "running";
  const number = namesClause && new RegExp(`^${NUMBER_FORMS[numbering]}`).exec(foldNumbers(block.text))?.[0];
  return number ? pageScope(number, numbering) : outline.scope(numbering);
}
