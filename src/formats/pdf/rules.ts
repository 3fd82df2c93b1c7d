import { AnnotationMode, OPS, type PDFPageProxy } from "unpdf/pdfjs";
import { type Matrix, transformed } from "./runs.ts";

/** A straight line: horizontal at the height `at`, or vertical at the distance `at` from the left. */
export interface Rule {
  at: number;
  from: number;
  to: number;
}

export interface Drawing {
  horizontal: Rule[];
  vertical: Rule[];
  /** By font and character, in widths of a full character. */
  widths: Map<string, number>;
}

type Point = [number, number];

const THICKEST = 2;
const [MOVE, LINE, CURVE, QUADRATIC] = [0, 1, 2, 3];
const STROKES = new Set([OPS.stroke, OPS.closeStroke, OPS.fillStroke, OPS.eoFillStroke, OPS.closeFillStroke]);

/** What a page draws beside its text. This costs as much again as reading the text, so only tables ask for it. */
export async function drawingOf(page: PDFPageProxy, upright: Matrix): Promise<Drawing> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const drawing: Drawing = { horizontal: [], vertical: [], widths: new Map() };
  const saved: (typeof state)[] = [];
  let state = { matrix: upright, font: "" };
  for (const [index, operator] of fnArray.entries()) {
    const args = argsArray[index];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(state);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    if (operator === OPS.transform) state = { ...state, matrix: product(state.matrix, args) };
    if (operator === OPS.paintFormXObjectBegin && args[0]) state = { ...state, matrix: product(state.matrix, args[0]) };
    if (operator === OPS.setFont) state = { ...state, font: args[0] };
    if (operator === OPS.showText)
      for (const { unicode, width } of args[0]) if (unicode) drawing.widths.set(state.font + unicode, width / 1000);
    if (operator !== OPS.constructPath || args[0] === OPS.endPath) continue;
    for (const points of outlinesOf(args[1][0] ?? [], state.matrix)) {
      const shapes = STROKES.has(args[0]) ? points.map((_, at) => points.slice(at, at + 2)) : [points];
      for (const shape of shapes) addIfThin(drawing, shape);
    }
  }
  return drawing;
}

function product(outer: Matrix, [a, b, c, d, e, f]: Matrix): Matrix {
  const turn: Matrix = [outer[0], outer[1], outer[2], outer[3], 0, 0];
  return [...transformed(turn, a, b), ...transformed(turn, c, d), ...transformed(outer, e, f)];
}

/** The corners of each figure in a path. */
function outlinesOf(path: ArrayLike<number>, matrix: Matrix): Point[][] {
  const outlines: Point[][] = [];
  for (let at = 0; at < path.length; ) {
    const step = path[at++];
    const numbers = step === MOVE || step === LINE ? 2 : step === CURVE ? 6 : step === QUADRATIC ? 4 : 0;
    at += numbers;
    if (step === MOVE) outlines.push([]);
    const points = outlines.at(-1) ?? [];
    const point = numbers > 0 ? transformed(matrix, path[at - 2] ?? 0, path[at - 1] ?? 0) : points[0];
    if (point) points.push(point);
  }
  return outlines;
}

function addIfThin({ horizontal, vertical }: Drawing, points: Point[]): void {
  const span = (axis: 0 | 1): Point =>
    points.reduce<Point>(
      ([least, most], point) => [Math.min(least, point[axis]), Math.max(most, point[axis])],
      [Infinity, -Infinity],
    );
  const [[left, right], [top, bottom]] = [span(0), span(1)];
  const [isFlat, isNarrow] = [bottom - top < THICKEST, right - left < THICKEST];
  if (isFlat && !isNarrow) horizontal.push({ at: (top + bottom) / 2, from: left, to: right });
  if (isNarrow && !isFlat) vertical.push({ at: (left + right) / 2, from: top, to: bottom });
}
