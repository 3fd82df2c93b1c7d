import { foldWidth } from "../../../japanese/fold.ts";
import type { Block } from "../../../model/document.ts";

const MOST_BLOCKS = 16;
const LONGEST_LINE = 40;
const ENDS_LETTERHEAD = /改 ?正|更新|殿$|。|「/;

/** The lines above a letter that give its own numbers and date, width-folded. Those of its amendments follow them. */
export function letterheadOf(blocks: Block[]): string[] {
  const lines = blocks
    .slice(0, MOST_BLOCKS)
    .flatMap((block) => (block.type === "table" ? block.rows.slice(0, 2).flat() : block.text))
    .map((text) => foldWidth(text).trim())
    // A notice of abolition is put above the letterhead.
    .filter((text) => !/^※|廃止/.test(text))
    .flatMap((text) => text.split("\n"));
  const end = lines.findIndex((line) => ENDS_LETTERHEAD.test(line) || line.length > LONGEST_LINE);
  if (end < 0) return lines;
  const last = lines[end] as string;
  // The first amendment can share a line with the original date.
  return [...lines.slice(0, end), ...(/^[^。「]{6,60}?(?=[(〔[]?(?:一部|最終)?改 ?正)/.exec(last) ?? [])];
}
