import { type PageBlock, paragraphBlock } from "../../formats/html/blocks.ts";
import { foldLabels } from "../../model/addresses.ts";
import type { Block } from "../../model/document.ts";
import { addressed } from "../nta/pages/addresses.ts";
import { labelsOpening } from "../nta/pages/labels.ts";
import { linesOf } from "./lines.ts";
import { levelOf } from "./page.ts";
import { PARTY, Speakers } from "./speakers.ts";

const APPENDIX_LABEL = /^\(?(別[紙表添図]|[付図]表) ?(\d+(?:-\d+)*)?\)?(?=[ (]|$)/;
const COLUMN_LEVEL = 6;

/** The text of a decision or of one of its 別紙, each block with its address and its section. */
export function outlined(pageBlocks: PageBlock[], section: string, address: string[] = []): Block[] {
  const speakers = new Speakers(section);
  const blocks: Block[] = [];
  const open: { level: number; label?: string }[] = [];
  let run: PageBlock[] = [];
  let base = address;
  const place = (block: Block, own: string[] = []): void => {
    const labels = [...base, ...open.flatMap(({ label }) => label ?? []), ...own];
    const placed = labels.length > 0 ? { ...block, address: labels } : block;
    blocks.push({ ...placed, section: speakers.sectionOf(placed) });
  };
  // The labels below a heading are numbered afresh, so each run of paragraphs is an outline of its own.
  const endRun = (): void => {
    for (const block of addressed(run)) place(block, block.address);
    run = [];
  };
  const lines = pageBlocks.flatMap(inColumns).flatMap(linesOf);
  const lastOfText = lines.findLastIndex(({ text }) => !appendixLabelOf(text) && text.includes("。"));
  for (const [index, line] of lines.entries()) {
    const level = levelOf(line);
    const appendix = address.length === 0 && (level > 0 || index > lastOfText) && appendixLabelOf(line.text);
    if (appendix) {
      endRun();
      [open.length, base] = [0, [appendix]];
      speakers.enterAppendix(line.text);
      place(line.block);
    } else if (level > 0) {
      endRun();
      while ((open.at(-1)?.level ?? 0) >= level) open.pop();
      open.push({ level, label: labelOf(line.text) });
      place(line.block);
    } else {
      // A party's column ends with its table.
      if (line === END_OF_TABLE) endRun();
      if (line !== END_OF_TABLE) run.push({ ...line, links: [] });
      else if (open.at(-1)?.level === COLUMN_LEVEL) open.pop();
    }
  }
  endRun();
  return blocks;
}

const END_OF_TABLE = paragraphBlock("");

export function appendixLabelOf(text: string): string | undefined {
  const [, name, number = ""] = APPENDIX_LABEL.exec(foldLabels(text.slice(0, 20))) ?? [];
  return name && name + number;
}

function labelOf(heading: string): string | undefined {
  const [label] = labelsOpening(heading.replace(/^[(（][\d０-９]+[)）]/, "$& ")).readings;
  return label?.style === "別紙" ? undefined : label?.text;
}

/** A table of claims has a column for each party. Each becomes a heading and paragraphs, so that no line mixes the two. */
function inColumns(whole: PageBlock): PageBlock[] {
  const { block } = whole;
  if (block.type !== "table") return [whole];
  const [head = [], ...rows] = block.rows;
  const isParty = (cell: string): boolean => PARTY.test(cell.replace(/\s|の?主張$/g, ""));
  // Tables of figures have such columns too.
  const isProse = rows.some((row) => row.some((cell) => cell.includes("。")));
  if (head.filter(isParty).length < 2 || head.some((cell) => cell.includes("審判所")) || !isProse) return [whole];
  const images = [...(block.images ?? [])];
  const isCovered = (row: number, column: number): boolean =>
    block.merged?.some((cell) => cell.column === column && cell.row < row && row < cell.row + cell.rows) ?? false;
  const columns = head.flatMap((name, column) => {
    if (!isParty(name)) return [];
    const text = name.replaceAll("\n", "");
    const heading: PageBlock = { ...paragraphBlock(text), block: { type: "heading", level: COLUMN_LEVEL, text } };
    // A column that is no party's says what the row is about.
    const cells = rows.flatMap((row, index) =>
      row.filter((cell, at) => cell && (at === column || !isParty(head[at] ?? "")) && !isCovered(index + 1, at)),
    );
    return [heading, ...cells.flatMap((cell) => cell.split("\n")).map((line) => paragraphBlock(line))];
  });
  for (const line of columns) {
    const own = images.splice(0, line.text.split("[画像").length - 1);
    if (own.length > 0) line.block.images = own;
  }
  return [...columns, END_OF_TABLE];
}
