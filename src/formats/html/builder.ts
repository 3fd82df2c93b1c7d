import type { Block, Image } from "../../model/document.ts";
import type { Link, PageBlock } from "./blocks.ts";
import type { Style } from "./frame.ts";
import { type CellLook, tableSizeCounter } from "./table.ts";
import { type FilledCell, tableBlocks } from "./table-blocks.ts";
import { LINE_BREAK, tidy } from "./tidy.ts";

/** Gathers text into blocks, as the walker meets it. */
export class BlockBuilder {
  readonly blocks: PageBlock[] = [];
  private readonly tables: { rows: FilledCell[][]; cell?: FilledCell }[] = [];
  private text = "";
  private boldLead = "";
  /** Nothing but bold text has come in the open block. */
  private isInBoldLead = true;
  private readonly countTableSize = tableSizeCounter();
  /** What the open block's text ends in, spaces aside. */
  ending: "nothing" | "text" | "line break" = "nothing";
  private links: Link[] = [];
  private images: Image[] = [];
  /** The open block's text since the last link. */
  private unlinked = "";

  addText(text: string, isBold: boolean, link?: Link): void {
    this.text += text;
    if (link) link.title += text;
    else this.unlinked += text;
    if (text.trim()) this.ending = "text";
    else if (text === LINE_BREAK && this.ending === "text") this.ending = "line break";
    if (!this.isInBoldLead) return;
    if (isBold || !text.trim()) this.boldLead += text;
    else this.isInBoldLead = false;
  }

  addLink(link: Link): void {
    link.before = tidy(this.unlinked);
    this.unlinked = "";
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
    this.text = this.boldLead = this.unlinked = "";
    this.isInBoldLead = true;
    this.ending = "nothing";
  }

  openTable(): void {
    this.tables.push({ rows: [] });
  }

  openRow(): void {
    this.tables.at(-1)?.rows.push([]);
  }

  openCell(look: CellLook): void {
    const table = this.tables.at(-1);
    if (!table) return;
    table.cell = { blocks: [], ...look };
    if (table.rows.length === 0) table.rows.push([]);
    table.rows.at(-1)?.push(table.cell);
  }

  /** An `<hr>` in a cell is the bar of a fraction: beside or within the cell's text, or in a row of its own. */
  addRule(): void {
    const table = this.tables.at(-1);
    if (!table?.cell || table.cell.ruleAt !== undefined) return;
    table.cell.ruleAt = table.cell.blocks.length;
    const above = table.rows.at(-1)?.length === 1 ? table.rows.at(-2) : undefined;
    for (const cell of above ?? []) cell.hasRuleBelow = true;
  }

  closeCell(): void {
    const table = this.tables.at(-1);
    if (table) table.cell = undefined;
  }

  closeTable(): void {
    const rows = this.tables.pop()?.rows ?? [];
    const isInCell = this.tables.some((table) => table.cell);
    for (const block of tableBlocks(rows, isInCell, this.countTableSize)) this.place(block);
  }

  /** Ends whatever a page left open. */
  finish(style: Style): void {
    this.endBlock(style);
    while (this.tables.length > 0) this.closeTable();
  }

  private place(block: PageBlock): void {
    (this.tables.findLast((table) => table.cell)?.cell?.blocks ?? this.blocks).push(block);
  }
}
