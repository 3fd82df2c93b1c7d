import { sumOf } from "../../support/arrays.ts";
import { type Paint, painter, type Terminal } from "../terminal.ts";
import { padded, wrapped } from "./wrap.ts";

const WIDEST_TEXT = 120;
const WIDEST_TABLE = 160;
const NARROWEST_COLUMN = 6;
const NARROWEST_DESCRIPTION = 24;
const COLUMN_GAP = " | ";

export type Fact = [name: string, value: string | undefined];

/** Text laid out for a terminal's width, counting full-width characters as two columns. */
export class Sheet {
  readonly paint: Paint;
  readonly width: number;
  private readonly lines: string[] = [];

  constructor(readonly terminal: Terminal) {
    this.paint = painter(terminal);
    this.width = Math.min(terminal.width(), terminal.isTty ? WIDEST_TEXT : Number.POSITIVE_INFINITY);
  }

  /** How a document is named wherever it is shown. */
  named(citation: string, title: string): string {
    return `${this.paint("cyan", citation)} ${this.paint("bold", title)}`;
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

  /** Columns that shrink and wrap to fit. A table too wide for that is printed a row at a time. */
  table(rows: string[][], indent = 0): this {
    const widths = columnWidths(rows, Math.min(this.width, WIDEST_TABLE) - indent);
    if (!widths) {
      for (const row of rows) this.line(row.join(COLUMN_GAP), indent);
      return this;
    }
    const cells = rows.map((row) => widths.map((width, column) => wrapped(row[column] ?? "", width)));
    const isTall = cells.some((row) => row.some((lines) => lines.length > 1));
    const rule = " ".repeat(indent) + this.paint("dim", widths.map((width) => "-".repeat(width)).join("-+-"));
    for (const [index, row] of cells.entries()) {
      if (index === 1 || (isTall && index > 0)) this.raw(rule);
      for (let line = 0; row.some((lines) => line < lines.length); line++) {
        const parts = row.map((lines, column) => padded(lines[line] ?? "", widths[column] ?? 0));
        this.raw((" ".repeat(indent) + parts.join(this.paint("dim", COLUMN_GAP))).trimEnd());
      }
    }
    return this;
  }

  toString(): string {
    return `${this.lines.join("\n")}\n`;
  }
}

/** Narrows the widest column until the table fits. Undefined if it cannot. */
function columnWidths(rows: string[][], tableWidth: number): number[] | undefined {
  const count = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const widths = Array.from({ length: count }, (_, column) =>
    rows.reduce((most, row) => Math.max(most, Bun.stringWidth(row[column] ?? "")), 1),
  );
  const room = tableWidth - COLUMN_GAP.length * (count - 1);
  while (sumOf(widths, (width) => width) > room) {
    const widest = Math.max(...widths);
    if (widest <= NARROWEST_COLUMN) return undefined;
    widths[widths.indexOf(widest)] = Math.min(widest - 1, room);
  }
  return widths;
}
