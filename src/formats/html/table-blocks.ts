import type { Block } from "../../model/document.ts";
import { blockLines } from "../../model/wording.ts";
import { type PageBlock, paragraphBlock } from "./blocks.ts";
import { formulaOf } from "./formulas.ts";
import { type Cell, type CellLook, gridOf } from "./table.ts";

export interface FilledCell extends CellLook {
  blocks: PageBlock[];
  /** How many of the blocks stand above an `<hr>`. */
  ruleAt?: number;
}

const LIST_LABEL =
  /^(?:[・･•●○◆◇■※①-⑳イロハニホヘト]|[(（](?:注\s?[\d０-９]*|[\d０-９]{1,2}|[イロハニホヘト])[)）]|注[\d０-９]*)$/;
const LIST_INDENT = 2;

/** What a `<table>` is to a reader: the page's layout, a list, a formula or a real table. */
export function tableBlocks(rows: FilledCell[][], isInCell: boolean, countSize: (size: number) => void): PageBlock[] {
  const inside = rows.flat().flatMap((cell) => cell.blocks);
  if (inside.some(({ block }) => block.type === "heading" && block.level <= 2)) return inside;

  const cells = rows.map((row) => row.map(withText));
  for (const row of cells) {
    const links = row.flatMap((cell) => cell.blocks.flatMap((block) => block.links));
    const line = links.length > 0 ? row.map((cell) => cell.text).join(" ") : "";
    for (const link of links) link.line = line;
  }
  const list = !isInCell && listOf(rows);
  if (list) return list;
  const formula = formulaOf(cells);
  if (formula) countSize(formula.length);
  const block: Block = formula ? paragraphBlock(formula).block : { type: "table", ...gridOf(cells, countSize) };
  if (block.type === "table" && block.rows.length === 0) return [];
  return [{ ...madeOf(inside, block), cells: inside }];
}

function withText(cell: FilledCell): FilledCell & Cell {
  const [only, other] = cell.blocks.map(({ block }) => block);
  const innerRows = only?.type === "table" && !other ? linesWithin(only.rows) : undefined;
  const texts = cell.blocks.map(({ block }) => {
    if (block.type !== "table") return block.text;
    return linesWithin(block.rows).join(block.rows.some((row) => row.length > 1) ? "；\n" : "\n");
  });
  const filled = { ...cell, text: texts.join("\n"), innerRows };
  if (cell.ruleAt === undefined) return filled;
  const [above, below] = [texts.slice(0, cell.ruleAt).join("\n"), texts.slice(cell.ruleAt).join("\n")];
  if (above && below) return { ...filled, halves: [above, below] };
  return { ...filled, hasRuleAbove: !above, hasRuleBelow: !below };
}

/** The rows of a table inside a cell. A bar between its cells would read as a column of the outer table. */
function linesWithin(rows: string[][]): string[] {
  return rows.map((row) => row.filter(Boolean).join(" "));
}

/** The items of a table in which every row is a label, such as ・ or (注), and its text. */
function listOf(rows: FilledCell[][]): PageBlock[] | undefined {
  const items: PageBlock[][] = [];
  for (const row of rows) {
    const [labels, texts = [], ...more] = row.map((cell) => cell.blocks).filter((blocks) => blocks.length > 0);
    if (!labels) continue;
    const [[label], [first, ...rest]] = [labels, texts];
    if (!label || labels.length > 1 || !LIST_LABEL.test(label.text) || first?.block.type !== "paragraph") return;
    if (more.length > 0 || row.some(({ rowspan }) => rowspan > 1)) return;
    const text = `${label.text}　${first.text}`;
    items.push([madeOf([label, first], { type: "paragraph", indent: LIST_INDENT, text }), ...rest]);
  }
  return items.flat();
}

/** A block that has the links and images of those that it was made of. */
function madeOf(parts: PageBlock[], block: Block): PageBlock {
  const images = parts.flatMap((part) => part.block.images ?? []);
  if (images.length > 0) block.images = images;
  const links = parts.flatMap((part) => part.links);
  return { block, text: blockLines(block).join("\n"), boldLead: "", centered: false, links };
}
