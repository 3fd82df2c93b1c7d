const COLOR = String.raw`\x1b\[[\d;]*m`;
const RESET = "\x1b[0m";
const URL_OR_PATH = String.raw`(?:https?:\/|~?\/[\w.-]+)\/[!-~]*`;
// Japanese may break anywhere but after an opening mark or before a closing one. A Latin word or number stays whole.
const PIECE = new RegExp(
  String.raw`(?:[「『（(《〔【]|${COLOR})*(?:[!-~]+|[^\x1b]|$)(?:(?:${COLOR})*[、。，．）」』》〕】ー々・：])*(?:\x1b\[0m)?`,
  "gsu",
);
// A piece wider than a line is cut into characters, but an address that is cut can no longer be opened.
const SMALLEST_PIECE = new RegExp(`${COLOR}|${URL_OR_PATH}|.`, "gsu");
const COLORS = new RegExp(COLOR, "g");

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
      Bun.stringWidth(piece) > width ? (piece.match(SMALLEST_PIECE) ?? []) : piece,
    );
    for (const piece of pieces) {
      const size = Bun.stringWidth(piece);
      if (size > 0 && used > 0 && used + size > width) {
        lines.push(line.trimEnd() + (color && RESET));
        line = color;
        used = 0;
        if (piece === " ") continue;
      }
      line += piece;
      used += size;
      color = piece.match(COLORS)?.at(-1)?.replace(RESET, "") ?? color;
    }
    return [...lines, line];
  });
}
