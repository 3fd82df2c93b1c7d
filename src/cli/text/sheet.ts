import { type Paint, painter, type Terminal } from "../terminal.ts";

const NARROWEST_COLUMN = 6;
// Japanese may break anywhere but before closing marks, and a Latin word or number stays whole.
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes take no room
const PIECE = /\x1b\[[\d;]*m|[「『（(《〔【]*(?:[!-~]{1,30}|.)[、。，．）」』》〕】ー々・：]*/gsu;

export type Fact = [name: string, value: string | undefined];

/** Text laid out for a terminal's width, counting full-width characters as two columns. */
export class Sheet {
  readonly paint: Paint;
  readonly width: number;
  private readonly lines: string[] = [];

  constructor(readonly terminal: Terminal) {
    this.paint = painter(terminal);
    this.width = Math.min(terminal.width(), terminal.isTty ? 120 : Number.POSITIVE_INFINITY);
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
      if (room < 24) this.line(this.paint("cyan", name), indent).line(description, indent + 4);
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
    const count = rows.reduce((most, row) => Math.max(most, row.length), 0);
    const widths = Array.from({ length: count }, (_, column) =>
      rows.reduce((most, row) => Math.max(most, Bun.stringWidth(row[column] ?? "")), 1),
    );
    const room = Math.min(this.width, 160) - indent - 3 * (count - 1);
    while (widths.reduce((sum, width) => sum + width, 0) > room) {
      const widest = Math.max(...widths);
      if (widest <= NARROWEST_COLUMN) return rows.reduce((sheet, row) => sheet.line(row.join(" | "), indent), this);
      widths[widths.indexOf(widest)] = Math.min(widest - 1, room);
    }
    const cells = rows.map((row) => widths.map((width, column) => wrapped(row[column] ?? "", width)));
    const isTall = cells.some((row) => row.some((lines) => lines.length > 1));
    const rule = " ".repeat(indent) + this.paint("dim", widths.map((width) => "-".repeat(width)).join("-+-"));
    for (const [index, row] of cells.entries()) {
      if (index === 1 || (isTall && index > 0)) this.raw(rule);
      for (let line = 0; row.some((lines) => line < lines.length); line++) {
        this.raw(
          `${" ".repeat(indent)}${row.map((lines, column) => padded(lines[line] ?? "", widths[column] ?? 0)).join(this.paint("dim", " | "))}`.trimEnd(),
        );
      }
    }
    return this;
  }

  toString(): string {
    return `${this.lines.join("\n")}\n`;
  }
}

function padded(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - Bun.stringWidth(text)));
}

function wrapped(text: string, width: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    if (Bun.stringWidth(paragraph) <= width) return paragraph;
    const lines: string[] = [];
    let [line, used, color] = ["", 0, ""];
    const pieces = (paragraph.match(PIECE) ?? []).flatMap((piece) =>
      Bun.stringWidth(piece) > width ? [...piece] : piece,
    );
    for (const piece of pieces) {
      const size = Bun.stringWidth(piece);
      if (piece.startsWith("\x1b")) color = piece === "\x1b[0m" ? "" : piece;
      else if (used + size > width && used > 0) {
        lines.push(line.trimEnd() + (color && "\x1b[0m"));
        [line, used] = [color, 0];
        if (piece === " ") continue;
      }
      line += piece;
      used += size;
    }
    return [...lines, line];
  });
}
