// What the reader makes of a PDF. Positions are in points from the top left corner, with the text upright.

export interface Line {
  text: string;
  left: number;
  right: number;
  baseline: number;
  /** The size of its largest type. */
  size: number;
  /** Wide gaps part it, as they do a row of a table. */
  hasGaps?: boolean;
}

export interface PdfPage {
  /** From 1, as `#page=` counts. */
  number: number;
  width: number;
  height: number;
  /** In reading order. On a page of a 新旧対照表, only those above and below the table. */
  lines: Line[];
  /** The two sides of a 新旧対照表. Underlined words stand between `UNDERLINE`'s marks. */
  sides?: { after: Line[]; before: Line[] };
  /** How far to the right the text of each side may go. */
  margins?: { after: number; before: number };
}

/** Private-use characters, which the text itself never has. */
export const UNDERLINE = { start: "\u{10fff0}", end: "\u{10fff1}" } as const;

/** The reading process's answer. */
export type Extraction = { pages: PdfPage[] } | { problem: string };

/** The first argument that makes the executable the reading process. */
export const PDF_PROCESS_ARGUMENT = "--read-pdf-from-stdin";

export function withoutUnderlines(text: string): string {
  return text.replaceAll(UNDERLINE.start, "").replaceAll(UNDERLINE.end, "");
}
