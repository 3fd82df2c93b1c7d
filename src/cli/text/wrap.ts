// Japanese may break anywhere but before closing marks, and a Latin word or number stays whole.
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes take no room
const PIECE = /\x1b\[[\d;]*m|[「『（(《〔【]*(?:[!-~]{1,30}|.)[、。，．）」』》〕】ー々・：]*/gsu;

const RESET = "\x1b[0m";

export function padded(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - Bun.stringWidth(text)));
}

/** The lines of a text at a width. A colour ends with each line and begins again on the next. */
export function wrapped(text: string, width: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    if (Bun.stringWidth(paragraph) <= width) return paragraph;
    const lines: string[] = [];
    let line = "";
    let used = 0;
    let color = "";
    const pieces = (paragraph.match(PIECE) ?? []).flatMap((piece) =>
      Bun.stringWidth(piece) > width ? [...piece] : piece,
    );
    for (const piece of pieces) {
      const size = Bun.stringWidth(piece);
      if (piece.startsWith("\x1b")) color = piece === RESET ? "" : piece;
      else if (used + size > width && used > 0) {
        lines.push(line.trimEnd() + (color && RESET));
        line = color;
        used = 0;
        if (piece === " ") continue;
      }
      line += piece;
      used += size;
    }
    return [...lines, line];
  });
}
