import { sumOf } from "../../support/arrays.ts";
import { lineOf, rowsOf } from "./lines.ts";
import { type Line, type PdfPage, UNDERLINE } from "./pages.ts";
import type { Drawing, Rule } from "./rules.ts";
import type { Run } from "./runs.ts";

// A 新旧対照表 has the new text in one column and the old in the other, with what changed underlined in both.

/** What the heading row says. Later pages of the table need not repeat it. */
export interface Columns {
  isAfterOnLeft: boolean;
  divider: number;
  /** Whether a rule was drawn between the headings. */
  isRuled?: boolean;
}

type Glyph = Run & { isUnderlined?: boolean };

const AFTER = "改正後|改正案|変更後|改訂後|訂正後|新";
const BEFORE = "改正前|現行|変更前|改訂前|訂正前|旧";
const REMARK = "(?:[(（][^()（）]*[)）])?";
const HEADINGS = new RegExp(
  `^[(（【]?(?:(${AFTER})[)）】]?${REMARK}[(（【]?(?:${BEFORE})|(?:${BEFORE})[)）】]?${REMARK}[(（【]?(?:${AFTER}))[)）】]?${REMARK}(?:備考)?$`,
);
const DIVIDER_DRIFT = 30;
const CELL_PADDING = 6;
const TOUCHING = 1.5;
const UNDERLINE_DEPTH = 5;

/** The columns that a row heads, if it is the heading row. */
export function columnsHeadedBy(row: Run[], pageWidth: number): Columns | undefined {
  const match = HEADINGS.exec(row.map(({ text }) => text.replace(/\s/g, "")).join(""));
  const { left, right } = lineOf(row);
  if (!match || right - left < pageWidth / 4) return undefined;
  const second = row.findLast(({ text }) => !/^[備考\s]+$/.test(text));
  return { isAfterOnLeft: match[1] !== undefined, divider: (left + (second?.right ?? right)) / 2 };
}

/** A page of the table in its two sides, or undefined where the table has ended. */
export function splitColumns(
  runs: Run[],
  drawing: Drawing,
  columns: Columns,
  heading: Run[] = [],
): Pick<PdfPage, "lines" | "sides" | "margins"> | undefined {
  const divider = dividerAmong(drawing.vertical, columns.divider);
  if (heading.length > 0) columns.isRuled = divider.length > 0;
  if (columns.isRuled && divider.length === 0) return undefined;
  const middle = divider[0]?.at ?? columns.divider;
  const top = heading[0]?.baseline ?? 0;
  const isInTable = ({ baseline }: Run): boolean =>
    baseline > top && (!columns.isRuled || divider.some(({ from, to }) => from <= baseline && baseline <= to + 1));
  const { inside = [], outside = [] } = Object.groupBy(runs, (run) =>
    isInTable(run) && !heading.includes(run) ? "inside" : "outside",
  );
  const crosses = ({ text, left, right, size }: Run): boolean =>
    left < middle - size && right > middle + size && !/^[-\d\s]+$/.test(text);
  if (inside.some(crosses) && !columns.isRuled) return undefined;
  const underlines = drawing.horizontal.filter((rule) => !isBorder(rule, drawing.vertical));
  const glyphs = inside.flatMap((run) => glyphsOf(run, drawing.widths, underlines));
  const { left = [], right = [] } = Object.groupBy(glyphs, (each) => (middleOf(each) < middle ? "left" : "right"));
  const [after, before] = columns.isAfterOnLeft ? [left, right] : [right, left];
  const borders = drawing.vertical.map(({ at }) => at).filter((at) => at > middle + DIVIDER_DRIFT);
  const textEnd = right.reduce((most, each) => Math.max(most, each.right), middle);
  const border = borders.reduce(
    (nearest, at) => (at >= textEnd - CELL_PADDING ? Math.min(nearest, at) : nearest),
    Infinity,
  );
  const [leftEnd, rightEnd] = [middle - CELL_PADDING, Number.isFinite(border) ? border - CELL_PADDING : textEnd];
  return {
    margins: columns.isAfterOnLeft ? { after: leftEnd, before: rightEnd } : { after: rightEnd, before: leftEnd },
    lines: rowsOf(outside).map(lineOf),
    sides: { after: rowsOf(after).map(markedLine), before: rowsOf(before).map(markedLine) },
  };
}

/** The pieces of the longest vertical line near where the divider should be. */
function dividerAmong(vertical: Rule[], expected: number): Rule[] {
  const near = vertical.filter(({ at }) => Math.abs(at - expected) < DIVIDER_DRIFT);
  const lengthOf = (pieces: Rule[]): number => sumOf(pieces, ({ from, to }) => to - from);
  const lines = [...Map.groupBy(near, ({ at }) => Math.round(at)).values()];
  return lines.sort((a, b) => lengthOf(b) - lengthOf(a))[0] ?? [];
}

/** A border has the shape of an underline, but it runs from one vertical rule to another. */
function isBorder(rule: Rule, vertical: Rule[]): boolean {
  const meets = (end: number): boolean =>
    vertical.some(
      ({ at, from, to }) => Math.abs(at - end) < TOUCHING && from - TOUCHING < rule.at && rule.at < to + TOUCHING,
    );
  return meets(rule.from) && meets(rule.to);
}

function middleOf({ left, right }: Run): number {
  return (left + right) / 2;
}

/** An underline can begin in the middle of a run, so each character needs its own place. */
function glyphsOf(run: Run, widths: Drawing["widths"], underlines: Rule[]): Glyph[] {
  const under = underlines.filter(({ at }) => at > run.baseline - 0.5 && at < run.baseline + UNDERLINE_DEPTH);
  const characters = [...run.text];
  const widthOf = (char: string): number => (char === " " ? 0.3 : widths.get(run.font + char) || 1);
  const scale = (run.right - run.left) / sumOf(characters, widthOf);
  let right = run.left;
  return characters.flatMap((text) => {
    const left = right;
    right += widthOf(text) * scale;
    const middle = (left + right) / 2;
    const isUnderlined = under.some(({ from, to }) => from < middle && middle < to);
    return text === " " ? [] : { ...run, text, left, right, isUnderlined };
  });
}

function markedLine(row: Glyph[]): Line {
  return lineOf(
    row.map((glyph, at) => {
      const start = glyph.isUnderlined && !row[at - 1]?.isUnderlined ? UNDERLINE.start : "";
      const end = glyph.isUnderlined && !row[at + 1]?.isUnderlined ? UNDERLINE.end : "";
      return { ...glyph, text: start + glyph.text + end };
    }),
  );
}
