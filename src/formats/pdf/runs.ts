import type { PDFPageProxy } from "unpdf/pdfjs";
import { withoutControls } from "../../japanese/fold.ts";
import { sumOf } from "../../support/arrays.ts";

export type Matrix = [number, number, number, number, number, number];

/** Characters that follow each other in one font. */
export interface Run {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  font: string;
}

/** A page turned so that its text runs from left to right. */
export interface UprightPage {
  runs: Run[];
  width: number;
  height: number;
  /** From the file's coordinates to these. */
  matrix: Matrix;
}

// Some fonts map their kanji to the radicals that look the same, which no search would find.
const LOOKALIKES = /[\u2f00-\u2fd5\ufb00-\ufb06]/g;
const OUR_MARKS = /[\u{10fff0}\u{10fff1}]/gu;

export function transformed([a, b, c, d, e, f]: Matrix, x: number, y: number): [number, number] {
  return [a * x + c * y + e, b * x + d * y + f];
}

/** Vertical writing and a table printed sideways both become rows, by turning the page the way most of its text goes. */
export async function uprightPage(page: PDFPageProxy): Promise<UprightPage> {
  const { items } = await page.getTextContent({ disableNormalization: true });
  const texts = items.filter((item) => "str" in item).filter(({ str }) => str.trim());
  const byTurn = Map.groupBy(texts, ({ transform: [a, b], dir }) => {
    const quarters = Math.round(Math.atan2(b, a) / (Math.PI / 2)) - (dir === "ttb" ? 1 : 0);
    return ((quarters + 4) % 4) * 90;
  });
  const lengthAt = (turn: number): number => sumOf(byTurn.get(turn) ?? [], ({ str }) => str.length);
  const [rotation = 0] = [...byTurn.keys()].sort((a, b) => lengthAt(b) - lengthAt(a));
  const { width, height, transform } = page.getViewport({ scale: 1, rotation });
  const matrix = transform as Matrix;
  const isVertical = byTurn.get(rotation)?.[0]?.dir === "ttb";
  const runs = [...byTurn].flatMap(([turn, group]) =>
    group.map(({ str, transform: [, , c, d, x, y], width, height, dir, fontName }): Run => {
      const size = Math.hypot(c, d);
      const length = dir === "ttb" ? height : width;
      const [left, baseline] = transformed(matrix, x, y);
      const text = withoutControls(str)
        .replace(OUR_MARKS, "")
        .replace(LOOKALIKES, (char) => char.normalize("NFKC"));
      const run = { text, left, right: left + (turn === rotation ? length : size), baseline, size, font: fontName };
      if (!isVertical || dir === "ttb") return run;
      // Latin text in a vertical line is placed by its corner, and the line's own characters by their middle.
      return turn === rotation
        ? { ...run, baseline: baseline - size / 3 }
        : { ...run, left: left - size, right: left, baseline: baseline - length / 2 };
    }),
  );
  return { runs, width, height, matrix };
}
