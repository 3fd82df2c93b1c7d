import { type PageBlock, paragraphBlock } from "../../formats/html/blocks.ts";
import type { Block } from "../../model/document.ts";
import { countImageLabels } from "../../model/wording.ts";
import { partyNamed } from "./speakers.ts";

interface Column {
  /** The section of its claims. */
  party: string;
  lines: PageBlock[];
}

/** A table of claims has a column for each party. Each becomes paragraphs, so that no line mixes the two. */
export function columnsOf(block: Block): Column[] | undefined {
  if (block.type !== "table") return undefined;
  const [head = [], ...rows] = block.rows;
  const parties = head.map((cell) => partyNamed(cell.replace(/\s/g, "")));
  // Tables of figures have such columns too.
  const isProse = rows.some((row) => row.some((cell) => cell.includes("。")));
  if (parties.filter(Boolean).length < 2 || head.some((cell) => cell.includes("審判所")) || !isProse) return undefined;
  const images = [...(block.images ?? [])];
  const lineOf = (text: string): PageBlock => {
    const line = paragraphBlock(text);
    const shown = images.filter(({ alt }) => text.includes(`[画像: ${alt}`)).slice(0, countImageLabels(text));
    for (const image of shown) images.splice(images.indexOf(image), 1);
    return shown.length > 0 ? { ...line, block: { ...line.block, images: shown } } : line;
  };
  // A cell that spans rows is repeated in each.
  const repeats = (row: number, at: number): boolean =>
    block.merged?.some((cell) => cell.column === at && cell.row < row && row < cell.row + cell.rows) ?? false;
  return parties.flatMap((party, column) => {
    if (!party) return [];
    // A column that is no party's says what its row is about.
    const cells = [head, ...rows].flatMap((row, index) =>
      row.filter((cell, at) => cell && (at === column || !parties[at]) && !repeats(index, at)),
    );
    return { party, lines: cells.flatMap((cell) => cell.split("\n")).map(lineOf) };
  });
}
