import { withoutControls } from "../../japanese/fold.ts";
import type { Attachment, Block, Image } from "../../model/document.ts";
import { blockLines } from "../../model/wording.ts";
import { LIMITS } from "../../support/limits.ts";
import { UnreadablePage } from "../unreadable.ts";
import { type Cell, gridOf } from "./table.ts";

export interface Link extends Attachment {
  /** The line or table row around the link. */
  line?: string;
}

/** A block with what the page showed of its role. */
export interface PageBlock {
  block: Block;
  /** The block's text; for a table, its rows. */
  text: string;
  /** The bold text that the block opens with. */
  boldLead: string;
  centered: boolean;
  links: Link[];
  /** For a table, the blocks in its cells. */
  cells?: PageBlock[];
}

export interface Style {
  heading: number;
  indent: number;
  centered: boolean;
}

interface OpenCell extends Omit<Cell, "text"> {
  blocks: PageBlock[];
}

/** A plain paragraph. With `source`, it has that block's links, images and indent. */
export function paragraphBlock(text: string, source?: PageBlock, indent?: number): PageBlock {
  const images = source?.block.images;
  const inherited = source?.block.type === "paragraph" ? source.block.indent : 1;
  const block: Block = { type: "paragraph", indent: indent ?? inherited, text, ...(images && { images }) };
  return { block, text, boldLead: "", centered: source?.centered ?? false, links: source?.links ?? [] };
}

/** Gathers text into blocks, as the walker meets it. */
export class BlockBuilder {
  readonly blocks: PageBlock[] = [];
  private readonly tables: { rows: OpenCell[][]; cell?: OpenCell }[] = [];
  private text = "";
  private boldLead = "";
  private isLeading = true;
  private tableCharacters = 0;
  /** What the open block's text ends in, spaces aside. */
  ending: "nothing" | "text" | "line break" = "nothing";
  private links: Link[] = [];
  private images: Image[] = [];

  addText(text: string, isBold: boolean): void {
    this.text += text;
    if (text.trim()) this.ending = "text";
    else if (text === LINE_BREAK && this.ending === "text") this.ending = "line break";
    if (!this.isLeading) return;
    if (isBold || !text.trim()) this.boldLead += text;
    else this.isLeading = false;
  }

  addLink(link: Link): void {
    this.links.push(link);
  }

  addImage(image: Image): void {
    this.images.push(image);
  }

  endBlock({ heading, indent, centered }: Style): void {
    const text = this.text && tidy(this.text);
    if (text) {
      // Text beside the rows of a table follows them: the table may never have been closed.
      const table = this.tables.at(-1);
      if (table && !table.cell && table.rows.length > 0) {
        this.closeTable();
        this.openTable();
      }
      const block: Block = heading
        ? { type: "heading", level: heading, text: text.replaceAll("\n", " ") }
        : { type: "paragraph", indent, text };
      if (this.images.length > 0) block.images = this.images;
      for (const link of this.links) link.line = text;
      this.place({ block, text: block.text, boldLead: tidy(this.boldLead), centered, links: this.links });
      this.links = [];
      this.images = [];
    }
    this.text = this.boldLead = "";
    this.isLeading = true;
    this.ending = "nothing";
  }

  openTable(): void {
    this.tables.push({ rows: [] });
  }

  openRow(): void {
    this.tables.at(-1)?.rows.push([]);
  }

  openCell(rowspan: number, colspan: number): void {
    const table = this.tables.at(-1);
    if (!table) return;
    table.cell = { blocks: [], rowspan, colspan };
    if (table.rows.length === 0) table.rows.push([]);
    table.rows.at(-1)?.push(table.cell);
  }

  closeCell(): void {
    const table = this.tables.at(-1);
    if (table) table.cell = undefined;
  }

  closeTable(): void {
    const rows = this.tables.pop()?.rows ?? [];
    const inside = rows.flat().flatMap((cell) => cell.blocks);
    // A table that holds the page's headings only lays the page out.
    if (inside.some(({ block }) => block.type === "heading" && block.level <= 2)) {
      for (const block of inside) this.place(block);
      return;
    }
    const cells = rows.map((row) =>
      row.map((cell) => ({ ...cell, text: cell.blocks.map(({ text }) => text).join("\n") })),
    );
    for (const row of cells) {
      const links = row.flatMap((cell) => cell.blocks.flatMap((block) => block.links));
      const line = links.length > 0 ? row.map((cell) => cell.text).join(" ") : "";
      for (const link of links) link.line = line;
    }
    const block: Block = { type: "table", rows: gridOf(cells, (size) => this.countTableCharacters(size)) };
    if (block.rows.length === 0) return;
    const images = inside.flatMap((each) => each.block.images ?? []);
    if (images.length > 0) block.images = images;
    const links = inside.flatMap((each) => each.links);
    this.place({ block, text: blockLines(block).join("\n"), boldLead: "", centered: false, links, cells: inside });
  }

  /** Ends whatever a page left open. */
  finish(style: Style): void {
    this.endBlock(style);
    while (this.tables.length > 0) this.closeTable();
  }

  // Merged cells and tables within tables repeat their text, so a small page could fill the memory.
  private countTableCharacters(size: number): void {
    this.tableCharacters += size;
    if (this.tableCharacters > LIMITS.pageTableCharacters) throw new UnreadablePage("表が大きすぎます");
  }

  private place(block: PageBlock): void {
    (this.tables.findLast((table) => table.cell)?.cell?.blocks ?? this.blocks).push(block);
  }
}

/** The walker's mark for `<br>`, which no source line end can be mistaken for. */
export const LINE_BREAK = "\u2028";

/** Collapses whitespace as a browser does, but joins Japanese words that a source line end splits. */
export function tidy(raw: string): string {
  const spaced = /[\n\r\t\u00a0\u2002\u2003\u2028]| {2}/.test(raw)
    ? raw
        .replace(/[ \t\r\n\u00a0\u2002]+/g, (run, at: number) => {
          const splitsWord =
            run.includes("\n") && (raw.charCodeAt(at - 1) > 0xff || raw.charCodeAt(at + run.length) > 0xff);
          return splitsWord ? "" : " ";
        })
        .replaceAll("\u2003", "\u3000")
        .split(LINE_BREAK)
        .map((line) => line.trim())
        .filter(Boolean)
        .join("\n")
    : raw;
  return withoutControls(spaced).trim();
}
