import type { Attachment, Block } from "../../model/document.ts";

export interface Link extends Attachment {
  /** The line or table row around the link. */
  line?: string;
  /** The text of its block that leads up to it, from the link before. */
  before?: string;
}

/** A block with what the page showed of its role. */
export interface PageBlock {
  block: Block;
  /** The block's text; for a table, its rows. */
  text: string;
  /** The bold text that the block opens with. */
  boldLead: string;
  centered: boolean;
  links: Link[];
  /** For what was a table on the page, the blocks in its cells. */
  cells?: PageBlock[];
}

/** A plain paragraph. With `source`, it has that block's links, images and indent. */
export function paragraphBlock(text: string, source?: PageBlock, indent?: number): PageBlock {
  const images = source?.block.images;
  const inherited = source?.block.type === "paragraph" ? source.block.indent : 1;
  const block: Block = { type: "paragraph", indent: indent ?? inherited, text, ...(images && { images }) };
  return { block, text, boldLead: "", centered: source?.centered ?? false, links: source?.links ?? [] };
}

export function headingBlock(text: string): PageBlock {
  return { block: { type: "heading", level: 2, text }, text, boldLead: "", centered: false, links: [] };
}

/** From 1 to 6 for a heading, and 0 for any other block. */
export function headingLevelOf({ block }: PageBlock): number {
  return block.type === "heading" ? block.level : 0;
}

export function isTitle(block: PageBlock): boolean {
  return headingLevelOf(block) === 1;
}

/** Where the links of some blocks lead. */
export function linksOf(blocks: PageBlock[]): string[] {
  return blocks.flatMap(({ links }) => links.map(({ href }) => href));
}
