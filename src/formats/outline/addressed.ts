import type { Block } from "../../model/document.ts";
import { countImageLabels } from "../../model/wording.ts";
import type { PageBlock } from "../html/blocks.ts";
import { DIVISIONS, type Label, labelsOpening } from "./labels.ts";

interface OpenLabel extends Label {
  block: Block;
  /** For a 注 that stands to the left of items above it: the depth of the first. Their list may still go on. */
  skipsFrom?: number;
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
    const isTitle = links.length > 0 && DIVISIONS.includes(label?.style ?? "") && !/。(?![)）])/.test(text);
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
    const own = left.splice(0, index === pieces.length - 1 ? left.length : countImageLabels(text));
    return { ...plain, text, ...(own.length > 0 && { images: own }) };
  });
}

/** The labels in force at a point of a document, outermost first. */
class Outline {
  private open: OpenLabel[] = [];
  /** Some documents number their items right through their chapters. */
  private lastNumber = 0;

  get address(): string[] {
    const isSkipped = (depth: number): boolean =>
      this.open.slice(depth + 1).some(({ skipsFrom = Infinity }) => skipsFrom <= depth);
    return this.open.filter((_, depth) => !isSkipped(depth)).map(({ text }) => text);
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
    const above = this.open.slice(0, placed.depth);
    const passed = label.style === "注" ? above.findIndex((item) => isLeftOf(block, item.block)) : -1;
    const inherited = placed.label.style === label.style ? undefined : this.open[placed.depth]?.skipsFrom;
    this.open = [...above, { ...placed.label, block, skipsFrom: passed < 0 ? inherited : passed }];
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
    const lastNote = label.style === "1" && !hasCaption ? this.before(note, 1) : -1;
    if (lastNote > sibling && this.goesOnWithNote(lastNote, block, sibling >= 0))
      return { depth: lastNote, label: note };
    if (sibling >= 0) return { depth: sibling, label };
    if (label.style === "注") return { depth: open.length - (open.at(-1)?.style === "注" ? 1 : 0), label };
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

  /** The items of a 注 are printed as bare numbers, and such a number may also be the next item of the main text. */
  private goesOnWithNote(depth: number, block: Block, couldBeMain: boolean): boolean {
    const note = this.open[depth] as OpenLabel;
    if (block.type !== "paragraph") return false;
    if (note.ordinal === 0) return depth === this.open.length - 1;
    // A 注 with a first item has a second. After that, a title or a smaller indent means the main text.
    return note.ordinal === 1 || !couldBeMain || (block.text.includes("。") && !isLeftOf(block, note.block));
  }

  /** The depth of the open item that a label follows within so many steps, or -1. A branch (2の2) takes no step. */
  private before({ style, ordinal, text }: Label, steps: number): number {
    const least = text.includes("の") ? 0 : 1;
    return this.open.findLastIndex(
      (item) => item.style === style && ordinal - item.ordinal >= least && ordinal - item.ordinal <= steps,
    );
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
