import { fileNameOf } from "../support/paths.ts";
import type { Block, Content, Image } from "./document.ts";

/** A block as plain lines. Table cells are set apart by ` | `. */
export function blockLines(block: Block): string[] {
  if (block.type !== "table") return [block.text];
  return block.rows.map((row) => row.map((cell) => cell.replaceAll("\n", " ")).join(" | "));
}

export function plainText(blocks: Block[]): string {
  return blocks.flatMap(blockLines).join("\n");
}

/** What a text has where the page had an image. */
export function imageLabel({ alt, src }: Image): string {
  return `[画像: ${alt || fileNameOf(src)}]`;
}

export function countImageLabels(text: string): number {
  return text.split("[画像").length - 1;
}

/** Everything the publisher wrote in a document, as diffs and quotations see it. */
export function wholeText(content: Content): string {
  return [content.title, content.issuer, content.asOf, plainText(content.blocks)].filter(Boolean).join("\n");
}

/** The addresses of a document's figures and attachments, whose contents we cannot compare. */
export function filesOf({ blocks, pdfs = [] }: Content): string[] {
  return [...blocks.flatMap(({ images = [] }) => images.map(({ src }) => src)), ...pdfs.map(({ href }) => href)];
}

/**
 * Equal for two wordings that differ only in markup: line breaks, spacing, or how a table is drawn. A figure or an
 * attachment at a new address is a new wording.
 */
export function wordingHash(content: Content): string {
  const markupFree = ((content.citedAs ?? "") + wholeText(content)).replace(/[\s|〃]+|\[画像: |\]/g, "");
  return [markupFree, filesOf(content).join()].map((each) => Bun.hash(each).toString(36)).join(" ");
}

/** Of a `wordingHash`, the part that stands for the text. */
export function textHash(hash: string): string {
  return hash.split(" ", 1)[0] as string;
}

/** What to call a new wording. Every year the as-of line of all articles changes, and nothing else in most. */
export function amendmentBetween(before: Content, after: Content): "amended" | "redated" | "renumbered" {
  const { asOf, citedAs } = after;
  if (wordingHash({ ...before, asOf, citedAs }) !== wordingHash(after)) return "amended";
  return before.citedAs === citedAs ? "redated" : "renumbered";
}

/** A repealed clause keeps its number, and its text says only that. */
export function isRepealed(content: Content): boolean {
  if (content.title === "削除") return true;
  const [first] = content.blocks;
  if (first && first.type !== "paragraph") return false;
  const text = first?.text ?? content.title;
  return /^[(（]?削\s*除[)）。]?\s*([(（].*)?$|^[(（][^。]*削除[)）]$/s.test(text);
}
