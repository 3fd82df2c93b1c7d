import { tableLines } from "../../render/terminal/table.ts";
import { padded, wrapped } from "../../render/terminal/wrap.ts";
import { type Paint, painter, type Terminal } from "../output/terminal.ts";

const WIDEST_TEXT = 120;
const WIDEST_TABLE = 160;
const NARROWEST_DESCRIPTION = 24;

export type Fact = [name: string, value: string | undefined];

/** Text laid out for a terminal's width, counting full-width characters as two columns. */
export class Sheet {
  readonly paint: Paint;
  readonly width: number;
  /** What is said once, however many documents share it, and the document that it was said of. */
  readonly said = new Map<string, string>();
  private readonly lines: string[] = [];

  constructor(readonly terminal: Terminal) {
    this.paint = painter(terminal);
    this.width = Math.min(terminal.width(), terminal.isTty ? WIDEST_TEXT : Number.POSITIVE_INFINITY);
  }

  /** How a document is named wherever it is shown. */
  named(citation: string, title: string, mark?: string): string {
    return `${this.paint("cyan", citation)} ${this.paint("bold", title)}${mark ? this.paint("yellow", ` [${mark}]`) : ""}`;
  }

  raw(line: string): this {
    this.lines.push(line);
    return this;
  }

  line(text: string, indent = 0): this {
    for (const line of wrapped(text, this.width - indent)) this.raw(line && " ".repeat(indent) + line);
    return this;
  }

  /** A line that is left out when there is nothing to say. */
  note(text: string | null | undefined, indent = 0): this {
    return text ? this.line(this.paint("yellow", text), indent) : this;
  }

  /** As `note`, for what matters less than the text around it. */
  aside(text: string | null | undefined | false, indent = 0): this {
    return text ? this.line(this.paint("dim", text), indent) : this;
  }

  /** One line that ends in … rather than wrap. */
  clipped(text: string, indent = 0): this {
    const room = this.width - indent;
    return this.raw(" ".repeat(indent) + (Bun.stringWidth(text) > room ? Bun.sliceAnsi(text, 0, room, "…") : text));
  }

  /** Items that run on, and break only between them. */
  list(items: string[], indent = 0): this {
    return this.line(runOn(items, this.width - indent), indent);
  }

  blank(): this {
    return this.lines.length > 0 && this.lines.at(-1) !== "" ? this.raw("") : this;
  }

  section(title: string): this {
    return this.blank().line(this.paint("bold", title));
  }

  /** Names with their descriptions beside them, or under them where there is no room. */
  terms(rows: string[][], indent = 2): this {
    const column = rows.reduce((most, [name = ""]) => Math.max(most, Bun.stringWidth(name)), 0) + 2;
    const room = this.width - indent - column;
    for (const [name = "", description = ""] of rows) {
      if (room < NARROWEST_DESCRIPTION) this.line(this.paint("cyan", name), indent).line(description, indent + 4);
      else
        for (const [index, line] of wrapped(description, room).entries())
          this.raw(
            `${" ".repeat(indent)}${padded(index === 0 ? this.paint("cyan", name) : "", column)}${line}`.trimEnd(),
          );
    }
    return this;
  }

  /** As `terms`, leaving out the names that have no value. */
  facts(rows: Fact[], indent: number): this {
    return this.terms(
      rows.flatMap(([name, value]) => (value ? [[name, value]] : [])),
      indent,
    );
  }

  table(rows: string[][], indent = 0): this {
    const width = Math.min(this.width, WIDEST_TABLE) - indent;
    for (const line of tableLines(rows, width, (rule) => this.paint("dim", rule))) this.raw(" ".repeat(indent) + line);
    return this;
  }

  toString(): string {
    return `${this.lines.join("\n").replace(/(?<=.)\n$/, "")}\n`;
  }
}

/** Items joined by 、, in lines of at most this width where they allow it. */
export function runOn(items: string[], width: number): string {
  const lines: string[] = [];
  for (const [index, item] of items.entries()) {
    const piece = index < items.length - 1 ? `${item}、` : item;
    const last = lines.at(-1);
    if (last !== undefined && Bun.stringWidth(last + piece) <= width) lines[lines.length - 1] = last + piece;
    else lines.push(piece);
  }
  return lines.join("\n");
}
