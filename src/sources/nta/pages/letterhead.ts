import { foldWidth } from "../../../japanese/fold.ts";
import type { Block } from "../../../model/document.ts";

const MOST_BLOCKS = 16;
const LONGEST_LINE = 40;
const NUMBERS = /^..\d+-\d/;
const ENDS_LETTERHEAD = /改 ?正|更新|殿$|。|「/;

/** The lines above a letter that give its own numbers and date, width-folded. Those of its amendments follow them. */
export function letterheadOf(blocks: Block[]): string[] {
  const lines = blocks
    .slice(0, MOST_BLOCKS)
    .flatMap((block) => (block.type === "table" ? block.rows.slice(0, 2).flat() : block.text))
    .flatMap((text) => foldWidth(text).trim().split("\n"))
    // A later notice, as of its abolition, is put above the letterhead.
    .filter((line) => !/^(?:※|\(注\)|なお、)|廃止/.test(line));
  const end = lines.findIndex(
    (line) => ENDS_LETTERHEAD.test(line) || (line.length > LONGEST_LINE && !NUMBERS.test(line)),
  );
  if (end < 0) return lines;
  const last = lines[end] as string;
  // The first amendment can share a line with the original date.
  return [...lines.slice(0, end), ...(/^[^。「]{6,60}?(?=[(〔[]?(?:一部|最終)?改 ?正)/.exec(last) ?? [])];
}
