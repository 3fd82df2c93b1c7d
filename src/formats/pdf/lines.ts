import type { Line } from "./pages.ts";
import type { Run } from "./runs.ts";

const SAME_BASELINE = 4;
// In widths of a character. Word sets a gap between Japanese and digits, and widens it to fill a line.
const SPACE = 0.4;
const LATIN_SPACE = 0.15;
const MIXED_SPACE = 0.8;
const WIDE_GAP = 2.5;

const LATIN = /[!-~]/;
const AROUND_LATIN = /(?<=[!-~]) (?=[^!-~ ])|(?<=[^!-~ ]) (?=[!-~])/g;
const OPENING_LABEL = /^(?:問 ?[\d０-９]+|[\d０-９]+ ?[-－] ?[\d０-９]+|\(\w{1,2}\))(?: ?[-－の] ?[\d０-９]+)*(?= )/;

/** The runs of each line, from the top and from the left. A file stores its text boxes in any order. */
export function rowsOf<Piece extends Run>(runs: Piece[]): Piece[][] {
  const rows: Piece[][] = [];
  let anchor: Run | undefined;
  for (const run of runs.toSorted((a, b) => a.baseline - b.baseline)) {
    // A raised (注) comes before its line, and lies further from it than the line's own characters do.
    const isAfterRaised = anchor !== undefined && anchor.size < run.size * 0.8;
    const reach = isAfterRaised ? Math.max(SAME_BASELINE, run.size / 2) : Math.min(SAME_BASELINE, run.size * 0.6);
    if (anchor && run.baseline - anchor.baseline <= reach) {
      rows.at(-1)?.push(run);
      if (isAfterRaised) anchor = run;
    } else {
      rows.push([run]);
      anchor = run;
    }
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left).filter((run, at) => !isOverprint(run, row[at - 1])));
}

/** Bold type is sometimes the same text printed twice, a hair apart. */
function isOverprint(run: Run, before: Run | undefined): boolean {
  return before?.text === run.text && run.left - before.left < Math.min(1, (run.right - run.left) / 3);
}

export function lineOf(row: Run[]): Line {
  const largest = row.reduce((a, b) => (b.size > a.size ? b : a));
  const line: Line = { text: "", left: row[0]?.left ?? 0, right: 0, baseline: largest.baseline, size: largest.size };
  for (const run of row) {
    const gap = line.text ? (run.left - line.right) / run.size : 0;
    if (gap > WIDE_GAP) line.hasGaps = true;
    if (gap > narrowestSpace(line.text, run.text)) line.text += " ";
    const label = line.text ? undefined : OPENING_LABEL.exec(run.text)?.[0];
    line.text += label ? `${label.replaceAll(" ", "")} ` : "";
    line.text += run.text.slice(label?.length).trim().replace(AROUND_LATIN, "");
    line.right = Math.max(line.right, run.right);
  }
  return line;
}

function narrowestSpace(before: string, after: string): number {
  const latinSides = [before.slice(-1), after.charAt(0)].filter((char) => LATIN.test(char)).length;
  if (latinSides === 2) return LATIN_SPACE;
  const isAfterLabel = before.length < 16 && OPENING_LABEL.exec(`${before} `)?.[0] === before;
  return latinSides === 0 || isAfterLabel ? SPACE : MIXED_SPACE;
}
