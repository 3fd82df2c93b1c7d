import type { NextAction } from "../errors.ts";
import type { Block } from "../kinds/document.ts";
import { blockLines } from "../text/wording.ts";
import { nextPageAction } from "./actions.ts";
import { invalid } from "./params.ts";
import type { Context } from "./tool.ts";

const LONGEST_WHOLE = 20_000;
// Well under the limit, because JSON repeats a clause's text and clients cut results at about 25,000 tokens.
const PAGE_LENGTH = 12_000;

export interface Paging {
  page?: number;
  pages?: number;
  /** The call for the next page, if there is one. */
  next: NextAction[];
}

export interface TextPage extends Paging {
  blocks: Block[];
  /** The blocks of the earlier pages. */
  before: Block[];
}

type PagedArgs = Record<string, unknown> & { page?: number };

/** The part of a text to answer with: all of it, unless it is long and the caller needs pages or asks for one. */
export function pageOfText(tool: string, blocks: Block[], args: PagedArgs, context: Context): TextPage {
  const isPaged = context.paged || args.page !== undefined;
  const isLong = isPaged && blocks.reduce((sum, block) => sum + lengthOf(block), 0) > LONGEST_WHOLE;
  const pages = isLong ? inGroups(blocks.flatMap(inPieces), lengthOf, PAGE_LENGTH) : [blocks];
  const { items, ...paging } = pageOf(tool, pages, args);
  const closing: Block = {
    type: "paragraph",
    indent: 1,
    text: `（${paging.page}/${paging.pages} ページ。続きは page=${(paging.page ?? 0) + 1} で取得できます）`,
  };
  return {
    ...paging,
    blocks: paging.next.length > 0 ? [...items, closing] : items,
    before: pages.slice(0, (args.page ?? 1) - 1).flat(),
  };
}

export function pageOf<Item>(tool: string, pages: Item[][], args: PagedArgs): Paging & { items: Item[] } {
  const page = args.page ?? 1;
  const items = pages[page - 1];
  if (!items)
    throw invalid(
      "page",
      String(page),
      `${pages.length} 以下で指定してください`,
      `全部で ${pages.length} ページです。`,
    );
  if (pages.length === 1 && args.page === undefined) return { items, next: [] };
  return {
    items,
    page,
    pages: pages.length,
    next: page < pages.length ? [nextPageAction(tool, { ...args, page: page + 1 })] : [],
  };
}

/** Consecutive items whose sizes add up to at most `most`, or one item that is larger. Never no group. */
export function inGroups<Item>(items: Item[], sizeOf: (item: Item) => number, most: number): Item[][] {
  const groups: Item[][] = [[]];
  let size = 0;
  for (const item of items) {
    const own = sizeOf(item);
    if (size > 0 && size + own > most) {
      groups.push([]);
      size = 0;
    }
    groups.at(-1)?.push(item);
    size += own;
  }
  return groups;
}

function lengthOf(block: Block): number {
  return blockLines(block).reduce((sum, line) => sum + line.length + 1, 0);
}

/** A block too long for a page, cut between rows or lines. */
function inPieces(block: Block): Block[] {
  if (lengthOf(block) <= PAGE_LENGTH) return [block];
  if (block.type === "table" && block.rows.length > 1) {
    const groups = inGroups(block.rows, (row) => row.join(" | ").length + 1, PAGE_LENGTH);
    return groups.flatMap((rows, index) =>
      inPieces({ type: "table", rows, images: index === 0 ? block.images : undefined }),
    );
  }
  const text = block.type === "table" ? block.rows.flat().join("\n") : block.text;
  const lines = text.match(/[^\n]{1,10000}/gu) ?? [];
  return inGroups(lines, (line) => line.length + 1, PAGE_LENGTH).map((group) => ({
    type: "paragraph",
    indent: 1,
    text: group.join("\n"),
  }));
}
