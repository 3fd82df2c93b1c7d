import type { PageBlock } from "../../../formats/html/blocks.ts";
import type { Block } from "../../../model/document.ts";
import { DIVISIONS, type Label, labelsOpening } from "./labels.ts";

interface OpenLabel extends Label {
  block: Block;
}

interface Line {
  block: Block;
  text: string;
  label?: Label;
  /** The whole line is a link, or it is a chapter's title with one. */
  isLink: boolean;
}

// A list may skip a deleted item or two. A number further off is a quantity or a year.
const LONGEST_STEP = 3;
const CAPTION = /^[(（][^。]*[)）]$/;

/** The blocks of a document, each with the labels that it stands under. */
export function addressed(pageBlocks: PageBlock[]): Block[] {
  const lines = pageBlocks.flatMap(linesOf);
  const contents = contentsAmong(lines);
  const outline = new Outline();
  const blocks: Block[] = [];
  let caption: Block | undefined;
  for (const [index, line] of lines.entries()) {
    const { block, text } = line;
    if (contents.has(line) || text === "記") outline.closeToAppendix();
    else if (isCaption(line, lines[index + 1])) {
      caption = block;
      continue;
    } else if (!outline.enter(block, text, caption !== undefined)) outline.goOn(block);
    const { address } = outline;
    for (const each of caption ? [caption, block] : [block])
      blocks.push(address.length > 0 ? { ...each, address } : each);
    caption = undefined;
  }
  return blocks;
}

function linesOf({ block: whole, links }: PageBlock): Line[] {
  const titles = new Set(links.map(({ title }) => title));
  return cutAtLabels(whole).map((block) => {
    const text = block.type === "table" ? "" : block.text;
    const [label] = labelsOpening(text).readings;
    const isTitle = links.length > 0 && DIVISIONS.includes(label?.style ?? "") && !text.includes("。");
    return { block, text, label, isLink: block.type === "paragraph" && (titles.has(text) || isTitle) };
  });
}

/** The lines of tables of contents, which repeat the labels of the text. */
function contentsAmong(lines: Line[]): Set<Line> {
  const contents = new Set<Line>();
  const isChapter = (line?: Line): boolean => line?.block.type === "paragraph" && line.label?.style === "章";
  let isAboveContents = false;
  for (const [index, line] of [...lines.entries()].reverse()) {
    const { label, text, isLink } = line;
    const isListed = (label && isLink) || (isChapter(line) && [lines[index - 1], lines[index + 1]].some(isChapter));
    // A table of contents has a title, and headings and lesser items that are not links.
    isAboveContents = isListed || (isAboveContents && text !== "" && !text.includes("。"));
    if (isListed || (isAboveContents && label?.style !== "別紙")) contents.add(line);
  }
  return contents;
}

/** A line in brackets that titles the item after it. One that tells of an amendment closes the text above. */
function isCaption({ text, label }: Line, next?: Line): boolean {
  return !label && CAPTION.test(text) && /^[^注別]/.test(next?.label?.style ?? "") && !/(?:改正|追加)[)）]$/.test(text);
}

/** A paragraph that holds several labelled lines, as a paragraph for each. */
function cutAtLabels(block: Block): Block[] {
  if (block.type !== "paragraph" || !block.text.includes("\n")) return [block];
  const pieces: string[] = [];
  for (const line of block.text.split("\n")) {
    const opens = pieces.length === 0 || labelsOpening(line).readings.length > 0;
    pieces.push(opens ? line : `${pieces.pop()}\n${line}`);
  }
  const { images = [], ...plain } = block;
  const left = [...images];
  return pieces.map((text, index) => {
    const own = left.splice(0, index === pieces.length - 1 ? left.length : text.split("[画像").length - 1);
    return { ...plain, text, ...(own.length > 0 && { images: own }) };
  });
}

/** The labels in force at a point of a document, outermost first. */
class Outline {
  private open: OpenLabel[] = [];
  /** Some documents number their items right through their chapters. */
  private lastNumber = 0;

  get address(): string[] {
    return this.open.map(({ text }) => text);
  }

  /** Opens the labels that a line begins with, as in `2　(1)　…`. False if it has none. */
  enter(block: Block, text: string, hasCaption: boolean): boolean {
    const { readings, rest } = labelsOpening(text);
    // Each page of a long chapter repeats the headings above it.
    if (
      block.type === "heading" &&
      this.open.some(
        (item) => item.block.type === "heading" && item.block.text === text && DIVISIONS.includes(item.style),
      )
    )
      return true;
    const label = readings.find((each) => this.before(each, 1) >= 0) ?? readings[0];
    const placed = label && this.placed(label, block, hasCaption);
    if (!placed) return false;
    this.open = [...this.open.slice(0, placed.depth), { ...placed.label, block }];
    if (placed.label.style === "1") this.lastNumber = placed.label.ordinal;
    if (labelsOpening(rest).readings[0]?.ordinal === 1) this.enter(block, rest, false);
    return true;
  }

  /** A block with no label goes on with the open item, unless it is a heading. Its indent is no evidence. */
  goOn(block: Block): void {
    if (block.type !== "heading" || CAPTION.test(block.text)) return;
    const depth = this.open.findIndex(
      (item) => item.style !== "別紙" && (item.block.type !== "heading" || block.level <= item.block.level),
    );
    if (depth >= 0) this.open.length = depth;
  }

  closeToAppendix(): void {
    this.open = this.open.filter(({ style }) => style === "別紙");
  }

  private placed(label: Label, block: Block, hasCaption: boolean): { depth: number; label: Label } | undefined {
    const { open } = this;
    const rank = DIVISIONS.indexOf(label.style);
    if (rank >= 0)
      return { depth: open.findLastIndex(({ style }) => DIVISIONS.slice(0, rank).includes(style)) + 1, label };
    const note = { text: `注${label.ordinal}`, style: "注", ordinal: label.ordinal };
    const sibling = this.before(label, 1);
    const lastNote = label.style === "1" && !hasCaption && block.type !== "heading" ? this.before(note, 1) : -1;
    const { ordinal = 0, block: noteBlock = block } = open[lastNote] ?? {};
    // The items of a 注 after the first are printed as bare numbers. There are at least two, or none is numbered.
    const isNote =
      lastNote > sibling &&
      (ordinal > 0 || lastNote === open.length - 1) &&
      (ordinal < 2 || sibling < 0 || !isLeftOf(block, noteBlock));
    if (isNote) return { depth: lastNote, label: note };
    if (sibling >= 0) return { depth: sibling, label };
    if (label.style === "注") return { depth: this.depthOfNote(block), label };
    if (label.ordinal === 1) return { depth: this.depthOfList(label, block), label };
    const earlier = this.before(label, LONGEST_STEP);
    if (earlier >= 0) return { depth: earlier, label };
    const step = label.ordinal - this.lastNumber;
    const isRunning = hasCaption || DIVISIONS.includes(open.at(-1)?.style ?? "") || (step > 0 && step <= LONGEST_STEP);
    if (label.style !== "1") return { depth: this.depthOfList(label, block), label };
    return isRunning || block.type === "heading"
      ? { depth: open.findLastIndex(({ style }) => DIVISIONS.includes(style)) + 1, label }
      : undefined;
  }

  /** The depth of the open item that a label follows within so many steps, or -1. A branch (2の2) takes no step. */
  private before({ style, ordinal, text }: Label, steps: number): number {
    const least = text.includes("の") ? 0 : 1;
    return this.open.findLastIndex(
      (item) => item.style === style && ordinal - item.ordinal >= least && ordinal - item.ordinal <= steps,
    );
  }

  /** A 注 belongs to the item before it, or to an outer one if it stands further left. */
  private depthOfNote(block: Block): number {
    const depth = this.open.findIndex((item) => isLeftOf(block, item.block));
    if (depth >= 0) return depth;
    return this.open.length - (this.open.at(-1)?.style === "注" ? 1 : 0);
  }

  /** A new list lies under the open item. In a style that is open already it starts that list again. */
  private depthOfList({ style }: Label, block: Block): number {
    const same = this.open.findLastIndex((item) => item.style === style || item.style === "注");
    const item = this.open[same];
    const isRestart = item?.style === style && item.block.type === block.type && !isLeftOf(item.block, block);
    return isRestart ? same : this.open.length;
  }
}

function isLeftOf(block: Block, other: Block): boolean {
  return block.type === "paragraph" && other.type === "paragraph" && block.indent < other.indent;
}
