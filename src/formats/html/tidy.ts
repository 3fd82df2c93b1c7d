import { withoutControls } from "../../japanese/fold.ts";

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
