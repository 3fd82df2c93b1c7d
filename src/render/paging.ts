import { nextPageAction } from "../library/actions.ts";
import type { Block } from "../model/document.ts";
import { blockLines, plainText } from "../model/wording.ts";
import { sumOf } from "../support/arrays.ts";
import { argumentName } from "../support/audience.ts";
import type { NextAction } from "../support/errors.ts";
import { invalid } from "../support/invalid-argument.ts";

// In characters. A Japanese character is about a token, and clients cut a result at about 25,000.
const LONGEST_WHOLE = 20_000;
export const PAGE_LENGTH = 16_000;
/** For a page of a list, which is measured as JSON. */
export const JSON_PAGE_LENGTH = 24_000;
// A paragraph too long for any page is cut after a line, failing that a sentence, failing that anywhere.
const PIECE = /.{1,6000}(?:\n|$)|.{1,6000}。|.{1,6000}/gsu;

/** How much of a page a line takes up. */
type LineSize = (line: string) => number;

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

/** Over MCP a long answer always comes in pages. In the shell it does only when one is asked for. */
export function wantsPages({ page }: { page?: number }, { paged }: { paged?: boolean }): boolean {
  return Boolean(paged) || page !== undefined;
}

/** The part of a text to answer with: all of it, unless it is long and pages are wanted. */
export function pageOfText(
  tool: string,
  blocks: Block[],
  args: PagedArgs,
  context: { paged?: boolean },
  lineSize?: LineSize,
): TextPage {
  const pages = wantsPages(args, context) ? inParts(blocks, lineSize) : [blocks];
  const { items, ...paging } = pageOf(tool, pages, args);
  const closing: Block = {
    type: "paragraph",
    indent: 1,
    text: `（${paging.page}/${paging.pages} ページ。続きは ${argumentName("page")}=${(paging.page ?? 0) + 1} で取得できます）`,
  };
  return {
    ...paging,
    blocks: paging.next.length > 0 ? [...items, closing] : items,
    before: pages.slice(0, (args.page ?? 1) - 1).flat(),
  };
}

/** A text in as many parts as it needs pages. */
export function inParts(blocks: Block[], lineSize: LineSize = (line) => line.length + 1): Block[][] {
  const sizeOf = (block: Block): number => sumOf(blockLines(block), lineSize);
  if (sumOf(blocks, sizeOf) <= LONGEST_WHOLE) return [blocks];
  const pieces = blocks.flatMap((block) => inPieces(block, sizeOf));
  return inGroups(pieces, sizeOf, PAGE_LENGTH);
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

/** A block too long for a page, cut between rows or within its text. The first piece keeps the images. */
function inPieces(block: Block, sizeOf: (block: Block) => number): Block[] {
  if (sizeOf(block) <= PAGE_LENGTH) return [block];
  const imagesAt = (index: number): Block["images"] => (index === 0 ? block.images : undefined);
  if (block.type === "table" && block.rows.length > 1) {
    const groups = inGroups(block.rows, (row) => sizeOf({ type: "table", rows: [row] }), PAGE_LENGTH);
    return groups.flatMap((rows, index) =>
      inPieces({ type: "table", rows, images: imagesAt(index), section: block.section }, sizeOf),
    );
  }
  return (plainText([block]).match(PIECE) ?? []).map((text, index) => ({
    type: "paragraph",
    indent: block.type === "paragraph" ? block.indent : 1,
    text: text.replace(/\n$/, ""),
    images: imagesAt(index),
    section: block.section,
  }));
}

export function jsonLength(value: unknown): number {
  return JSON.stringify(value).length;
}
