import type { Block, Content } from "./document.ts";

/** A block as plain lines. Table cells are set apart by ` | `. */
export function blockLines(block: Block): string[] {
  if (block.type !== "table") return [block.text];
  return block.rows.map((row) => row.map((cell) => cell.replaceAll("\n", " ")).join(" | "));
}

export function plainText(blocks: Block[]): string {
  return blocks.flatMap(blockLines).join("\n");
}

/** Everything the Agency wrote in a document, as diffs and quotations see it. */
export function wholeText(content: Content): string {
  return [content.title, content.issuer, content.asOf, plainText(content.blocks)].filter(Boolean).join("\n");
}

/** Equal for two wordings that differ only in markup: line breaks, spacing, or how a table is drawn. */
export function wordingHash(content: Content): string {
  const markupFree = wholeText(content).replace(/[\s|〃]+|\[画像: |\]/g, "");
  return Bun.hash(markupFree).toString(36);
}

/** A repealed clause keeps its number, and its text says only that. */
export function isRepealed(content: Content): boolean {
  if (content.title === "削除") return true;
  const [first] = content.blocks;
  if (first && first.type !== "paragraph") return false;
  const text = first?.text ?? content.title;
  return /^[(（]?削\s*除[)）。]?\s*([(（].*)?$|^[(（][^。]*削除[)）]$/s.test(text);
}
