import { type PageBlock, paragraphBlock } from "../../formats/html/blocks.ts";
import { countImageLabels } from "../../model/wording.ts";

/** The site parts paragraphs with `<br>`, so each line is a block. */
export function linesOf(whole: PageBlock): PageBlock[] {
  if (whole.block.type !== "paragraph" || !whole.text.includes("\n")) return [whole];
  const { images = [], indent } = whole.block;
  const left = [...images];
  return whole.text.split("\n").map((text) => {
    const line = paragraphBlock(text, undefined, indent);
    const own = left.splice(0, countImageLabels(text));
    if (own.length > 0) line.block.images = own;
    return { ...line, links: whole.links.filter(({ title }) => text.includes(title)) };
  });
}
